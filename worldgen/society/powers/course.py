"""One week of one district while it is being changed, by a turn, a deed or the GM."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from worldgen.base.dice import Dice
from worldgen.places.wording import Wording, filled
from worldgen.rules.book import Rules
from worldgen.society.powers import schema
from worldgen.society.powers.founding import nearest_rival
from worldgen.society.powers.model import WEEK, Faction, Item, Locale, Mark, Roster, Week

MOST_STRENGTH = 3


def about(text: str, faction: Faction, target: Locale, foe: Faction | None = None) -> str:
    names = {
        "faction": faction.name,
        "leader": faction.leader,
        "agents": faction.agents,
        "seat": f"<@{faction.site_id}>",
        "target": target.mention,
        "foe": foe.name if foe else "its enemies",
    }
    return filled(text, names)


class Course:
    def __init__(self, key: str, dice: Dice, rules: Rules, roster: Roster, week: Week, day: int) -> None:
        self.key, self.dice, self.rules, self.roster, self.day = key, dice, rules, roster, day
        self.number, self.gone, self.names_used = week.number, list(week.gone), week.names_used
        self.factions = {each.faction_id: each for each in week.factions}
        self.marks, self.news = list(week.marks), list(week.news)
        self.tried = dict(week.tried)

    def week(self) -> Week:
        parts = tuple(self.factions.values()), tuple(self.marks), tuple(self.news), tuple(self.gone)
        return Week(self.number, *parts, self.names_used, self.tried)

    @property
    def living(self) -> list[Faction]:
        return [each for each in self.factions.values() if not each.ended]

    def locale(self, locale_id: str) -> Locale:
        return self.roster.locales[locale_id]

    def stands(self, locale: Locale) -> bool:
        return not self.gone or not any(each in self.gone for each in (locale.locale_id, *locale.ends))

    def marks_on(self, locale_id: str) -> list[Mark]:
        return [each for each in self.marks if each.locale_id == locale_id and each.holds_on(self.day)]

    def realm_of(self, locale: Locale) -> str:
        taken = [each.faction_id for each in self.marks_on(locale.locale_id) if each.kind == "annexed"]
        return self.locale(self.factions[taken[-1]].site_id).realm if taken else locale.realm

    def change(self, faction: Faction, **values: Any) -> Faction:
        changed = self.factions[faction.faction_id] = replace(self.factions[faction.faction_id], **values)
        return changed

    def strengthen(self, faction: Faction, by: int) -> Faction:
        strength = self.factions[faction.faction_id].strength + by
        return self.change(faction, strength=max(1, min(MOST_STRENGTH, strength)))

    def rest(self, faction: Faction, weeks: int) -> Faction:
        return self.change(faction, scheme="", goal="", progress=0, steps=0, resting=weeks)

    def leave(self, kind: str, locale_id: str, faction: Faction, heir: str = "") -> None:
        weeks = schema.marks()[kind].weeks
        until = self.day + weeks * WEEK if weeks else None
        self.marks.append(Mark(kind, locale_id, faction.faction_id, self.day, until, heir))

    def lift(self, marks: Iterable[Mark]) -> tuple[Mark, ...]:
        """They end today, and stay in the week for any party that has not got so far."""
        lifted = tuple(marks)
        self.marks = [replace(each, until=self.day) if each in lifted else each for each in self.marks]
        return lifted

    def end(self, faction: Faction) -> None:
        """What needed its people goes with it. A burnt village stays burnt."""
        self.change(self.rest(faction, 0), ended=self.day)
        kept_up = {kind for kind, row in schema.marks().items() if row.agents} | {"tribute", "disputed"}
        own = [
            each for each in self.marks if each.faction_id == faction.faction_id and each.holds_on(self.day)
        ]
        self.lift(each for each in own if each.kind in kept_up)
        for other in self.living:
            if other.rival == faction.faction_id:
                self.find_a_rival(other)

    def find_a_rival(self, faction: Faction) -> Faction:
        return self.change(faction, rival=nearest_rival(faction, self.living, self.roster.locales))

    def spare_name(self, kind: str) -> str:
        """For the next leader of a faction."""
        self.names_used += 1
        if own := schema.kinds()[kind].leaders:
            return Wording(self.dice.stream("leader", self.names_used), self.rules, ()).phrase(own)
        return self.roster.spare_names[(self.names_used - 1) % len(self.roster.spare_names)]

    def wording(self, faction: Faction, variables: Mapping[str, str] = {}) -> Wording:
        return Wording(self.dice.stream(faction.faction_id, faction.began), self.rules, (), variables)

    def words(self, text: str, faction: Faction, locale_id: str, foe: Faction | None = None) -> str:
        return about(text, faction, self.locale(locale_id), foe)

    def tell(
        self, kind: str, faction: Faction, locale_id: str, *lines: str, lifted: tuple[Mark, ...] = ()
    ) -> None:
        """`lines` are the text, the cause and perhaps a rumour."""
        number = max((each.number for each in self.news), default=0) + 1
        text, cause, rumour, *_ = *(self.words(line, faction, locale_id) for line in lines), ""
        self.news.append(
            Item(self.day, number, kind, faction.faction_id, locale_id, text, cause, rumour, lifted)
        )
