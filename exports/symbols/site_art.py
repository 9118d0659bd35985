"""A drawing for each kind of site, on a square from 0,0 (top left) to 20,20.

A drawing is shapes parted by semicolons, back to front. A shape is a paint and then its points:

    wall 2,3 8,3 5,9     an outlined polygon       ~wall ...    the same with no outline
    line 2,3 8,3         an inked line             -wall ...    a thick line of paint
    2,3 ^5,0 8,3         a curve bent towards ^    2,3:8,9      a rectangle
    5,5,2                a circle                  5,5,4,2      an oval

A wild site is drawn pale on its badge, whose colour then shows as the outlines, the lines and `dark`.
"""


def _house(left: float, foot: float, width: float, roof: str = "roof") -> str:
    """A gable end with a door, and a side wall under a sloping roof."""
    gable, right, eaves, ridge = left + width * 0.46, left + width, foot - width * 0.36, foot - width * 0.72
    apex = (left + gable) / 2
    return (
        f"shade {gable},{eaves}:{right},{foot};"
        f"wall {left},{foot} {left},{eaves} {apex},{ridge} {gable},{eaves} {gable},{foot};"
        f"{roof} {apex},{ridge} {right - width * 0.18},{ridge} {right + 0.3},{eaves} {gable},{eaves};"
        f"~dark {apex - width * 0.07},{foot - width * 0.25}:{apex + width * 0.07},{foot};"
    )


def _tower(middle: float, foot: float, top: float, half: float, roof: str = "roof") -> str:
    return (
        f"wall {middle - half},{top}:{middle + half},{foot};"
        f"~shade {middle + half * 0.3},{top + 0.3}:{middle + half - 0.3},{foot - 0.3};"
        f"{roof} {middle - half - 0.6},{top} {middle},{top - half * 2.5} {middle + half + 0.6},{top};"
        f"~dark {middle - 0.45},{top + 1.2}:{middle + 0.35},{top + 2.8};"
    )


def _battlements(left: float, right: float, top: float, foot: float, merlons: int) -> str:
    step = (right - left) / (2 * merlons - 1)
    teeth = (
        f"{left + (n + end) * step},{top + n % 2 * 1.4}" for n in range(2 * merlons - 1) for end in (0, 1)
    )
    return f"wall {left},{foot} {' '.join(teeth)} {right},{foot};"


def _spark(x: float, y: float, reach: float, paint: str = "gold") -> str:
    waist = reach * 0.3
    return (
        f"{paint} {x},{y - reach} {x + waist},{y - waist} {x + reach},{y} {x + waist},{y + waist} "
        f"{x},{y + reach} {x - waist},{y + waist} {x - reach},{y} {x - waist},{y - waist};"
    )


