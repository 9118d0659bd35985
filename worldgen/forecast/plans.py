"""Journey plans as users give them: a file, a dict or the record itself; one, or several to compare."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

from travel.errors import fold
from travel.journey.plan import Plan
from worldgen.base import limits
from worldgen.base.arguments import record_of, several

PlanSource: TypeAlias = Plan | str | PathLike[str] | Mapping[str, Any] | None
Plans: TypeAlias = PlanSource | Sequence[PlanSource]
CHOSEN = "automatic"


def _read(source: object) -> Plan:
    return Plan() if source is None else record_of(source, Plan, "plan file")


def _is_by_label(given: Mapping[str, Any]) -> bool:
    """With a single key it would compare nothing, and is far likelier to be a plan with a misspelling."""
    keys = {fold(key) for key in Plan.__struct_fields__}
    return len(given) > 1 and not any(fold(str(key)) in keys for key in given)


def labelled_plans(given: Plans) -> dict[str, Plan]:
    """A list is labelled by file name. A dict is one plan, or several by their labels."""
    if isinstance(given, Mapping) and _is_by_label(given):
        return {limits.text(label, "A plan's label"): _read(source) for label, source in given.items()}
    sources = several(given)
    plans: dict[str, Plan] = {}
    for number, source in enumerate(sources or [None], 1):
        named = isinstance(source, str | PathLike)
        label = Path(str(source)).stem if named else CHOSEN if source is None else f"plan {number}"
        plans[f"{label} ({number})" if label in plans else label] = _read(source)
    return plans
