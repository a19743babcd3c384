"""A word graph as a list of phrases, which is all that Vosk can take."""

from voicegm.table.wording import Wording


def sample_phrases(wording: Wording) -> list[str]:
    """Short phrases that between them hold every word and reach every ending."""
    arcs = sorted(wording.arcs)
    before: dict[int, tuple[str, ...]] = {0: ()}
    after: dict[int, tuple[str, ...]] = dict.fromkeys(wording.endings, ())
    for source, target, word in arcs:
        way = (*before[source], *word.split())
        before[target] = min(before.get(target, way), way, key=len)
    for source, target, word in reversed(arcs):
        way = (*word.split(), *after[target])
        after[source] = min(after.get(source, way), way, key=len)
    pairs = {(before[arc.source][-1:], arc.word): arc for arc in reversed(arcs) if arc.word}
    ways = [(*before[source], word, *after[target]) for source, target, word in pairs.values()]
    return sorted({" ".join(way) for way in (*ways, *map(before.__getitem__, wording.endings))})
