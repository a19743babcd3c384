"""One folder for each game. A folder that defines `GAME` is found by `rules.catalogue`."""
