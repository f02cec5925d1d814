"""The GM's side: pages, and a form for every command."""
