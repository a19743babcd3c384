"""The conversation. It knows no particular game, and reaches the world only through a `Stage`."""
