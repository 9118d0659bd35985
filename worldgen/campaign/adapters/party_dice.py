"""The keyed dice of one party, in the form that the rules of travel ask for."""

from worldgen.base.dice import Dice

# Six faces of a d100 use 40 of a hash's 64 bits, which leaves the bias too small to measure.
_FACES_A_HASH = 6


class PartyDice:
    """`PartyDice(world.dice, "The Lantern Company")`. An extra die never changes the ones before it."""

    __slots__ = ("_party", "_streams")

    def __init__(self, dice: Dice, party: str) -> None:
        self._party = dice.stream("party", party)
        self._streams: dict[tuple[str, str], Dice] = {}

    def roll(self, day: int, who: str, purpose: str, repeat: int, count: int, sides: int) -> tuple[int, ...]:
        stream = self._streams.get((who, purpose))
        if stream is None:
            stream = self._streams[who, purpose] = self._party.stream(who, purpose)
        subject = (day << 40) + (repeat << 8)
        faces = []
        for die in range(count):
            if die % _FACES_A_HASH == 0:
                bits = stream.bits(subject + die)
            bits, face = divmod(bits, sides)
            faces.append(face + 1)
        return tuple(faces)
