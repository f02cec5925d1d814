"""The five built-in games. Each is a plug-in like any other, named in `pyproject.toml`."""
