"""What every layer uses: errors, names, wording, limits and files."""
