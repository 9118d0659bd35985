"""The way in: begin a party, and play a command on it a step at a time."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

import msgspec
from msgspec.structs import replace

from travel import commands as cmd
from travel import events as ev
from travel.commands import COMMANDS, Answer, Command, Reply, SpendDoom
from travel.daily.day import play_day
from travel.daily.doom import on_offer, price_of
from travel.daily.sight import find_sites, glance, look
from travel.errors import RuleError, choose, fold
from travel.hexes import Hex
from travel.journey.commands import StartJourney
from travel.journey.road import JourneyHooks
from travel.journey.setting_out import start  # noqa: F401 (it registers its command)
from travel.orders import exploring, meeting, outfitting  # noqa: F401 (they register their commands)
from travel.orders.parting import split_off, take_in
from travel.orders.perform import perform, warn_of_load
from travel.party.health import settle_thresholds
from travel.party.muster import check_party, muster
from travel.sheets import PartySheet
from travel.state import AskedRoll, Party, Pending, Question
from travel.text import encounter_english, inside_english, journey_english  # noqa: F401 (they register their events' words)
from travel.turn import Hooks, Scene, Step, Turn, Unanswered

ENGINE_VERSION = 2
PURPOSES = (
    *("Shelter", "First aid", "Forced march", "Noticing", "Veer", "Portions", "Sickness", "Days of sickness"),
    *("Dying", "Complication", "Victim", "Preparation", "Group Travel Test", "Encounter type", "Encounter"),
    *("Encounter check", "Night check", "Creature", "Number met", "Doing", "Sign", "Watch", "Stealth"),
    *("Alertness", "Distance", "Reaction", "Hour", "Wandering", "Wanderer", "Valuable"),
    *("Fight", "Hit Dice", "Journey's End", "Arrival"),
)
"""What dice are rolled for, besides the activities and the complications."""
_NO_DICE = "none"
_OUT_OF_DOORS = cmd.Travel | cmd.Rest | cmd.Search | cmd.Enter | cmd.Board | StartJourney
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


def look_again(scene: Scene, party: Party, places: Collection[Hex]) -> Step:
    """Let a party notice what has just been changed in its sight. Only its knowledge changes."""
    turn = _aside(scene, party)
    glance(turn, places)
    return _commit(turn)


def _aside(scene: Scene, party: Party) -> Turn:
    """A turn in which nothing is rolled or asked."""
    return Turn(scene, party.copy(), _NO_JOURNEY, True, (), {})


def deal(scene: Scene, party: Party, dealings: Callable[[Turn], None]) -> Step:
    """A step for what the caller does with a party's purse, goods or news. It takes no time."""
    if party.pending:
        raise RuleError(f"Play is waiting for an answer: {party.pending.question.text} Answer it, or undo.")
    turn = _aside(scene, party)
    dealings(turn)
    return _commit(turn)


def play(scene: Scene, party: Party, command: Command) -> Iterator[Step]:
    """The command's own turn, then a step for each day. `party` is not changed; `scene.knowledge` is."""
    pending = party.pending
    if isinstance(command, Answer):
        if pending is None:
            raise RuleError("Nothing is waiting for an answer.")
        answers = pending.answers | _read_reply(pending.question, command.value)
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


def doom_offers(scene: Scene, party: Party) -> list[tuple[str, int, list[ev.Event]]]:
    """Each complication that could do harm here, its price, and just what buying it now would bring."""
    turn, offers = _aside(scene, party), []
    for name, row in on_offer(turn).items():
        price = price_of(turn, row)
        able = replace(party, doom=price, pending=None)
        offers.append((name, price, _turn(scene, able, SpendDoom(complication=name), {}, keep=False).draft))
    return sorted(offers, key=lambda offer: offer[1])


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
        auto, dice, act = command.auto, _dice_for(scene, party, command), party.acts + 1
    else:
        assert party.run
        auto, dice, act = party.run.auto, party.run.dice, 0
    turn = Turn(scene, party, _hooks(party), auto, () if settle else dice, answers, act)
    turn.settles |= settle
    try:
        if command:
            if party.inside and isinstance(command, _OUT_OF_DOORS):
                raise RuleError(f"{party.name} is inside {party.inside.name}. Exit first.")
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
        return Step(waiting, before.day, stop="pending", draft=turn.events, weather=turn.weather)
    if not keep:
        return Step(before, before.day, draft=turn.events, weather=turn.weather)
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
    return Step(
        party, turn.day, turn.events, turn.rolls, turn.lessons, turn.today, turn.stop, [], turn.weather
    )


def _dice_for(scene: Scene, party: Party, command: Command) -> tuple[str, ...]:
    """A choice of real dice stays with the party. Automatic play and the GM's doom pass it by."""
    named, passing = _real_dice(scene, party, command.dice), isinstance(command, SpendDoom)
    if command.dice and not passing:
        party.dice = named
    return named if command.dice or command.auto or passing else party.dice


def _real_dice(scene: Scene, party: Party, wanted: tuple[str, ...]) -> tuple[str, ...]:
    """A word that names no roll would let the day be played with the program's dice."""
    if not wanted:
        return ()
    rolls = [*scene.rules.activities, *party.activities, *scene.rules.complications, *PURPOSES]
    choices = ["players", "all", _NO_DICE, *(member.name for member in party.members), *rolls]
    chosen = tuple(fold(choose(name, choices, "choice of real dice")) for name in wanted)
    return () if _NO_DICE in chosen else chosen


def _with_real_dice(
    scene: Scene, party: Party, command: Command | None, dice: tuple[str, ...]
) -> tuple[Party, Command | None]:
    party = party.copy()
    party.dice = _real_dice(scene, party, dice)
    if party.run:
        party.run.dice = party.dice
    return party, command and replace(command, dice=dice)


def _read_reply(question: Question, reply: Reply | None) -> dict[str, Reply | None]:
    rolls: Sequence[AskedRoll | Question] = question.rolls or [question]
    if reply is None:
        return dict.fromkeys(roll.key for roll in rolls)
    text = " ".join(map(str, reply)) if isinstance(reply, tuple) else str(reply).strip()
    if not question.options:
        return _read_faces(rolls, text)
    numbered = {str(number): option for number, option in enumerate(question.options, 1)}
    by_number = text in numbered and text not in question.options
    return {question.key: numbered[text] if by_number else choose(text, question.options, "answer")}


def _read_faces(rolls: Sequence[AskedRoll | Question], text: str) -> dict[str, Reply | None]:
    """In the order asked. Rolls that are left out at the end are asked for again."""
    words, answers = re.split(r"[\s,;/+]+", text), dict[str, Reply | None]()
    for roll in rolls:
        given = words if roll is rolls[-1] else words[: roll.count]
        faces = tuple(int(word) for word in given if re.fullmatch(r"-?[0-9]{1,9}", word))
        if not len(given) == len(faces) == roll.count or not all(1 <= face <= roll.sides for face in faces):
            wanted = "one number" if roll.count == 1 else f"{roll.count} numbers, each"
            raise RuleError(f"{roll.text} Give {wanted} from 1 to {roll.sides}, not {' '.join(given)!r}.")
        answers[roll.key] = faces
        if not (words := words[roll.count :]):
            break
    return answers
