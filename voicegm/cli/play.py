"""`voicegm play`."""

import shlex
from argparse import Namespace
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import TYPE_CHECKING

from voicegm.cli import page
from voicegm.cli.messages import complain
from voicegm.cli.output import open_display
from voicegm.cli.plan import Plan, make_plan
from voicegm.frontends.kept import KeptStage
from voicegm.frontends.terminal.display import Captions
from voicegm.frontends.terminal.stage import TypedStage
from voicegm.frontends.web.passes import Passes
from voicegm.host.evening import Evening, Handover
from voicegm.host.stage import Stop
from voicegm.language.pack import languages, load_language
from voicegm.storage.keeper import Keeper
from voicegm.table.family_records import GameResult
from voicegm.table.problem import Problem
from voicegm.table.stage_events import Said

if TYPE_CHECKING:
    from voicegm.frontends.web.site import Site

_NO_WAY_TO_HEAR = ("no_portaudio", "no_input_device", "no_output_device", "device_refused")


def run(arguments: Namespace) -> int:
    wants_page = page.wants_page(arguments)
    try:
        with ExitStack() as stack:
            keeper = stack.enter_context(closing(Keeper()))
            plan, site = make_plan(arguments, keeper), None
            arguments.spoken_language = plan.pack.code
            if wants_page:
                display = open_display(arguments, plan.pack)
                site = page.open_site(arguments, plan.pack, display, stack)
                page.open_browser(site)
            _Hosting(arguments, keeper, site).play(plan)
            return 0
    except Problem as problem:
        if not (arguments.or_demo and problem.key in _NO_WAY_TO_HEAR):
            raise
        from voicegm.cli import demo

        complain(problem, arguments)
        return demo.run_instead_of_play(arguments)


class _Hosting:
    """What outlasts a change of language. The devices and the stage are opened anew for each."""

    def __init__(self, arguments: Namespace, keeper: Keeper, site: "Site | None") -> None:
        self._arguments = arguments
        self._keeper = keeper
        self._site = site
        self._passes = site.passes if site else Passes(invites_phones=False)
        self._results: list[GameResult] = []

    def play(self, plan: Plan) -> None:
        handover = self._play_in(plan, None)
        while handover:
            plan = replace(plan, pack=load_language(handover.evening.language))
            self._arguments.spoken_language = plan.pack.code
            handover = self._play_in(plan, handover)

    def _play_in(self, plan: Plan, earlier: Handover | None) -> Handover | None:
        arguments, keeper, handover = self._arguments, self._keeper, None
        display = open_display(arguments, plan.pack)
        with ExitStack() as devices:
            devices.callback(display.clear)
            evening = self._open(plan, display, devices)
            talk = evening.talk
            try:
                handover = evening.take_over(earlier) if earlier else self._begin(plan, evening)
            except Stop:
                talk.say("saved" if keeper.is_saved else "goodbye")
            except KeyboardInterrupt:
                display.clear()
                display.read(Said(talk.line("saved" if keeper.is_saved else "goodbye").text))
        if arguments.record:
            text = talk.line("how_to_replay", folder=shlex.quote(str(arguments.record))).text
            # A program's last line stays the game's own, as it is in the replay.
            display.terminal.warn(text) if arguments.json else display.read(Said(text))
        return handover

    def _begin(self, plan: Plan, evening: Evening) -> Handover | None:
        stage, presets, is_resumed = evening.talk.stage, plan.presets, self._arguments.resume
        if plan.progress and is_resumed:
            stage.take_up(plan.progress)  # its phones are let in from the first moment
        if self._site and self._site.invitation:
            is_dealing = plan.progress is not None and not is_resumed
            page.invite_phones(evening.talk, self._site, presets.seats, is_dealing)
        if plan.progress:
            return evening.play_just(plan.progress, is_resumed, presets)
        stage.remember(replace(stage.settings, language=plan.pack.code))
        saved = None if presets.game or presets.seats else next(stage.saved_games(), None)
        return evening.host(presets, saved)

    def _open(self, plan: Plan, display: Captions, devices: ExitStack) -> Evening:
        arguments, site = self._arguments, self._site
        open_front_end = _open_typed if arguments.text else _open_room
        stage, evening = open_front_end(arguments, plan, self._keeper, display, devices, site)
        stage.results = self._results
        stage.use_passes(self._passes)
        stage.watchers.append(display.watch)
        if site:
            stage.watchers.append(site.watch)
            stage.pages = site
            site.set_up(plan.pack, not (arguments.text or stage.is_by_touch), arguments.text)
        return evening


def _open_typed(
    arguments: Namespace,
    plan: Plan,
    keeper: Keeper,
    display: Captions,
    devices: ExitStack,
    site: "Site | None",
) -> tuple[KeptStage, Evening]:
    recorder = None
    if arguments.record:
        from voicegm.storage.recording import Recorder

        recorder = devices.enter_context(closing(Recorder(arguments.record, None)))
    stage = TypedStage(display, plan.pack, keeper, recorder)
    if site:
        stage.read_line = page.typed_or_tapped(site, arguments.json)
    return stage, Evening(stage, plan.pack, stage, None, _other_languages(arguments, plan))


def _open_room(
    arguments: Namespace,
    plan: Plan,
    keeper: Keeper,
    display: Captions,
    devices: ExitStack,
    site: "Site | None",
) -> tuple[KeptStage, Evening]:
    # Imported late: typed play starts three times as fast without the libraries for sound.
    from voicegm.cli.live import open_live

    stage, after_first_game = open_live(arguments, plan, keeper, display, devices, site)
    from voicegm.frontends.room.roll_call import RoomRollCall

    ears = RoomRollCall(stage, plan.pack)
    others = _other_languages(arguments, plan)
    return stage, Evening(stage, plan.pack, ears, ears, others, after_first_game)


def _other_languages(arguments: Namespace, plan: Plan) -> tuple[str, ...]:
    """Those that the table can ask for by name. A recording keeps to one language."""
    named = (code for code in languages() if plan.pack.has("keywords", f"language_{code}"))
    return () if arguments.record else tuple(code for code in named if code != plan.pack.code)
