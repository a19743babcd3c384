"""The sound card, audio files and the terminal."""
