"""The games. They know nothing of audio, clocks or words, and use the standard library alone."""
