"""`voicegm play`."""

import shlex
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from voicegm.cli import page
from voicegm.cli.messages import complain
from voicegm.cli.output import open_display
from voicegm.cli.plan import Plan, make_plan, take_up_voices
from voicegm.frontends.kept import KeptStage
from voicegm.frontends.terminal.display import Captions
from voicegm.frontends.terminal.stage import TypedStage
from voicegm.host.dialogue.talk import Talk
from voicegm.host.evening import Evening
from voicegm.host.stage import NewLanguage, Stop
from voicegm.language.pack import Pack, languages
from voicegm.storage.keeper import Keeper
from voicegm.table.problem import Problem
from voicegm.table.stage_events import Said

if TYPE_CHECKING:
    from voicegm.frontends.web.site import Site
    from voicegm.table.voices import Voices

_NO_WAY_TO_HEAR = ("no_portaudio", "no_input_device", "no_output_device", "device_refused")


@dataclass(frozen=True)
class _FrontEnd:
    evening: Evening
    stage: KeptStage
    after_first_game: Callable[[Talk], None] = lambda talk: None
    use_voices: Callable[["Voices"], None] = lambda voices: None


def run(arguments: Namespace) -> int:
    wants_page = page.wants_page(arguments)
    try:
        with ExitStack() as evening:
            sites: list[Site] = []  # it outlasts a change of language, so that phones stay seated

            def site_for(pack: Pack, display: Captions) -> "Site | None":
                if wants_page and not sites:
                    sites.append(page.open_site(arguments, pack, display, evening))
                    page.open_browser(sites[0])
                return next(iter(sites), None)

            while True:
                try:
                    with closing(Keeper()) as keeper:
                        _play(arguments, keeper, site_for)
                    return 0
                except NewLanguage as wish:
                    arguments.language, arguments.resume = wish.code, False
    except Problem as problem:
        if not (arguments.or_demo and problem.key in _NO_WAY_TO_HEAR):
            raise
        from voicegm.cli import demo

        complain(problem, arguments)
        return demo.run_instead_of_play(arguments)


def _play(
    arguments: Namespace, keeper: Keeper, site_for: Callable[[Pack, Captions], "Site | None"]
) -> None:
    plan = make_plan(arguments, keeper)
    arguments.spoken_language = plan.pack.code
    display = open_display(arguments, plan.pack)
    site = site_for(plan.pack, display)
    with ExitStack() as devices:
        devices.callback(display.clear)
        open_front_end = _open_typed if arguments.text else _open_room
        front_end = open_front_end(arguments, plan, keeper, display, devices, site)
        talk, stage = front_end.evening.talk, front_end.stage
        stage.watchers.append(display.watch)
        if site:
            stage.watchers.append(site.watch)
            stage.pages = site
            site.set_up(plan.pack, not (arguments.text or stage.is_by_touch), arguments.text)
        try:
            if site and site.invitation:
                page.invite_phones(talk, site, plan.presets.seats, plan.progress is not None)
            _host(arguments, plan, keeper, front_end)
        except Stop:
            talk.say("saved" if keeper.is_saved else "goodbye")
        except KeyboardInterrupt:
            display.clear()
            display.read(Said(talk.line("saved" if keeper.is_saved else "goodbye").text))
    if arguments.record:
        text = talk.line("how_to_replay", folder=shlex.quote(str(arguments.record))).text
        # A program's last line stays the game's own, as it is in the replay.
        display.terminal.warn(text) if arguments.json else display.read(Said(text))


def _host(arguments: Namespace, plan: Plan, keeper: Keeper, front_end: _FrontEnd) -> None:
    evening, presets = front_end.evening, plan.presets
    if plan.progress:
        arguments.game = None  # should a new language start the evening again, this game is over
        evening.play_just(plan.progress, is_resumed=arguments.resume)
        return
    stage = evening.talk.stage
    stage.remember(replace(stage.settings, language=plan.pack.code))
    save = None if presets.game or presets.seats else keeper.saved()

    def on_resume() -> None:
        if save and (voices := take_up_voices(save, keeper, is_typed=arguments.text)):
            front_end.use_voices(voices)

    evening.host(presets, save.progress if save else None, on_resume, front_end.after_first_game)


def _open_typed(
    arguments: Namespace,
    plan: Plan,
    keeper: Keeper,
    display: Captions,
    devices: ExitStack,
    site: "Site | None",
) -> _FrontEnd:
    recorder = None
    if arguments.record:
        from voicegm.storage.recording import Recorder

        recorder = devices.enter_context(closing(Recorder(arguments.record, None)))
    stage = TypedStage(display, plan.pack, keeper, recorder)
    if site:
        stage.read_line = page.typed_or_tapped(site, arguments.json)
    evening = Evening(stage, plan.pack, stage, None, _other_languages(arguments, plan))
    return _FrontEnd(evening, stage)


def _open_room(
    arguments: Namespace,
    plan: Plan,
    keeper: Keeper,
    display: Captions,
    devices: ExitStack,
    site: "Site | None",
) -> _FrontEnd:
    # Imported late: typed play starts three times as fast without the libraries for sound.
    from voicegm.cli.live import open_live

    stage, after_first_game = open_live(arguments, plan, keeper, display, devices, site)
    from voicegm.frontends.room.roll_call import RoomRollCall

    ears = RoomRollCall(stage, plan.pack)
    evening = Evening(stage, plan.pack, ears, ears, _other_languages(arguments, plan))
    return _FrontEnd(evening, stage, after_first_game, stage.known.use_folder)


def _other_languages(arguments: Namespace, plan: Plan) -> tuple[str, ...]:
    """Those that the table can ask for by name. A recording keeps to one language."""
    named = (code for code in languages() if plan.pack.has("keywords", f"language_{code}"))
    return () if arguments.record else tuple(code for code in named if code != plan.pack.code)
