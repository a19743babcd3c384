"""One module for each game, and one for it with real cards."""
