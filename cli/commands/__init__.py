"""The commands that read the journal or work on files. Each imports the library only when it runs."""
