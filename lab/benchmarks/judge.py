"""How often the judge is right, on real speech in simulated rooms. It prints Markdown.

python -m lab.benchmarks.judge --speech DIR [--races 300] [--only targets gaps] [--plot FILE]
"""

import argparse
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from lab.benchmarks import contests, studies
from lab.benchmarks.trials import Bench, Outcome, Result
from lab.simulation.corpus import UNHEARD_WORDS, Speech, speech_folder
from lab.simulation.races import Setting, Table, TooFewSpeakersError

OVER_THE_GAME_MASTER = "Mono, one caller over the game master, equally loud"
ONE, TWO = "Mono, one caller", "Mono, second caller 80 to 300 ms later"
TEN = "Mono, 10 players and 10 phrases, one take, one caller"
TARGETS = {  # with the least percentage right, and the most wrong
    ONE: (Setting(), 96, 1),
    TWO: (Setting(callers=2), 85, 4),
    "Stereo, the same": (Setting(callers=2, layout="stereo"), 92, 2),
    "Close, the same": (Setting(callers=2, layout="close"), 97, 1),
    "Mono, three callers": (Setting(callers=3), 75, 5),
    "Mono, the first caller 10 dB quieter": (Setting(callers=2, first_db=-10), 75, 5),
    "Mono, noise 10 dB below the speech, one caller": (Setting(noise_db=10), 88, 3),
    OVER_THE_GAME_MASTER: (Setting(), 90, 2),
    "Mono, one take, one caller": (Setting(takes=1), 92, 2),
    TEN: (Setting(players=10, phrases=10, takes=1), 85, 3),
}
CONDITIONS = {
    "Reverberation 0.2 s": {"reverberation": 0.2},
    "Reverberation 0.7 s": {"reverberation": 0.7},
    "Recorded noise, 15 dB below the speech": {"recorded_noise": True, "noise_db": 15},
    "Only words that no network was trained on": {"words": UNHEARD_WORDS},
    "One phrase for everyone": {"phrases": 1},
    "Shouted": {"shouted": True},
    "Shouted, and clipped at 40% of the peak": {"shouted": True, "clipped": 0.4},
}
GAPS_MS = (40, 60, 80, 120, 200, 300, 500, 800, 1500)
CONFIDENCE_EDGES = (0.5, 0.8, 0.87, 0.93, 0.98, 1.001)


