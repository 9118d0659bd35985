"""A party's knowledge of a plane, kept as facts, so that a day reads only the hexes that it passes."""

from typing import Any

from travel.knowledge import Knowledge, Lesson
from worldgen.campaign.facts import Facts, Topic


class KeptKnowledge:
    """`known` is the engine's own record, over the save. Call `settle` after anything has been learned."""

    def __init__(self, facts: Facts, party: str, plane: str) -> None:
        self._facts = facts
        self._whose = f"{plane}/{party}"
        self._astray = facts.find("astray", self._whose, list[Lesson]) or []
        topics: dict[str, Any] = {
            "hexes": Topic(facts, f"known hexes/{self._whose}", int, int),
            "sites": Topic(facts, f"known sites/{self._whose}", str, int),
            "rumours": Topic(facts, f"heard rumours/{self._whose}", str, int),
            "rumoured": Topic(facts, f"rumoured sites/{self._whose}", str, str),
        }
        self.known = Knowledge(**topics, astray=self._astray.copy())

    def settle(self) -> None:
        if self.known.astray != self._astray:
            self._astray = self.known.astray.copy()
            self._facts.set("astray", self._whose, self._astray or None)

    def absorb(self, other: "KeptKnowledge") -> None:
        self.known.absorb(other.known.copy())
        self.settle()

    def clear(self) -> None:
        known = self.known
        topics: list[dict[Any, Any]] = [known.hexes, known.sites, known.rumours, known.rumoured]
        for topic in topics:
            for key in list(topic):
                del topic[key]
        known.astray = []
        self.settle()

    def forget(self, site_id: str) -> None:
        self.known.sites.pop(site_id, None)
        self.known.astray = [
            Lesson(
                lesson.drift, lesson.hexes, {key: at for key, at in lesson.sites.items() if key != site_id}
            )
            for lesson in self.known.astray
        ]
        self.settle()
