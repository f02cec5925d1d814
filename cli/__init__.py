"""The `campaign` command: parse, call the library, show. No rules live here."""
