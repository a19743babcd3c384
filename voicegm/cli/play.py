"""`voicegm play`."""

from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from typing import NoReturn

from voicegm.cli.messages import complain
from voicegm.cli.output import open_terminal
from voicegm.cli.wishes import Plan, make_plan
from voicegm.host.evening import Evening
from voicegm.host.stage import Stop
from voicegm.language.pack import languages
from voicegm.stages.typed import TypedStage
from voicegm.storage.keeper import Keeper
from voicegm.table.problem import Problem

_NO_WAY_TO_HEAR = ("no_portaudio", "no_input_device", "no_output_device", "device_refused")


class _NewLanguage(Exception):  # noqa: N818
    pass


def run(arguments: Namespace) -> int:
    try:
        while True:
            with suppress(_NewLanguage), closing(Keeper()) as keeper:
                _play(arguments, keeper)
                return 0
    except Problem as problem:
        if not (arguments.or_demo and problem.key in _NO_WAY_TO_HEAR):
            raise
        from voicegm.cli import demo

        complain(problem, arguments)
        return demo.run_instead_of_play(arguments)


def _play(arguments: Namespace, keeper: Keeper) -> None:
    plan = make_plan(arguments, keeper)
    arguments.spoken_language = plan.pack.code
    terminal = open_terminal(arguments, plan.pack)
    with ExitStack() as devices:
        devices.callback(terminal.clear)
        if arguments.text:
            recorder = None
            if arguments.record:
                from voicegm.storage.recording import Recorder

                recorder = devices.enter_context(closing(Recorder(arguments.record, None)))
            stage = TypedStage(terminal, plan.pack, keeper, recorder)
            evening, first_run = Evening(stage, plan.pack, stage, None), None
        else:
            # Typed play starts three times as fast without the libraries for sound.
            from voicegm.cli.live import open_live

            evening, first_run = open_live(arguments, plan, keeper, terminal, devices)
        talk = evening.talk
        try:
            if plan.progress:
                evening.play_just(plan.progress, is_resumed=arguments.resume)
                return
            _offer_languages(arguments, plan, evening)
            evening.welcome(plan.wishes)
            if first_run:
                first_run()
            is_open = not (plan.wishes.game or plan.wishes.seats)
            evening.host(plan.wishes, keeper.unfinished() if is_open else None)
        except Stop:
            talk.say("saved" if keeper.is_saved else "goodbye")
        except KeyboardInterrupt:
            farewell = talk.line("saved" if keeper.is_saved else "goodbye")
            terminal.report({"type": "say", "text": farewell.text})


def _offer_languages(arguments: Namespace, plan: Plan, evening: Evening) -> None:
    """Saying a language's name starts the evening again in it."""
    stage = evening.talk.stage

    def switch(code: str) -> NoReturn:
        stage.remember(replace(stage.settings, language=code))
        arguments.language = code
        raise _NewLanguage

    stage.remember(replace(stage.settings, language=plan.pack.code))
    for code in () if arguments.record else languages():
        if code != plan.pack.code and f"language_{code}" in plan.pack.shared["keywords"]:
            evening.talk.commands[f"language_{code}"] = partial(switch, code)
