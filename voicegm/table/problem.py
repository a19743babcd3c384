"""The one error that reaches a user."""

FAILED = 1
WRONG_USAGE = 2


class Problem(Exception):  # noqa: N818
    """A fault with a remedy. Its wording is `key` in the language pack's `problems.toml`."""

    status = FAILED

    def __init__(self, key: str, /, **details: object) -> None:
        super().__init__(key, details)
        self.key = key
        self.details = details


class UsageProblem(Problem):
    status = WRONG_USAGE
