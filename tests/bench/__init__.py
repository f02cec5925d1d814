"""The benchmark behind docs/performance.md. It is run by `make bench`, never as a test."""
