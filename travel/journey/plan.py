"""A plan: what the players have decided before they set out. The chooser decides whatever it leaves open.

Wherever a plan asks who, a role will do in place of a name, so that one plan can suit any party.
"""

from typing import Annotated, Literal

from msgspec import Meta

from travel.rules.daily import Row
from travel.rules.journey import Ability, Dc, Effect, Role
from travel.sheets import Name


class RolePlan(Row, frozen=True):
    who: str | tuple[str, ...] | None = None
    """One name; or two who share the role, of whom the first uses its ability; or none: vacant."""
    secondary: bool = False
    """Marks the lesser of one traveller's two roles."""
    test: Name | None = None
    """One of the role's three tests, or the name of the GM's own, given with `ability` and `skill`."""
    ability: Ability | None = None
    skill: str | None = None


class PreparationPlan(Row, frozen=True):
    name: Name
    who: str | None = None
    approach: str | None = None
    ability: Ability | None = None
    skill: str | None = None
    dc: Dc | None = None
    earned: bool = False
    """An earlier deed counts as this preparation, so it succeeds with no roll."""
    kind: str | dict[str, str] | None = None
    """The kind of rally, or of mount: one for all, or one for each member."""
    price: Annotated[int, Meta(ge=0, le=1000)] = 0
    """The supplies that the GM asks in exchange, paid on a success."""
    helps: str | None = None
    ally: Name | None = None
    role: Role | None = None
    refuses: bool = False
    success: Effect | None = None
    """With `ability` and `skill`, this makes a preparation of the GM's own."""
    failure: Effect | None = None


class Plan(Row, frozen=True):
    """Roles, preparations and rests, as in a plan file. `Plan()` leaves all to the chooser."""

    roles: dict[Role, str | tuple[str, ...] | RolePlan] = {}
    preparations: Annotated[tuple[PreparationPlan, ...], Meta(max_length=200)] = ()
    others_prepare: bool = True
    """Whether the chooser finds a preparation for each member who is given none."""
    impossible: tuple[str, ...] = ()
    """Preparations that the GM rules out here."""
    rest: Literal["long", "short", "none"] = "long"
    short_rest_after: int | tuple[int, ...] = ()
    """The encounter after which the party takes its Short Rest on the road."""
    difficulty: Dc | None = None
    """The GM's own Journey Difficulty, before preparations."""
    decay: Dc | None = None
    """The route's average Decay. Left out, it follows from the danger of the land."""
    haven: bool | None = None
    """Whether the party starts from its own Haven. Left out, the party file says where that is."""
    idle: tuple[str, ...] = ()
    """Those for whom the chooser is to find no preparation."""
