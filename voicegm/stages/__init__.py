"""The host's three stages: typed, live and replayed."""
