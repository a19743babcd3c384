"""The ways to play, each a `Stage` for the host, and the readers of its stream of events."""
