"""A sentence, with its nicknames kept apart so that they always stay text."""

from dataclasses import dataclass, replace

_SENTENCE_ENDS = (".", "!", "?")


@dataclass(frozen=True)
class Part:
    text: str
    player: str | None = None  # set on a nickname, which may be spoken by its own recording
    verbatim: bool = False  # a path, a flag or a nickname: its letter case is not ours to change
    spoken: str | None = None  # where the engine needs another spelling than the reader does
    signal: str | None = None  # a short sound, in place of words
    is_card: bool = False
    is_hard_to_say: bool = False  # a nickname that its owner's recording would say better


@dataclass(frozen=True)
class Line:
    parts: tuple[Part, ...] = ()

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    @property
    def words(self) -> int:
        return len(self.text.split())

    def then(self, other: "Line") -> "Line":
        gap = (Part(" "),) if self.text and other.text else ()
        return Line((*self.parts, *gap, *other.parts))

    def split_at_card(self) -> tuple["Line", "Line"]:
        """Before the card's first word, and from it on. With no card, nothing comes before."""
        at = next((index for index, part in enumerate(self.parts) if part.is_card), 0)
        return Line(self.parts[:at]), Line(self.parts[at:])

    def capitalised(self) -> "Line":
        parts: list[Part] = []
        so_far = ""
        for part in self.parts:
            starts_sentence = not so_far or (
                so_far.endswith(" ") and so_far.rstrip().endswith(_SENTENCE_ENDS)
            )
            is_plain_name = part.player is not None and part.text.islower()
            if is_plain_name or (starts_sentence and not part.verbatim):
                part = replace(part, text=part.text[:1].upper() + part.text[1:])
            parts.append(part)
            so_far += part.text
        return Line(tuple(parts))
