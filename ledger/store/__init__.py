"""The journal file and its index. All SQL but the export's is here."""
