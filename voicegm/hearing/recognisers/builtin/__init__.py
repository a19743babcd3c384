"""The English recogniser that ships with voicegm: a network that hears phones, and a search."""
