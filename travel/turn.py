"""One turn of play, a day or a command, which is kept whole or not at all.

Rules are straight-line code that rolls and asks through the turn. A question with no answer abandons
the turn; since dice are keyed, playing it again with the answer repeats all that came before.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import Struct

from travel import events as ev
from travel.commands import Reply
from travel.errors import fold
from travel.hexes import Hex
from travel.insides import Interior
from travel.knowledge import Knowledge, Lesson
from travel.rules.daily import TravelRules
from travel.state import AskedRoll, Beast, Day, Member, Party, Question
from travel.surroundings import Dice, Ground, Land, Sky, Weather, Wildlife

MOST_EXHAUSTION = 6
_REPEATS_A_TURN = 1 << 16


@dataclass(slots=True)
class Scene:
    """All that lies outside a party. Any part may be swapped between two steps, as when the map grows."""

    rules: TravelRules
    land: Land
    sky: Sky
    dice: Dice
    knowledge: Knowledge
    routes: dict[Hashable, Any] | None = None
    """Where to remember the ways found, for as long as the land does not change."""
    wildlife: Wildlife = field(default_factory=Wildlife)
    interior: Callable[[str], Interior | None] = lambda site_id: None
    """By a site's id."""
    pins: Callable[[Hex], Iterable[tuple[str, str]]] = lambda place: ()
    """The id and name of each site that a rumour puts at a place on the party's map."""


class Step(Struct):
    """What a turn gives. If a question is pending, nothing has happened yet and `draft` leads up to it."""

    party: Party
    day: int
    events: list[ev.Event] = []
    rolls: list[ev.Roll] = []
    lessons: list[Lesson] = []
    played: Day | None = None
    stop: ev.Stop = ""
    draft: list[ev.Event] = []
    weather: Weather | None = None
    """Of the day, if this is one or a part of one."""