SITE_ART = {
    "Abandoned Mine": "-wall 3,18 15,5; -wall 17,18 5,5; wall 10,2.5 ^17,3 19,11 ^15,6 10,2.5;"
    "wall 10,2.5 ^3,3 1,11 ^5,6 10,2.5",
    "Ancient Observatory": "gold 10,8 16.5,1.5 18.7,4 12,10; wall 3.5,12 ^3.5,5 10,5 ^16.5,5 16.5,12;"
    "wall 3,12:17,18; ~dark 8.6,14:11.4,18; line 10,5 ^12.6,7 12.6,12",
    "Ancient Temple": "wall 3,8:5.6,16; wall 8.7,8:11.3,16; wall 14.4,8:17,16;"
    "wall 1.5,8 10,2.5 18.5,8; wall 1.5,16:18.5,18; ~dark 10,6,1.1",
    "Bandit Hideout": "-wall 10,7 10,1.5; wall 10,0.8 16.5,2.8 10,5; wall 1,18 ^7,13 10,6 ^13,13 19,18;"
    "dark 7.5,18 10,11 12.5,18",
    "Broken Landscape": "wall 1,10 8,6 6.5,10 9.5,12.5 7,18 1,18;"
    "wall 12,4 19,8 19,18 11,18 13.5,12.5 10.5,9;"
    "line 1,14 4.5,13; line 15.5,12 19,13.5; wall 7,2 9.5,1.5 8.8,4",
    "Castle / Keep": _battlements(6, 14, 2, 18, 3)
    + _battlements(0.6, 5.4, 7, 18, 2)
    + _battlements(14.6, 19.4, 7, 18, 2)
    + "~dark 8,18.2 8,14 ^10,10.5 12,14 12,18.2; ~dark 9.2,6:10.8,9",
    "Cave / Cavern": "wall 1,17 3,9 7,4.5 12,3.5 16.5,8 19,17; dark 6,17 ^6,8.5 10,8.5 ^14,8.5 14,17",
    "City / Megalopolis": _tower(6.6, 14, 7.5, 1.3, "slate")
    + _tower(13.6, 14, 6.8, 1.3, "slate")
    + _tower(10, 14, 5, 1.7)
    + _house(3.6, 13.6, 6)
    + _house(10.6, 13.8, 6)
    + _battlements(3, 17, 12.8, 18, 6)
    + _tower(2.6, 18.2, 11.5, 1.5)
    + _tower(17.4, 18.2, 11.5, 1.5)
    + "dark 8.7,18 8.7,16.2 ^10,14.2 11.3,16.2 11.3,18",
    "Cottage": "wall 12.5,3.5:15,9; wall 4,11:16,17.5; wall 2,11.5 ^4,5.5 7,5.5 13,5.5 ^16,5.5 18,11.5;"
    "~dark 6,13:8.6,17.5; ~dark 11.4,13:13.8,15.2",
    "Dragon's Lair": "wall 9,13 ^9,5 13,1.5 ^15,5 19.3,6 ^16.5,7 17,10 ^14,9.5 13.5,13;"
    "wall 1,7 4,4 4.5,1.8 6.2,4 ^9,6 7.5,10.5 ^12,11 14.5,14.5 ^17,16 19,13 ^19,19 12,18 ^2,18.5 4.6,10.5 "
    "^5.6,7.5 4,7.8 1.6,8.6; ~dark 4.6,5.7,0.7; line 13,1.5 11.6,11.5",
    "Druid Cult": "-wall 4.3,5.6 1,5.6; -wall 5.4,6.6 6.6,2.4; -wall 7.5,8 ^3,6 3,1.5; -wall 15.7,5.6 19,5.6;"
    "-wall 14.6,6.6 13.4,2.4; -wall 12.5,8 ^17,6 17,1.5; wall 4.5,18.5 ^5,8 10,4.5 ^15,8 15.5,18.5;"
    "dark 10,10.6,1.9,2.5",
    "Dryad Tree": "wall 6,18.5 ^9,16 8.4,10 11.6,10 ^11,16 14,18.5;"
    "wall 4.5,12 ^0,10.5 3,6.5 ^2.5,2 7,3 ^10,-0.5 13,3 ^17.5,2 17,6.5 ^20,10.5 15.5,12 ^10,13.5 4.5,12;"
    "~dark 10,10.4 ^5.4,7 7.8,5.5 ^9.2,5 10,6.5 ^10.8,5 12.2,5.5 ^14.6,7 10,10.4",
    "Fairy Glade": "wall 6.3,18 7,11 10,11 10.7,18; wall 1.5,12 ^2.5,4.5 8.5,4.5 ^14.5,4.5 15.5,12;"
    "~dark 6,9,1.4; ~dark 10.6,8,1.4;" + _spark(16.3, 4, 3.2),
    "Fountain": "-wall 10,12 10,3; -wall 10,6 ^6,-0.5 3.5,9; -wall 10,6 ^14,-0.5 16.5,9;"
    "wall 8,15:12,17; wall 2,11.5 18,11.5 ^17,15.5 10,15.5 ^3,15.5 2,11.5; wall 5.5,17:14.5,18.6",
    "Giant Bones": "-wall 5,16 ^1.5,8 6.5,4; -wall 10,16 ^6.5,8.5 11.5,5.5; -wall 14.5,16 ^12,10.5 16,8;"
    "wall 3,15 17,15 ^19.8,13.5 19,16.2 ^19.8,19 17,17.4 3,17.4 ^0.2,19 1,16.2 ^0.2,13.5 3,15",
    "Gnome Workshops": "wall 8.3,1.5 11.7,1.5 12.2,4.4 14.8,2.8 17.2,5.2 "
    "15.6,7.8 18.5,8.3 18.5,11.7 15.6,12.2 "
    "17.2,14.8 14.8,17.2 12.2,15.6 11.7,18.5 8.3,18.5 7.8,15.6 5.2,17.2 2.8,14.8 4.4,12.2 1.5,11.7 1.5,8.3 "
    "4.4,7.8 2.8,5.2 5.2,2.8 7.8,4.4; ~dark 10,10,2.8",
    "Goblin Tunnels": "wall 5.5,8 0.6,5 ^1.5,11.5 5.5,12.5; wall 14.5,8 19.4,5 ^18.5,11.5 14.5,12.5;"
    "wall 4.5,10 ^4.5,4 10,4 ^15.5,4 15.5,10 ^15,16.5 10,17.5 ^5,16.5 4.5,10; ~dark 6,8 9.2,9.6 7,10.8;"
    "~dark 14,8 10.8,9.6 13,10.8; line 7,13 ^10,15.4 13,13",
    "Graveyard": "wall 2,17.5 2,9.5 ^5.5,4.5 9,9.5 9,17.5; line 4,11 7,11; line 4,13.5 7,13.5;"
    "wall 13,17.5 13,9 10.3,9 10.3,6.4 13,6.4 13,3 15.6,3 15.6,6.4 18.4,6.4 18.4,9 15.6,9 15.6,17.5;"
    "-wall 0.8,18 19.2,18",
    "Monastery": "wall 8,12:19,18; wall 8,8.5 17,8.5 19.4,12.2 8,12.2; wall 2,6.5:8.6,18;"
    "wall 1.2,6.5 5.3,1 9.4,6.5; dark 4,11.5 4,9.4 ^5.3,7.4 6.6,9.4 6.6,11.5; ~dark 10.6,14:12.4,18;"
    "~dark 14.6,14:16.4,18",
    "Necromancer's Tower": "wall 4.5,18.5 7,14 7,8.5 4.5,6 4.5,1.5 7.4,4.4 10,1 "
    "12.6,4.4 15.5,1.5 15.5,6 13,8.5 "
    "13,14 15.5,18.5; ~dark 7.4,6.4 9.6,7.8 7.8,8.8; ~dark 12.6,6.4 10.4,7.8 12.2,8.8;"
    "~dark 8.4,18.6 10,12.5 11.6,18.6",
    "Old Battlefield": "wall 2,2 5,2.6 15,13 13,15 2.6,5; wall 18,2 15,2.6 5,13 7,15 17.4,5;"
    "-wall 14,14 17.6,17.6; -wall 6,14 2.4,17.6; -gold 11.6,16.2 16.2,11.6; -gold 8.4,16.2 3.8,11.6",
    "Orc Fortification": "-wall 10,11 10,1; gold 10,1 16,1 14,3 16,5 10,5;"
    "wall 1,18 1,9 2.8,5.5 4.6,9 4.6,18;"
    "wall 4.6,18 4.6,10 6.4,6.5 8.2,10 8.2,18; wall 11.8,18 11.8,10 13.6,6.5 15.4,10 15.4,18;"
    "wall 15.4,18 15.4,9 17.2,5.5 19,9 19,18; dark 8.2,11:11.8,18; line 1,14 19,14",
    "Ruined Keep / Tower": "wall 3.5,18 4,2.5 6.5,2.5 6.5,4.6 8.6,4.6 9.6,8 12,8.6 12,12 14.4,13 14.6,18;"
    "~dark 6,8:7.6,11; dark 8,18 8,15.4 ^9.4,13.4 10.8,15.4 10.8,18; wall 16,15.8:19,18",
    "Sacred Grove": "-wall 4,14 4,18; -wall 16,14 16,18; -wall 10,11 10,18;"
    "wall 4,11,3,4.4; wall 16,11,3,4.4;"
    "wall 10,7.5,4,6.2;" + _spark(10, 7.5, 3.8, "~dark"),
    "Spawning Ground": "shade 10,15.5,9,3; wall 10,8.5,3.5,5.2; wall 5,12.6,2.8,3.7; wall 15,12.8,2.8,3.6;"
    "line 7.2,6.6 9,8.4 10.6,6.4 12.9,8.2; ~shade 4.6,12.4,0.9; ~shade 15.4,13,0.9",
    "Standing Stones": "wall 3,18 3.8,7 7.8,7 8,18; wall 12,18 12.2,7 16.2,7 17,18;"
    "wall 1.8,3.6 18,3 18.4,7 1.6,7.4",
    "Town": _house(1.5, 13.6, 8)
    + _tower(11.3, 15, 6.6, 1.8, "slate")
    + _house(10.6, 17, 8.4)
    + _house(2.8, 18.2, 8.4),
    "Village": _house(8.6, 13.6, 9.6) + _house(1.8, 17, 10.8),
    "Windmill": "wall 6,18.6 7.8,8 12.2,8 14,18.6; ~dark 9,15.4:11,18.6; wall 10,8 3,1.6 1,4.6 7.4,8;"
    "wall 10,8 16.4,1 19,3.4 12.6,8.6; wall 10,8 17,14.4 19,11.4 12.6,8;"
    "wall 10,8 3.6,15 1,12.6 7.4,7.4;"
    "dark 10,8,0.9",
    "Wizard's Tower": "wall 5.5,18.6 6.8,8.5 11.2,8.5 12.5,18.6; wall 4.4,8.8 ^8,6 9.4,0.8 ^10.4,6 13.6,8.8;"
    "~dark 8.3,10.6:9.7,13; ~dark 8,15.6:10,18.6;" + _spark(16, 4.6, 3.2),
    "Well of Power": "wall 3.5,13 16.5,13 16.5,17 ^10,20 3.5,17; shade 10,13,6.5,2.2;" + _spark(10, 6, 6.4),
}

