"""Play by voice and keys, in a room."""
