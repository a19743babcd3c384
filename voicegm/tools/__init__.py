"""What the commands that host no game do: checking, comparing, drawing and splitting."""
