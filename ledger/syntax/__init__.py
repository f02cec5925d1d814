"""From words to commands and back. The terminal, scripts and spreadsheets all come through here."""
