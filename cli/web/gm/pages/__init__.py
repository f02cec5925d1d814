"""The GM's pages. Each module lists its own in `PAGES`."""
