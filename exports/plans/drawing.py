"""The way in: a plan becomes a picture."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from exports.errors import ExportError
from exports.files.writing import write_file
from exports.plans.conversion import to_pdf, to_png
from exports.plans.levels import draw_level
from exports.plans.model import Plan
from exports.plans.sheet import Sheet, lay_out
from exports.plans.svg import Library, finished
from exports.plans.towns.model import TownPlan
from exports.style.palette import PLANS

_WIDTHS = range(16, 8001)


@dataclass(frozen=True, repr=False)
class PlanPicture:
    """The plan of a site. `svg` stands alone, and may also be put straight into a web page."""

    svg: str
    aspect: float
    """Its height over its width."""
    handout: bool = False

    def png(self, width: int = 1200) -> bytes:
        """The plan as the bytes of a PNG file, so many pixels wide."""
        if width not in _WIDTHS:
            raise ExportError(
                f"A plan cannot be {width!r} pixels wide. Choose from {_WIDTHS[0]} to {_WIDTHS[-1]}."
            )
        return to_png(self.svg, int(width), max(1, round(width * self.aspect)))

    def pdf(self) -> bytes:
        """The plan as the bytes of a PDF file of one A4 page."""
        return to_pdf(self.svg, landscape=self.aspect < 1)

    def save(self, path: str | PathLike[str]) -> Path:
        """Write a .svg, .png or .pdf file, and return its path. Only a handout may go to the players."""
        target = Path(path).expanduser()
        formats: dict[str, Callable[[], bytes]] = {
            ".svg": self.svg.encode,
            ".png": self.png,
            ".pdf": self.pdf,
        }
        if target.suffix.lower() not in formats:
            raise ExportError(f"Cannot tell the format of {target.name!r}. End it in {', '.join(formats)}.")
        return write_file(target, formats[target.suffix.lower()](), self.handout)

    def _repr_png_(self) -> bytes:
        # Not the SVG, since a notebook lacks our fonts.
        return self.png()

    def __repr__(self) -> str:
        return "<PlanPicture>"


def draw_plan(plan: Plan | TownPlan, theme: str = "atlas", level: int | None = None) -> PlanPicture:
    """Draw one level, counting from 1, or else all of them on one sheet."""
    paints = paints_of(theme)
    sheet = _town(plan, level) if isinstance(plan, TownPlan) else _site(plan, level)
    return PlanPicture(finished(sheet.svg, paints), sheet.height / sheet.width)


def paints_of(theme: str) -> dict[str, str]:
    if (paints := PLANS.get(str(theme).strip().lower())) is None:
        raise ExportError(f"There is no theme {theme!r}. Choose from {', '.join(PLANS)}.")
    return paints


def _town(plan: TownPlan, level: int | None) -> Sheet:
    # It needs numpy, which the plan of a site does without.
    from exports.plans.towns.sheet import town_sheet

    if level is not None:
        raise ExportError(f"There is no level {level!r}. The plan of a settlement has none.")
    return town_sheet(plan)


def _site(plan: Plan, level: int | None) -> Sheet:
    numbers = range(1, len(plan.levels) + 1)
    if level is not None and (isinstance(level, bool) or level not in numbers):
        choices = ", ".join(f"{number} ({each.name})" for number, each in enumerate(plan.levels, 1))
        remedy = f"Choose from {choices}." if choices else "This plan has none."
        raise ExportError(f"There is no level {level!r}. {remedy}")
    library = Library()
    levels = [draw_level(plan, number, library) for number in numbers if level in (None, number)]
    return lay_out(plan, levels, library)
