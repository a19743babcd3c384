"""How much one client may ask of the server."""

MOST_CONNECTIONS = 256  # of any kind: a browser opens up to six to load a page
MOST_PAGES = {"table": 4, "seat": 3, "guest": 12}  # for one secret
LONGEST_MESSAGE = 1024  # bytes
MESSAGES = (60, 30.0)  # at once, and a second from then on
GUESSES = (5, 0.1)  # at the short code, from one address


class Allowance:
    """So many at once, which come back at a steady rate."""

    def __init__(self, at_once: int, a_second: float) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._left = float(at_once)
        self._since: float | None = None

    def has_some(self, now: float) -> bool:
        regained = 0 if self._since is None else (now - self._since) * self._a_second
        self._left, self._since = min(self._left + regained, self._at_once), now
        return self._left >= 1

    def take(self, now: float) -> bool:
        has_some = self.has_some(now)
        self._left -= has_some
        return has_some
