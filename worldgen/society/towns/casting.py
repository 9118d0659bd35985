"""The people and shops of one settlement, and its trouble, from nothing but the settlement itself."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import TypeVar, get_args

from msgspec.structs import replace

from worldgen.model.world import WorldData
from worldgen.places.draws import Draws
from worldgen.places.wording import Wording, filled
from worldgen.society.country import Spot
from worldgen.society.towns import schema
from worldgen.society.towns.model import Person, Shop, Ware
from worldgen.society.towns.schema import Core, Role, ShopKind, Trouble

CORE: tuple[Core, ...] = get_args(Core)
_PEOPLE = {1: (6, 7), 2: (14, 16), 3: (28, 32)}
_FIRST_SHOPS: tuple[ShopKind, ...] = ("inn", "temple", "smith", "store")
_TRADES: tuple[ShopKind, ...] = ("healer", "stables", "guide", "sage", "hiring")
_SECOND_SHOPS: dict[int, tuple[ShopKind, ...]] = {
    1: (),
    2: ("inn",),
    3: ("inn", "inn", "temple", "smith", "store"),
}
_PRICE_PERCENT = {1: 110, 2: 100, 3: 95}
_MADE_HERE_PERCENT = 75
_WITH_A_SECRET = 30
_TRIES = 12
_LONGEST_SIGN = 40
_Row = TypeVar("_Row")


class Casting:
    def __init__(self, world: WorldData, spot: Spot, *reroll: str | int) -> None:
        self.world, self.spot, self.rank = world, spot, spot.row["rank"]
        self.dice = world.dice.stream("town", spot.site_id, *reroll)
        self._names = self.wording("names")
        self.used: set[object] = set()
        """Whatever is not to come twice in the settlement."""

    def wording(self, subject: str, variables: Mapping[str, str] = {}) -> Wording:
        return Wording(self.dice.stream(subject), self.world.rules, self.spot.facts, variables)

    def draws(self, subject: str) -> Draws:
        return Draws(self.dice.stream(subject))

    def fresh(self, rows: Sequence[_Row], draws: Draws) -> _Row:
        for _ in range(_TRIES):
            if (row := draws.pick(rows)) not in self.used:
                break
        self.used.add(row)
        return row

    def dealt(self, rows: Sequence[_Row], pack: str, cards: int) -> list[_Row]:
        """The seed's own order of some rows, from where the settlements nearer the start have left off."""
        order = Draws(self.world.dice.stream("town packs", pack, self.rank)).shuffled(rows)
        turn = self.spot.row["situation"]
        first = int(turn) * cards % len(order) if turn else self.draws(pack).below(len(order))
        return order[first:] + order[:first]

    def name(self, text: str = "{someone}", words: Wording | None = None) -> str:
        for tries in count(1):
            # House rules may have too few names to go round.
            name = (words or self._names).sentences(text) + f" {tries}" * (tries > _TRIES)
            if name not in self.used:
                break
        self.used.add(name)
        return name

    def person(self, number: int, role: Role) -> Person:
        draws, words = self.draws(f"person {number}"), self.wording(f"person {number}")
        return Person(
            person_id=f"{self.spot.site_id}/{number}",
            site_id=self.spot.site_id,
            name=self.name(),
            role=words.phrase(role.titles[self.rank - 1]),
            calling=role.id,
            place=role.place and self.name(role.place, words),
            building=role.building,
            manner=words.sentences(self.fresh(schema.people().manners, draws)),
            want=words.sentences(self.fresh(role.wants, draws)),
            creature=role.creature,
        )

    @cached_property
    def core(self) -> dict[Core, Person]:
        """Those whom every settlement has, and whom other settlements know of."""
        return {role: self.person(number, schema.roles()[role]) for number, role in enumerate(CORE)}

    @cached_property
    def trouble(self) -> Trouble | None:
        """None if its entry came with a trouble of its own."""
        if self.spot.row["situation"] is None:
            return None
        return self.dealt(
            [row for row in schema.troubles().values() if self.rank in row.ranks], "troubles", 1
        )[0]

    def of_trouble(self, text: str, names: Mapping[str, str]) -> str:
        assert self.trouble
        return filled(self.wording("trouble", self.trouble.vars).about(text).sentences(text), names)

    def roles_and_shops(self) -> list[tuple[Role, ShopKind | None]]:
        """Everyone's, beginning with the core."""
        draws, by_the_sea = self.draws("roles"), self.spot.row["waterside"] == "sea"
        trades = _TRADES if self.rank > 1 else (draws.pick(_TRADES[:3]),)
        harbour: tuple[ShopKind, ...] = ("harbour",) * by_the_sea
        kinds = (*_FIRST_SHOPS, *trades, *harbour, *_SECOND_SHOPS[self.rank])
        cast: list[tuple[Role, ShopKind | None]] = [(schema.roles()["leader"], None)]
        cast += [(schema.roles()[schema.shops()[kind].keeper], kind) for kind in kinds]
        others = draws.shuffled(self.other_roles())
        return cast + [
            (role, None) for role in others[: max(0, draws.between(*_PEOPLE[self.rank]) - len(cast))]
        ]

    def other_roles(self) -> list[Role]:
        keepers, wet = (
            {"leader", *(shop.keeper for shop in schema.shops().values())},
            self.spot.row["waterside"],
        )
        return [
            role
            for role in schema.roles().values()
            if role.id not in keepers and self.rank in role.ranks and (wet or not role.waterside)
        ]

    def secret(self, number: int, role: Role) -> schema.Secret | None:
        draws = self.draws(f"secret {number}")
        return self.fresh(role.secrets, draws) if draws.chance(_WITH_A_SECRET) else None

    def shop(self, number: int, kind: ShopKind, keeper: Person, sign: str = "") -> tuple[Shop, Person]:
        """With its keeper, whose place it now is."""
        row, draws, words = schema.shops()[kind], self.draws(f"shop {number}"), self.wording(f"shop {number}")
        trade, wares = (self.spot.row["trade"] or "").lower(), []
        for ware in row.wares:
            made_here = any(re.search(rf"\b{word}\b", trade) for word in ware.cheap_with)
            if (draws.chance(ware.percent) and ware.least_rank <= self.rank) or made_here:
                percent = _MADE_HERE_PERCENT if made_here else _PRICE_PERCENT[self.rank]
                seasons = {str(season): share for season, share in ware.seasons.items()}
                name, text = words.sentences(ware.name), words.sentences(ware.text)
                wares.append(
                    Ware(name, ware.cp * percent // 100, ware.gives, ware.item or name, text, seasons)
                )
        self.used.add(sign)
        shop = Shop(
            shop_id=f"{self.spot.site_id}/shop {number}",
            site_id=self.spot.site_id,
            name=sign or self.name(draws.pick(row.names), words),
            kind=kind,
            person_id=keeper.person_id,
            sight=words.sentences(self.fresh(row.sights, draws)),
            wares=tuple(wares),
        )
        return shop, replace(keeper, place=f"<@{shop.shop_id}>", building=kind)


def inn_sign(line: str | None) -> str:
    """The name with which a settlement's line about its inn begins, if it does."""
    sign = (line or "").partition(",")[0].rstrip(".")
    return sign if len(sign) <= _LONGEST_SIGN else ""


def person_of_calling(world: WorldData, spot: Spot, calling: str) -> tuple[str, str]:
    """The id and the name of one of the core."""
    person = next(each for each in Casting(world, spot).core.values() if each.calling == calling)
    return person.person_id, person.name
