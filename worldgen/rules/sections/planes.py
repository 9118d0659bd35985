"""The typed form of the table of planes. `tables/_material.toml` explains each field."""

from typing import Any

from msgspec import Struct

from travel.errors import choose


class Plane(Struct, frozen=True, forbid_unknown_fields=True):
    description: str = ""
    wells_lead_to: tuple[str, ...] = ()
    tables: dict[str, Any] = {}
    changes: dict[str, Any] = {}


class PlaneRules(Struct, frozen=True):
    planes: dict[str, Plane]

    def __post_init__(self) -> None:
        for plane in self.planes.values():
            for other in plane.wells_lead_to:
                choose(other, self.planes, "plane")
