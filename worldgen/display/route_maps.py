"""A route that can draw itself on the map."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from msgspec.structs import astuple

from worldgen.base.errors import WorldgenError, user_errors
from worldgen.grid.addresses import parse_address
from worldgen.views.results import Route

if TYPE_CHECKING:
    from exports.picture.drawing import MapPicture
    from exports.view import View

_SMALL_BOX, _LARGEST_HEX_PIXELS, _MARGIN = (760, 560), 72, 2


class MappedRoute(Route, frozen=True, dict=True):
    """It keeps the way to its map beside its fields, so that neither JSON nor a comparison sees that."""

    @classmethod
    def of(cls, route: Route, view: Callable[[], View]) -> MappedRoute:
        mapped = cls(*astuple(route))
        vars(mapped)["view"] = view
        return mapped

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, astuple(self)

    @user_errors()
    def map(self, **options: Any) -> MapPicture:
        """A small map of the land round the way, with a flag at its start and its goal outlined."""
        import polars as pl

        from exports.picture import draw, framing

        way = pl.DataFrame([parse_address(each) for each in self.addresses], ["col", "row"], orient="row")
        # A trail's flag stands at its end, so this one runs backwards.
        trail = way.reverse().with_columns(party=pl.lit(""), track=pl.lit("planned"), leg=0, camp=False)
        view = replace(vars(self)["view"](), trail=trail)
        area = framing.with_surroundings(framing.bounds(way), _MARGIN)
        area = framing.overlap(area, framing.whole_area(view))
        pixels = min(_LARGEST_HEX_PIXELS, framing.pixels_to_fit(area, *_SMALL_BOX))
        usual: dict[str, Any] = {"area": area, "hex_pixels": pixels, "highlight": way.tail(1), "bare": True}
        return draw(view, **usual | options)

    def _repr_html_(self) -> str | None:
        from exports.document import html

        try:
            picture = self.map()
        except WorldgenError:
            # The campaign has been closed since.
            return super()._repr_html_()
        return f"{super()._repr_html_()}{html.image('The route on the map', 'image/webp', picture.webp())}"
