"""Takes the sound that was played out of the sound that was heard."""

from voicegm.hearing.echo.offline import remove_own_voice

__all__ = ["remove_own_voice"]
