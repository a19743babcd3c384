"""All that comes before a game: the lobby, nicknames, house rules and the roll call."""