class Unanswered(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Wanted(NamedTuple):
    """A roll that the table may be asked for."""

    who: str
    purpose: str
    count_: int
    sides: int
    public: bool = False
    what: str = ""
    target: str = ""
    routine: bool = False
    """It is asked for only if its maker or its purpose has been named."""


def prompt(rolls: Sequence[AskedRoll]) -> str:
    return "\n".join(roll.text for roll in rolls)


def _question(asked: list[tuple[AskedRoll, tuple[int, ...]]]) -> Question:
    rolls, faces = tuple(roll for roll, _ in asked), tuple(face for _, faces in asked for face in faces)
    return Question(
        rolls[0].key, prompt(rolls), faces, rolls[0].who, rolls[0].count, rolls[0].sides, rolls=rolls
    )


class Turn:
    __slots__ = (
        "_answers", "_collected", "_first_repeat", "_repeats", "auto", "camp_here", "day", "events", "hooks",
        "land", "lessons", "party", "paused", "real_dice", "rolls", "rules", "scene", "settles",
        "stop", "today",
    )  # fmt: skip

    def __init__(
        self,
        scene: Scene,
        party: Party,
        hooks: "Hooks",
        auto: bool,
        real_dice: tuple[str, ...],
        answers: dict[str, Reply | None],
        act: int = 0,
    ) -> None:
        self.scene = scene
        self.rules = scene.rules
        self.land = scene.land
        self.party = party
        self.day = party.day
        self.hooks = hooks
        self.auto = auto
        # Unlike `auto`, this may be set in a half-answered turn: it changes no decision of the rules.
        self.settles = auto
        self.real_dice = real_dice
        self.events: list[ev.Event] = []
        self.rolls: list[ev.Roll] = []
        self.lessons: list[Lesson] = []
        self.today: Day | None = None
        self.stop: ev.Stop = ""
        self.camp_here = False
        self.paused = False
        self._answers = answers
        self._collected: list[tuple[AskedRoll, tuple[int, ...]]] | None = None
        self._first_repeat = act * _REPEATS_A_TURN
        self._repeats: dict[tuple[str, str], int] = {}

    @property
    def ground(self) -> Ground:
        """Where the party truly is."""
        ground = self.land.ground(self.party.position)
        assert ground is not None
        return ground

    @property
    def weather(self) -> Weather | None:
        """None before the day has dawned."""
        today = self.today or self.party.today
        return today.weather if today else None

    def emit(self, event: ev.Event) -> None:
        event.place = self.party.position
        event.believed = self.party.believed
        self.events.append(event)

    def halt(self, reason: ev.Stop) -> None:
        """End the command when this turn is over."""
        self.stop = self.stop or reason

    def alert(self, reason: ev.Stop) -> None:
        """The same, unless play is automatic."""
        if not self.settles:
            self.halt(reason)

    def _repeat(self, who: str, purpose: str) -> int:
        key = who, purpose
        repeat = self._repeats[key] = self._repeats.get(key, -1) + 1
        return repeat

    def pause(self, reason: ev.Stop) -> None:
        """Stop for the GM now, with the day's hours left, unless play is automatic."""
        self.alert(reason)
        self.paused = not self.settles and bool(self.today and self.today.time)

    def put_day_aside(self) -> None:
        assert self.today
        self.today.repeats = tuple([(*key, repeat) for key, repeat in self._repeats.items()])
        self.today.answers = self._answers
        self.party.today, self.today = self.today, None

    def take_up(self, today: Day) -> None:
        self.party.today, self.today = None, today
        self._repeats = {(who, purpose): repeat for who, purpose, repeat in today.repeats}
        self._answers = today.answers | self._answers

    def ask_for(self, rolls: Iterable[Wanted]) -> None:
        """Ask in one question for those of the next rolls that the table makes itself."""
        asked = [] if self._collected is None else self._collected
        for who, purpose, count, sides, public, what, target, routine in rolls if self.real_dice else ():
            repeat = self._repeats.get((who, purpose), -1) + 1
            key, public = f"{purpose}/{who}/{repeat}", public and bool(who)
            names = {fold(who), fold(purpose), *(() if routine else ("all", "players" if public else "all"))}
            if count and key not in self._answers and not names.isdisjoint(self.real_dice):
                text = f"{who or 'The GM'} rolls {count}d{sides} for {what or purpose.lower()}"
                roll = AskedRoll(
                    key, f"{text}: {target}." if target else f"{text}.", who, count, sides, public
                )
                asked.append((roll, self._faces(who, purpose, repeat, count, sides)))
        if asked and self._collected is None:
            raise Unanswered(_question(asked))

    @contextmanager
    def together(self) -> Iterator[None]:
        """Ask in one question for all the rolls inside. None of them may depend on how another falls."""
        told = len(self.events)
        asked: list[tuple[AskedRoll, tuple[int, ...]]] = []
        self._collected = asked
        yield
        self._collected = None
        if asked:
            del self.events[told:]
            raise Unanswered(_question(asked))

    def _faces(self, who: str, purpose: str, repeat: int, count: int, sides: int) -> tuple[int, ...]:
        return self.scene.dice.roll(self.day, who, purpose, self._first_repeat + repeat, count, sides)

    def roll(
        self,
        who: str,
        purpose: str,
        count: int,
        sides: int,
        public: bool = False,
        what: str = "",
        target: str = "",
        routine: bool = False,
    ) -> tuple[int, ...]:
        """Roll and log dice. `who` is empty for the GM's, and the players see only `public` ones."""
        if self.real_dice:
            self.ask_for([Wanted(who, purpose, count, sides, public, what, target, routine)])
        repeat = self._repeat(who, purpose)
        faces = self._faces(who, purpose, repeat, count, sides)
        entered = self._answers.get(f"{purpose}/{who}/{repeat}") if self._answers else None
        if isinstance(entered, tuple) and len(entered) == count and max(entered) <= sides:
            faces = entered
        self.rolls.append(ev.Roll(who, purpose, sides, faces, public, faces is entered))
        return faces

    def secretly(self, purpose: str, sides: int, count: int = 1) -> int:
        """The sum of a roll of the GM's for which play stops only if its purpose has been named."""
        return sum(self.roll("", purpose, count, sides, routine=True))

    def ask(self, purpose: str, text: str, options: tuple[str, ...], default: str, who: str = "") -> str:
        """The GM's choice, or in automatic play the `default`."""
        key = f"{purpose}/{who}/{self._repeat(who, purpose)}"
        if key not in self._answers and not self.settles:
            raise Unanswered(Question(key, text, default, who, options=options))
        answer = self._answers.get(key)
        return answer if isinstance(answer, str) and answer in options else default

    # These five are the only ways in which their quantities change. None goes below zero.

    def stress(self, bearer: Member | Beast, amount: int, cause: str) -> None:
        if amount := max(amount, -bearer.stress):
            bearer.stress += amount
            self.emit(ev.StressChanged(cause, bearer.stress, who=bearer.name, amount=amount))

    def supplies(self, amount: int, cause: str, who: str = "") -> None:
        if amount := max(amount, -self.party.supplies):
            self.party.supplies += amount
            self.emit(ev.SuppliesChanged(cause, self.party.supplies, who=who, amount=amount))

    def water(self, amount: int, cause: str) -> None:
        if amount := max(amount, -self.party.water):
            self.party.water += amount
            self.emit(ev.WaterChanged(cause, self.party.water, amount=amount))

    def doom(self, amount: int, cause: str, who: str = "") -> None:
        if amount := max(amount, -self.party.doom):
            self.party.doom += amount
            self.emit(ev.DoomChanged(cause, self.party.doom, who=who, amount=amount))

    def exhaustion(self, member: Member, amount: int, cause: str) -> None:
        amount = min(max(amount, -member.exhaustion), MOST_EXHAUSTION - member.exhaustion)
        if amount:
            member.exhaustion += amount
            self.emit(ev.ExhaustionChanged(cause, member.exhaustion, who=member.name, amount=amount))


class Hooks:
    """Where a journey joins in. These are the rules for a party that is on none."""

    def allow(self, turn: Turn, command: object) -> None:
        """Before any command: raise `RuleError` to refuse it."""

    def entered(self, turn: Turn) -> None:
        """In each new hex. Set `turn.camp_here` to go no further today."""

    def evening(self, turn: Turn) -> None:
        """After the day's movement and before its stress, on every day."""

    def closing(self, turn: Turn) -> None:
        """At the end of every turn, after the thresholds. `turn.stop` is "arrived" at the goal."""

    def settles_march(self, turn: Turn, member: Member, dc: int) -> bool:
        """Whether a forced march's check has been made, and paid for, under a journey's rules."""
        return False

    def gathers(self, turn: Turn, member: Member, purpose: str, dc: int) -> int | None:
        """The total of a Perception check to hunt or forage, if it is made under a journey's rules."""
        return None

    def turns_back(self, turn: Turn) -> None:
        """When the party gives up its goal."""

    def checks_for_encounters(self) -> bool:
        return True

    def allows_long_rest(self, turn: Turn) -> bool:
        return True
