"""What a game is built from: state, events, commands and the table."""
