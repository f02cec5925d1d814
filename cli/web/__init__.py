"""The screen: the catalogue of commands as pages and forms. It holds no rules."""
