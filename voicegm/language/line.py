"""A sentence, with its nicknames kept apart so that they always stay text."""

from dataclasses import dataclass, replace

_SENTENCE_ENDS = (".", "!", "?")


@dataclass(frozen=True)
class Part:
    text: str
    player: str | None = None  # set on a nickname, which may be spoken by its own recording
    verbatim: bool = False  # a path, a flag or a nickname: its letter case is not ours to change


@dataclass(frozen=True)
class Line:
    parts: tuple[Part, ...] = ()

    @property
    def text(self) -> str:
        return "".join(part.text for part in self.parts)

    def then(self, other: "Line") -> "Line":
        gap = (Part(" "),) if self.parts and other.parts else ()
        return Line((*self.parts, *gap, *other.parts))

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