MARK_ART = {
    "capital": "gold 3,16 1.5,5.5 6.6,10 10,3 13.4,10 18.5,5.5 17,16",
    "rumour": "gold 10,19.4 ^3.4,11.5 3.4,7.4 ^3.8,1 10,1 ^16.2,1 16.6,7.4 ^16.6,11.5 10,19.4;"
    "line 7.6,6 ^7.8,3.7 10,3.7 ^12.4,3.8 12.4,6 ^12.3,7.2 11,8 ^10,8.6 10,10; ~dark 10,12.4,0.9",
    "party": "-wood 5,19 5,1.5;"
    "roof 5.8,2 ^9,0.5 12,2.4 ^15,4 19,3 16,6.6 19,10.4 ^15,11.4 12,9.8 ^9,8 5.8,9.6",
    "fire": "flame 10,19 ^2,18 4,10.5 ^5,12.5 6.5,12 ^5.5,5 11,1 ^11,6 14.5,8.5 ^19.5,17.5 10,19;"
    "~gold 10,18 ^6,16.5 10.4,10 ^14.5,16.5 10,18",
    "blades": "roof 1.5,1.5 5.4,2.4 15,12.4 12.4,15 2.4,5.4; roof 18.5,1.5 14.6,2.4 5,12.4 7.6,15 17.6,5.4;"
    "line 11,16.6 16.6,11; line 9,16.6 3.4,11; line 14,14 18,18; line 6,14 2,18",
    "banner": "line 4.5,19 4.5,1.5; dark 4.5,2 18.5,2 14.5,7 18.5,12 4.5,12; ~wall 9.5,7,2",
    "skull": "wall 6,18.5 6,14.5 ^2,13 2.4,8.5 ^3,1.8 10,1.8 ^17,1.8 17.6,8.5 ^18,13 14,14.5 14,18.5;"
    "~dark 6.9,9.6,2.2; ~dark 13.1,9.6,2.2; line 8.7,15.5 8.7,18.5; line 11.3,15.5 11.3,18.5",
    "plain": "wall 10,1 19,10 10,19 1,10; ~dark 10,6.5 13.5,10 10,13.5 6.5,10",
    "dot": "wall 10,10,7",
    "ringed dot": "wall 10,10,8; ~roof 10,10,4.6",
}
