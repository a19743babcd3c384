"""How often the judge is right, on real speech in rooms and noise. It prints Markdown.

python -m lab.benchmarks.judge --speech DIR [--races 300] [--only lively calm] [--plot FILE]
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np

from lab.benchmarks import contests, studies
from lab.benchmarks.trials import Bench, Outcome, Result
from lab.markdown import heading, row
from lab.simulation.corpus import UNHEARD_WORDS, Speech, speech_folder
from lab.simulation.lineups import TooFewSpeakersError
from lab.simulation.races import HOUSEHOLD, TICKING, Setting

EXCITED, SHOUTED = Setting(style="excited"), Setting(style="shouted", phrases=2)
WARMED_UP = replace(EXCITED, warm_up=True)
NOISY = {
    "a ticking machine": Setting(noises=TICKING, noise_db=10),
    "household sounds": Setting(noises=HOUSEHOLD, noise_db=10),
}
LIVELY = {
    "Excited, with a warm-up take, one caller": WARMED_UP,
    "Excited, with a warm-up take, two callers": replace(WARMED_UP, callers=2),
    "Excited, calm takes only, one caller": EXCITED,
    "Excited, calm takes only, two callers": replace(EXCITED, callers=2),
    "Shouted, with a warm-up take": replace(SHOUTED, warm_up=True),
    "Shouted, calm takes only, stereo": replace(SHOUTED, layout="stereo"),
    **{f"Calm, {name} 10 dB down": setting for name, setting in NOISY.items()},
}
CALM = {
    "Calm, one caller": Setting(),
    "Calm, two callers": Setting(callers=2),
    "Calm, two callers, stereo": Setting(callers=2, layout="stereo"),
    "Calm, two callers, a microphone each": Setting(callers=2, layout="close"),
    "Calm, three callers": Setting(callers=3),
    "Calm, a first caller 10 dB quieter": Setting(callers=2, first_db=-10),
    "Calm, one take": Setting(takes=1),
    "Calm, ten players, one take": Setting(players=10, phrases=8, takes=1),
}
CHILD_SIZE = 1.3
CONDITIONS = {
    "Calm, in a measured room": Setting(measured=True),
    "Excited, with a warm-up take, in a measured room": replace(WARMED_UP, measured=True),
    "Excited, with a warm-up take, clipped at 30% of the peak": replace(WARMED_UP, clipped=0.3),
    "Excited, with a warm-up take, at a child's size": replace(WARMED_UP, size=CHILD_SIZE),
    "Excited, three excited takes each, as in a game": replace(WARMED_UP, as_in_a_game=True),
    "Calm, only words that no network was trained on": Setting(words=UNHEARD_WORDS),
}
GAPS_MS = (40, 60, 80, 150, 500)
CONFIDENCE_EDGES = (0.4, 0.8, 0.9, 0.98, 1.001)


class Report:
    """Each public method prints one section."""

    def __init__(self, bench: Bench, plot: Path | None) -> None:
        self._bench, self._plot = bench, plot

    def lively(self) -> None:
        self._beside_the_baseline(LIVELY)

    def calm(self) -> None:
        self._beside_the_baseline(CALM)

    def gaps(self) -> None:
        heading("Gap", "Right", "Wrong", "Too close", "Second caller named")
        curve = {}
        for low, high in [(0, 20), *((gap, gap) for gap in GAPS_MS)]:
            name = f"{high} ms" if low == high else f"{low} to {high} ms"
            result = self._bench.run(name, Setting(callers=2, gap=(low / 1000, high / 1000)))
            curve[(low + high) / 2] = result
            row(name, result.right, result.wrong, result.too_close, result.second_named)
        if self._plot:
            _draw(curve, self._plot)

    def conditions(self) -> None:
        heading("One caller", "Right", "Wrong", "Ignored")
        for name, result in self._run_each(CONDITIONS):
            row(name, result.right, result.wrong, result.ignored)
        name = "Calm, over the game master's voice, equally loud"
        result = self._bench.run(name, make=contests.over_the_game_master)
        row(name, result.right, result.wrong, result.ignored)

    def strays(self) -> None:
        kinds = ("other word", "chatter", "knock") if self._bench.speech.sentences else ("knock",)
        settings = {kind.capitalize(): Setting(callers=0, stray=kind) for kind in kinds}
        settings |= {f"Only {name}": replace(own, callers=0) for name, own in NOISY.items()}
        heading("No call", "Taken for a call", "Taken for nothing")
        for name, result in self._run_each(settings):
            row(name, result.wrong, result.ignored)

    def fairness(self) -> None:
        misses = "Wrong", "Lost"
        heading("A against B", "Count", "A first: right", *misses, "B first: right", *misses)
        starts = Setting(words=contests.SOFT_STARTS + contests.HARD_STARTS)
        for name, *contest in (
            ("A short word, a long one", Setting(), contests.short_and_long),
            ("A soft start, a hard one", starts, contests.soft_and_hard),
            ("A quiet voice, one 6 dB louder", Setting(), contests.any_two, contests.LOUDER_DB),
        ):
            try:
                one, other = contests.both_ways(self._bench, name, *contest)
            except TooFewSpeakersError as error:
                row(name, error)
                continue
            shares = (share for r in (one, other) for share in (r.right, r.wrong, r.lost_to_second))
            row(name, len(one.outcomes), *shares)

    def ages(self) -> None:
        _shares(studies.ages(self._bench))

    def spotting(self) -> None:
        _shares(studies.spotting(self._bench))

    def checks(self) -> None:
        _shares(studies.checking(self._bench) | studies.warning(self._bench))

    def learning(self) -> None:
        heading("Excited races", "One caller: right", "Wrong", "Two callers: right", "Wrong")
        for name, own in studies.learning(self._bench).items():
            row(name, own[1].right, own[1].wrong, own[2].right, own[2].wrong)

    def moving(self) -> None:
        heading("After everyone has moved, stereo", "Count", "Right", "Wrong")
        for style, setting in (("Calm", Setting()), ("Excited", WARMED_UP)):
            for name, own in studies.moving(self._bench, replace(setting, layout="stereo")).items():
                row(f"{style}: {name.lower()}", len(own.outcomes), own.right, own.wrong)

    def _beside_the_baseline(self, settings: dict[str, Setting]) -> None:
        times = "Judging, 95%", "Plain DTW"
        heading("Races", "Right / wrong", "Ignored", "Plain DTW", "Median onset error", *times)
        outcomes: list[Outcome] = []
        for name, result in self._run_each(settings, baseline=True):
            both = result, Result(result.baseline)
            is_timed = settings[name].style == "calm"  # the actors' onsets are not known well
            error = _milliseconds(np.median(result.onset_errors)) if is_timed else ""
            own, plain = map(_right_and_wrong, both)
            slow = (_milliseconds(each.slow_seconds) for each in both)
            row(name, own, result.ignored, plain, error, *slow)
            outcomes += result.outcomes
        _calibration(outcomes)

    def _run_each(
        self, settings: dict[str, Setting], baseline: bool = False
    ) -> Iterator[tuple[str, Result]]:
        """A row that the corpus cannot fill says so, and is left out."""
        for name, setting in settings.items():
            try:
                yield name, self._bench.run(name, setting, baseline=baseline)
            except TooFewSpeakersError as error:
                row(name, error)


SECTIONS = [name for name in vars(Report) if not name.startswith("_")]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m lab.benchmarks.judge", description=__doc__)
    parser.add_argument("--speech", type=Path, default=speech_folder(), help="or VOICEGM_SPEECH")
    parser.add_argument("--split", choices=["report", "tune"], default="report")
    parser.add_argument("--races", type=int, default=300, help="in each row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--plot", type=Path, help="draw right and wrong against the gap")
    options = parser.parse_args(arguments)
    if options.speech is None or not (options.speech / "words").is_dir():
        parser.error("--speech must name a folder with words/LANGUAGE/SPEAKER/WORD-TAKE.wav")
    if options.races < 1 or options.seed < 0:
        parser.error("--races must be 1 or more, and --seed 0 or more")
    speech = Speech.load(options.speech, options.split)
    report = Report(Bench(speech, options.races, options.seed), options.plot)
    for section in options.only:
        print(f"\n## {section.capitalize()}")
        try:
            getattr(report, section)()
        except TooFewSpeakersError as error:
            print(f"\nNot measured: {error}.")


def _calibration(outcomes: Iterable[Outcome]) -> None:
    calls = [(o.verdict.confidence, o.right) for o in outcomes if o.verdict.kind == "call"]
    heading("Confidence", "Calls", "Mean confidence", "Right")
    for low, high in pairwise(CONFIDENCE_EDGES):
        if within := [call for call in calls if low <= call[0] < high]:
            row(f"{low:.2f} to {high:.2f}", len(within), *map(float, np.mean(within, axis=0)))


def _draw(curve: dict[float, Result], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for share, style in (("right", "o-"), ("too_close", "s--"), ("wrong", "^:")):
        values = [100 * getattr(result, share) for result in curve.values()]
        axes.plot(list(curve), values, style, label=share.replace("_", " "))
    axes.set(xscale="log", ylim=(0, 100), title="Two callers, one microphone")
    axes.set(xlabel="Gap between the callers (ms)", ylabel="Races (%)")
    axes.set_xticks(list(curve), ["0-20", *map(str, GAPS_MS)])
    axes.minorticks_off()
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, dpi=110)


def _right_and_wrong(result: Result) -> str:
    return f"{100 * result.right:.1f} / {100 * result.wrong:.1f}"


def _shares(shares: studies.Shares) -> None:
    heading("Case", "Count", "Share")
    for name, cases in shares.items():
        row(name, len(cases), _mean(cases))


def _mean(cases: list[bool]) -> float | str:
    return float(np.mean(cases)) if cases else ""


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


if __name__ == "__main__":
    main()
