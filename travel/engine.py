"""The way in: begin a party, and play a command on it a step at a time."""

import re
from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from travel import events as ev
from travel.commands import COMMANDS, Answer, Command, Reply
from travel.daily.day import play_day
from travel.daily.sight import find_sites, glance, look
from travel.errors import RuleError, choose, fold
from travel.hexes import Hex
from travel.journey.road import JourneyHooks
from travel.journey.setting_out import start  # noqa: F401 (it registers its command)
from travel.orders import outfitting  # noqa: F401 (it registers its commands)
from travel.orders.parting import split_off, take_in
from travel.orders.perform import perform, warn_of_load
from travel.party.health import settle_thresholds
from travel.party.muster import check_party, muster
from travel.sheets import PartySheet
from travel.state import Party, Pending, Question
from travel.text import journey_english  # noqa: F401 (it registers its events' words)
from travel.turn import Hooks, Scene, Step, Turn, Unanswered

ENGINE_VERSION = 2
PURPOSES = (
    *("Shelter", "First aid", "Forced march", "Noticing", "Veer", "Portions", "Sickness", "Days of sickness"),
    *("Dying", "Complication", "Victim", "Preparation", "Group Travel Test", "Encounter type", "Encounter"),
    *("Fight", "Hit Dice", "Journey's End", "Arrival"),
)
"""What dice are rolled for, besides the activities and the complications."""
_NO_JOURNEY, _ON_A_JOURNEY = Hooks(), JourneyHooks()


def _hooks(party: Party) -> Hooks:
    return _ON_A_JOURNEY if party.journey else _NO_JOURNEY


AnyCommand = COMMANDS.union()
AnyEvent = ev.EVENTS.union()


def begin(scene: Scene, sheet: PartySheet, place: Hex, plane: str, day: int = 1) -> Step:
    """Bring a party into play at a place, knowing only what it can see from there."""
    party = muster(replace(check_party(sheet, scene.rules), supplies=0, water=0), plane, place, day)
    party.full_packs, party.skins = sheet.supplies, sheet.water
    ground = scene.land.ground(place)
    if ground is None:
        raise RuleError(f"{scene.land.address(place)} lies beyond the edge of the map.")
    turn = _aside(scene, party)
    turn.emit(ev.Began(tuple(member.name for member in party.members), ground.biome))
    turn.supplies(sheet.supplies, "packed")
    turn.water(sheet.water, "packed")
    look(turn)
    find_sites(turn)
    return _commit(turn)


def split(scene: Scene, party: Party, name: str, going: Sequence[str], supplies: int | None) -> list[Step]:
    """The step of those who stay, and then that of the new party. Its knowledge is the caller's to copy."""
    staying = _aside(scene, party)
    others = split_off(staying, name, going, supplies)
    leaving = _aside(scene, replace(others, supplies=0, water=0))
    leaving.emit(ev.Began(tuple(member.name for member in others.members), leaving.ground.biome))
    leaving.supplies(others.supplies, f"from {party.name}")
    leaving.water(others.water, f"from {party.name}")
    for turn in staying, leaving:
        warn_of_load(turn)
    return [_commit(staying), _commit(leaving)]


def merge(scene: Scene, party: Party, others: Party) -> Step:
    """Take in another party. `scene.knowledge` must have absorbed what that one knows."""
    turn = _aside(scene, party)
    take_in(turn, others.copy())
    return _commit(turn)


def look_again(scene: Scene, party: Party) -> Step:
    """Let a party notice what has just been changed in its sight. Only its knowledge changes."""
    turn = _aside(scene, party)
    glance(turn)
    return _commit(turn)


def _aside(scene: Scene, party: Party) -> Turn:
    """A turn in which nothing is rolled or asked."""
    return Turn(scene, party.copy(), _NO_JOURNEY, True, (), {})


def play(scene: Scene, party: Party, command: Command) -> Iterator[Step]:
    """The command's own turn, then a step for each day. `party` is not changed; `scene.knowledge` is."""
    pending = party.pending
    if isinstance(command, Answer):
        if pending is None:
            raise RuleError("Nothing is waiting for an answer.")
        answers = pending.answers | {pending.question.key: _read_reply(pending.question, command.value)}
        asked_by = _asked_by(pending)
        if command.dice:
            party, asked_by = _with_real_dice(scene, party, asked_by, command.dice)
        step = _turn(scene, party, asked_by, answers, settle=command.auto)
    elif pending:
        raise RuleError(f"Play is waiting for an answer: {pending.question.text} Answer it, or undo.")
    else:
        step = _turn(scene, party, command, {})
    yield step
    while step.party.run and not step.party.pending:
        step = _turn(scene, step.party, None, {})
        yield step