class Report:
    """Each public method prints one section."""

    def __init__(self, bench: Bench, plot: Path | None) -> None:
        self._bench, self._plot = bench, plot
        self._results: dict[str, Result] = {}

    def targets(self) -> None:
        _head("Races", "Count", "Right", "Wrong", "Target", "Nearest take", "Recogniser's word")
        for name, (setting, right, wrong) in TARGETS.items():
            make = contests.over_the_game_master if name == OVER_THE_GAME_MASTER else Table.race
            try:
                result = self._results[name] = self._bench.run(name, setting, make, baselines=True)
            except TooFewSpeakersError as error:
                _row(name, error)
                continue
            met = round(100 * result.right, 1) >= right and round(100 * result.wrong, 1) <= wrong
            target = f"{right}% / {wrong}%: {'met' if met else 'missed'}"
            baselines = _mean(result.nearest_take), _mean(result.first_word)
            _row(name, len(result.outcomes), result.right, result.wrong, target, *baselines)
        self._details()

    def gaps(self) -> None:
        _head("Gap", "Right", "Wrong", "Too close", "Second caller named")
        curve = {}
        for low, high in [(0, 20), *((gap, gap) for gap in GAPS_MS)]:
            name = f"{high} ms" if low == high else f"{low} to {high} ms"
            result = self._bench.run(name, Setting(callers=2, gap=(low / 1000, high / 1000)))
            curve[(low + high) / 2] = result
            _row(name, result.right, result.wrong, result.too_close, result.second_named)
        for layout in ("stereo", "close"):
            name = f"0 to 20 ms, {layout}"
            result = self._bench.run(name, Setting(callers=2, gap=(0, 0.02), layout=layout))
            _row(name, result.right, result.wrong, result.too_close, result.second_named)
        if self._plot:
            _draw(curve, self._plot)

    def conditions(self) -> None:
        _head("Condition", "One caller: right", "Wrong", "Two callers: right", "Wrong")
        for name, changes in CONDITIONS.items():
            try:
                one, two = (self._bench.run(name, Setting(callers=n, **changes)) for n in (1, 2))
            except TooFewSpeakersError as error:
                _row(name, error)
                continue
            _row(name, one.right, one.wrong, two.right, two.wrong)

    def strays(self) -> None:
        _head("No call", "Taken for a call", "Taken for nothing")
        for stray in ("other word", "chatter", "clap", "knock"):
            if stray != "chatter" or self._bench.speech.sentences:
                result = self._bench.run(stray, Setting(callers=0, stray=stray))
                _row(
                    stray.capitalize(),
                    result.wrong,
                    result.share(lambda o: o.verdict.kind == "none"),
                )
        _head("Just before a call", "Right", "Wrong", "Median onset error", "Over 40 ms")
        for stray in ("knock", "breath"):
            result = self._bench.run(f"{stray} first", Setting(stray=stray))
            _row(stray.capitalize(), result.right, result.wrong, *_onset_figures(result))

    def fairness(self) -> None:
        misses = "Wrong", "Lost"
        _head("A against B", "Count", "A first: right", *misses, "B first: right", *misses)
        starts = Setting(words=contests.SOFT_STARTS + contests.HARD_STARTS)
        for name, *contest in (
            ("A short word, a long one", Setting(), contests.short_and_long),
            ("A soft start, a hard one", starts, contests.soft_and_hard),
            ("A quiet voice, one 6 dB louder", Setting(), contests.any_two, contests.LOUDER_DB),
        ):
            try:
                one, other = contests.both_ways(self._bench, name, *contest)
            except TooFewSpeakersError as error:
                _row(name, error)
                continue
            shares = (share for r in (one, other) for share in (r.right, r.wrong, r.lost_to_second))
            _row(name, len(one.outcomes), *shares)

    def spotting(self) -> None:
        _shares(studies.spotting(self._bench))

    def checks(self) -> None:
        _shares(studies.checking(self._bench) | studies.warning(self._bench))

    def learning(self) -> None:
        results, shares = studies.learning(self._bench)
        _head("One take, two callers", "Right", "Wrong")
        for name, result in results.items():
            _row(name, result.right, result.wrong)
        _shares(shares)

    def _details(self) -> None:
        callers = "Second caller named", "Later caller invented"
        _head("Races", "Median onset error", "Over 40 ms", *callers, "Judging, 95%")
        for name, result in self._results.items():
            second = result.second_named if len(result.outcomes[0].truth) > 1 else ""
            slow = np.percentile([outcome.seconds for outcome in result.outcomes], 95)
            _row(name, *_onset_figures(result), second, result.invented, _milliseconds(slow))
        building = np.median([sitting.seconds for sitting in self._bench.sittings(ONE)])
        print(f"\nMaking a judge from 32 takes: {_milliseconds(building)}.")
        _calibration(o for result in self._results.values() for o in result.outcomes)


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
    _head("Confidence", "Calls", "Mean confidence", "Right")
    for low, high in pairwise(CONFIDENCE_EDGES):
        if within := [call for call in calls if low <= call[0] < high]:
            _row(f"{low:.2f} to {high:.2f}", len(within), *map(float, np.mean(within, axis=0)))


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


def _onset_figures(result: Result) -> tuple[str, float | str]:
    errors = result.onset_errors
    return _milliseconds(np.median(errors)) if errors else "", _mean([e > 0.04 for e in errors])


def _shares(shares: studies.Shares) -> None:
    _head("Case", "Count", "Share")
    for name, cases in shares.items():
        _row(name, len(cases), _mean(cases))


def _mean(cases: list[bool]) -> float | str:
    return float(np.mean(cases)) if cases else ""


def _milliseconds(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms"


def _head(*titles: str) -> None:
    print()
    _row(*titles)
    print("|---" * len(titles) + "|")


def _row(*cells: object) -> None:
    texts = [f"{cell:.1%}" if isinstance(cell, float) else str(cell) for cell in cells]
    print("| " + " | ".join(texts) + " |", flush=True)


if __name__ == "__main__":
    main()
