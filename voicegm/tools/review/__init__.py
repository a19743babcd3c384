"""`voicegm review`: what really happened in a recorded evening, and what can be learned from it."""