def draft(scene: Scene, party: Party) -> Step:
    """The turn that a waiting party has begun, as far as its question."""
    assert party.pending
    return _turn(scene, party, _asked_by(party.pending), party.pending.answers, keep=False)


def _asked_by(pending: Pending) -> Command | None:
    return msgspec.json.decode(pending.command, type=AnyCommand) if pending.command else None


def _turn(
    scene: Scene,
    before: Party,
    command: Command | None,
    answers: dict[str, Reply | None],
    settle: bool = False,
    keep: bool = True,
) -> Step:
    """Play a command's own turn or, with none, the next day of the run."""
    party = before.copy()
    party.pending = None
    if command:
        party.run = None
        auto, dice, act = command.auto, _real_dice(scene, party, command.dice), party.acts + 1
    else:
        assert party.run
        auto, dice, act = party.run.auto, party.run.dice, 0
    turn = Turn(scene, party, _hooks(party), auto, () if settle else dice, answers, act)
    turn.settles |= settle
    try:
        if command:
            turn.hooks.allow(turn, command)
            perform(command, turn)
        elif party.run:
            play_day(turn, party.run)
        settle_thresholds(turn)
        _hooks(party).closing(turn)
        settle_thresholds(turn)
    except Unanswered as unanswered:
        waiting = before.copy()
        asked_by = msgspec.json.encode(command).decode() if command else ""
        waiting.pending = Pending(unanswered.question, answers, asked_by)
        return Step(waiting, before.day, stop="pending", draft=turn.events, asks_players=unanswered.public)
    if not keep:
        return Step(before, before.day, draft=turn.events)
    if settle and party.run:
        party.run.auto, party.run.dice = True, ()
    return _commit(turn)


def _commit(turn: Turn) -> Step:
    party = turn.party
    if turn.today:
        party.day, party.acts = party.day + 1, 0
        if party.run:
            party.run.days_left -= 1
        if not (party.run and party.run.days_left):
            turn.halt("days")
    elif turn.rolls:
        party.acts += 1
    if turn.stop:
        party.run = None
    for lesson in turn.lessons:
        turn.scene.knowledge.learn(lesson, turn.day)
    return Step(party, turn.day, turn.events, turn.rolls, turn.lessons, turn.today, turn.stop)


def _real_dice(scene: Scene, party: Party, wanted: tuple[str, ...]) -> tuple[str, ...]:
    """A word that names no roll would let the day be played with the program's dice."""
    if not wanted:
        return ()
    rolls = [*scene.rules.activities, *party.activities, *scene.rules.complications, *PURPOSES]
    choices = ["players", "all", *(member.name for member in party.members), *rolls]
    return tuple(fold(choose(name, choices, "choice of real dice")) for name in wanted)


def _with_real_dice(
    scene: Scene, party: Party, command: Command | None, dice: tuple[str, ...]
) -> tuple[Party, Command | None]:
    party = party.copy()
    if party.run:
        party.run.dice = _real_dice(scene, party, dice)
    return party, command and replace(command, dice=dice)


def _read_reply(question: Question, reply: Reply | None) -> Reply | None:
    if reply is None:
        return None
    text = " ".join(map(str, reply)) if isinstance(reply, tuple) else str(reply).strip()
    if question.options:
        numbered = {str(number): option for number, option in enumerate(question.options, 1)}
        if text in numbered and text not in question.options:
            return numbered[text]
        return choose(text, question.options, "answer")
    words = re.split(r"[\s,+]+", text)
    numbers = tuple(int(word) for word in words if re.fullmatch(r"-?[0-9]{1,9}", word))
    count, sides = question.count, question.sides
    if not len(words) == len(numbers) == count or not all(1 <= number <= sides for number in numbers):
        wanted = "one number" if count == 1 else f"{count} numbers, each"
        raise RuleError(f"{question.text} Give {wanted} from 1 to {sides}, not {text!r}.")
    return numbers
