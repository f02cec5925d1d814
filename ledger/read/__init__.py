"""The commands that read, and the typed records that they answer with. Exports start from these too."""
