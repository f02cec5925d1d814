"""What a campaign is made of: state, events, commands, the table, and the games that supply them."""
