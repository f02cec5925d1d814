"""Getting the campaign out: for players, for spreadsheets and for other tools."""
