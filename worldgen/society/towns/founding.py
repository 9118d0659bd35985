"""One whole settlement, from the seed and the sites within reach of it."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from travel.hexes import distance, hex_at
from worldgen.places.draws import Draws
from worldgen.places.library import common
from worldgen.places.wording import filled
from worldgen.society.country import Country, Spot
from worldgen.society.towns import schema
from worldgen.society.towns.casting import CORE, Casting, inn_sign
from worldgen.society.towns.jobs import Broker, as_told_of, worst_foe
from worldgen.society.towns.model import Gossip, Job, Person, Shop, Tie, Town
from worldgen.society.towns.schema import Topic

JOB_REACH, NEIGHBOUR_REACH = 5, 10
"""In hexes."""
_SITE_JOBS, _AT_THE_START = {1: 2, 2: 3, 3: 5}, 4
_KNOWN_SITES, _KNOWN_NEIGHBOURS = 6, 2
_HINTS, _SIGHTINGS = 2, 2
_Fact = tuple[Topic, dict[str, str]]


class Founding:
    def __init__(self, country: Country, spot: Spot, *reroll: str | int) -> None:
        self._country, self._spot = country, spot
        self.casting = Casting(country.world, spot, *reroll)
        self._is_start = spot.place == hex_at(*country.world.start)
        self.sites = [
            each for each in country.near(spot.place, JOB_REACH, False) if not country.is_the_gms(each)
        ][:_KNOWN_SITES]
        towns = country.near(spot.place, NEIGHBOUR_REACH, True)
        self.neighbours = [each for each in towns if each.place != spot.place][:_KNOWN_NEIGHBOURS]
        self._gossip: list[Gossip] = []
        self._leaders = {each.site_id: Casting(country.world, each).core for each in self.neighbours}

    def mentioned(self) -> Town:
        """An empty town, with the names and places of all that this one's texts can speak of."""
        spots = [self._spot, *self.sites, *self.neighbours]
        names = {spot.site_id: spot.row["name"] for spot in spots}
        names |= {each.person_id: each.name for core in self._leaders.values() for each in core.values()}
        return Town(
            site_id=self._spot.site_id, names=names, places={spot.site_id: spot.place for spot in spots}
        )

    def town(self) -> Town:
        casting, cast = self.casting, self.casting.roles_and_shops()
        people = [*casting.core.values()]
        people += [
            casting.person(number, role) for number, (role, _) in enumerate(cast) if number >= len(CORE)
        ]
        shops: list[Shop] = []
        for number, (_, kind) in enumerate(cast):
            if kind:
                shop, people[number] = casting.shop(
                    number, kind, people[number], "" if shops else inn_sign(self._spot.row["inn"])
                )
                shops.append(shop)
        roles = {role.id: person for (role, _), person in zip(cast[::-1], people[::-1], strict=True)}
        jobs = self._jobs(Broker(self._country, casting, people, roles))
        town = self._with_trouble(self.mentioned(), people)
        self._keep_secrets(people, [role for role, _ in cast])
        ties, facts = self._ties(people), self.knowledge(len(people))
        people = [
            replace(each, ties=tuple(own), knows=fact)
            for each, own, fact in zip(people, ties, facts, strict=True)
        ]
        self._gossip += self._idle_talk(people)
        return replace(
            town, people=tuple(people), shops=tuple(shops), jobs=tuple(jobs), gossip=tuple(self._gossip)
        )

    def _jobs(self, broker: Broker) -> list[Job]:
        rank, draws = self.casting.rank, self.casting.draws("goals")
        sites = draws.shuffled(self.sites)
        if self._is_start:
            sites.sort(
                key=lambda spot: (self._country.inside(spot).level, distance(spot.place, self._spot.place))
            )
        wanted = max(_SITE_JOBS[rank], _AT_THE_START * self._is_start)
        errands = 1 if rank > 1 or len(sites) < wanted or draws.chance(40) else 0
        return broker.board(
            [*sites[:wanted], *self.neighbours[:errands]], [*sites[wanted:], *self.neighbours[errands:]]
        )

    def _with_trouble(self, town: Town, people: list[Person]) -> Town:
        if (trouble := self.casting.trouble) is None:
            return town
        names = {str(role): f"<@{person.person_id}>" for role, person in self.casting.core.items()}

        def told(text: str) -> str:
            return self.casting.of_trouble(text, names | {"town": f"<@{town.site_id}>"})

        for role, part in trouble.parts.items():
            people[CORE.index(role)] = replace(people[CORE.index(role)], secret=told(part))
        self._gossip.append(Gossip(told(trouble.true_talk), True, "See the trouble."))
        self._gossip.append(Gossip(told(trouble.false_talk.says), False, told(trouble.false_talk.truth)))
        return replace(
            town, trouble=told(trouble.line), truth=told(trouble.truth), if_left=told(trouble.if_left)
        )

    def _keep_secrets(self, people: list[Person], roles: Sequence[schema.Role]) -> None:
        hints = 0
        for number, (person, role) in enumerate(zip(people, roles, strict=True)):
            if not person.secret and (row := self.casting.secret(number, role)):
                words, who = self.casting.wording(f"secret {number}"), f"<@{person.person_id}>"
                people[number] = replace(
                    person, secret=(secret := filled(words.sentences(row.secret), {"who": who}))
                )
                if (hints := hints + 1) <= _HINTS:
                    self._gossip.append(
                        Gossip(filled(words.sentences(row.hint), {"who": who}), True, f"{who}: {secret}")
                    )

    def _ties(self, people: Sequence[Person]) -> list[list[Tie]]:
        """A chain through everyone, with every third link left out, and some ties to other settlements."""
        casting, draws, talk = self.casting, self.casting.draws("ties"), schema.talk()
        ties, order = [list[Tie]() for _ in people], draws.shuffled(range(len(people)))
        rows = draws.shuffled(talk.ties)
        for link in range(len(order) - 1):
            if link % 3 != 2 or link == len(order) - 2:
                row, pair = rows[link % len(rows)], order[link : link + 2]
                words = casting.wording(f"tie {link}", row.vars)
                for (one, other), text in (pair, row.one), (pair[::-1], row.back):
                    them = people[other].person_id
                    ties[one].append(
                        Tie(row.kind, them, filled(words.sentences(text), {"other": f"<@{them}>"}))
                    )
        for number, row in enumerate(draws.shuffled(talk.far_ties)[: casting.rank * bool(self.neighbours)]):
            other_town = self.neighbours[number % len(self.neighbours)].site_id
            them = self._leaders[other_town][draws.pick(CORE)].person_id
            text = casting.wording(f"far tie {number}", row.vars).sentences(row.one)
            ties[order[-1 - 2 * number]].append(
                Tie(row.kind, them, filled(text, {"other": f"<@{them}>", "site": f"<@{other_town}>"}))
            )
        return ties

    def _facts(self) -> Iterator[_Fact]:
        for spot in self.sites:
            inside, where = self._country.inside(spot), _where(spot)
            if foe := worst_foe(inside):
                yield "foe", where | {"foe": as_told_of(inside, foe[1])}
            if prizes := [
                each
                for room in inside.rooms
                if not room.deep
                for each in room.treasures
                if _stands_alone(each.name)
            ]:
                name = max(prizes, key=lambda prize: prize.gp).name
                yield "prize", where | {"prize": _in_a_sentence(name)}
            for door in inside.doors[1:]:
                if not door.to_room:
                    yield "back way", where | {"side": door.side}
            if lock := next((door for door in inside.doors if door.key), None):
                yield "key", where | {"key": lock.key}
            yield "way", where
        for spot in self.neighbours:
            for person in self._leaders[spot.site_id].values():
                yield "neighbour", _where(spot) | {"who": f"<@{person.person_id}>", "role": person.role}

    def knowledge(self, people: int) -> list[str]:
        """The most useful facts are dealt first. Where there is no other place in reach, there are none."""
        draws, words = self.casting.draws("knowledge"), self.casting.wording("knowledge")
        facts = sorted(draws.shuffled([*self._facts()]), key=lambda fact: fact[0] in ("way", "neighbour"))
        dealt = draws.shuffled((facts * people)[:people])
        lines = [
            filled(words.sentences(self.casting.fresh(schema.talk().knowledge[topic], draws)), names)
            for topic, names in dealt
        ]
        return lines or [""] * people

    def _idle_talk(self, people: Sequence[Person]) -> Iterator[Gossip]:
        """Sightings, of which one is of the wrong creature; and then slanders, to fill up a die."""
        casting, talk = self.casting, schema.talk()
        draws, words = casting.draws("talk"), casting.wording("talk")
        insides = [(spot, self._country.inside(spot)) for spot in self.sites]
        foes = [(spot, as_told_of(inside, foe[1])) for spot, inside in insides if (foe := worst_foe(inside))]
        for number, (spot, there) in enumerate(draws.shuffled(foes)[:_SIGHTINGS]):
            seen = (number and self._mistaken_for(spot, draws)) or there
            says = filled(words.sentences(casting.fresh(talk.sightings, draws)), _where(spot) | {"foe": seen})
            yield Gossip(says, seen == there, f"What is really at <@{spot.site_id}>: {there}.")
        for row, person in zip(draws.shuffled(talk.slanders), draws.shuffled(people)[:6], strict=False):
            who = {"who": f"<@{person.person_id}>"}
            yield Gossip(
                filled(words.sentences(row.says), who), False, filled(words.sentences(row.truth), who), True
            )

    def _mistaken_for(self, spot: Spot, draws: Draws) -> str | None:
        there = self._country.inside(spot).creatures
        others = [
            each
            for name, each in self._country.cast.items()
            if name not in there
            and 1 <= each.cr <= 6
            and each.sort != "people"
            and "swim" not in each.speed
            and not each.disguised
        ]
        return draws.pick(others).seen(1) if others else None


def _where(spot: Spot) -> dict[str, str]:
    return {"site": f"<@{spot.site_id}>", "way": f"<~{spot.site_id}>"}


def _stands_alone(name: str) -> bool:
    """Whether a treasure's name means anything to someone who has not read its room."""
    return name.startswith(("A ", "An ")) or name in [each.name for each in common().heirlooms]


def _in_a_sentence(name: str) -> str:
    """A treasure's own name keeps its capitals."""
    first, second, *_ = [*name.split(), ""]
    return name if second.istitle() and first not in ("A", "An", "The") else name[:1].lower() + name[1:]
