"""A page as HTML for a notebook. It takes its colours from the notebook, so it suits light and dark."""

from html import escape

from worldgen.display.page import Block, Facts, Heading, Lines, Page, Table

_QUIET = "opacity:.65"
_RULE = "padding-left:.7em;border-left:3px solid"
_TONES = {
    "plain": "",
    "aloud": f"{_RULE} #3a8fb7;font-family:Georgia,serif;font-size:1.08em",
    "secret": f"{_RULE} #a560a8",
    "warning": f"{_RULE} #d9902b;font-weight:600",
    "quiet": _QUIET,
}


def as_html(page: Page) -> str:
    return _tag("div", "".join(map(_draw, page)), "max-width:54em;line-height:1.45")


def _tag(name: str, inside: str, style: str = "") -> str:
    return f'<{name} style="{style}">{inside}</{name}>' if style else f"<{name}>{inside}</{name}>"


def _text(text: str) -> str:
    # A notebook reads $...$ as mathematics unless the signs are in elements of their own.
    return escape(text).replace("$", "<span>$</span>").replace("\n", "<br>")


def _draw(block: Block) -> str:
    match block:
        case Heading(title, aside):
            beside = _tag("span", _text(aside), f"font-weight:400;margin-left:.6em;{_QUIET}")
            return _tag("div", _text(title) + beside, "font-size:1.15em;font-weight:700;margin:.8em 0 .3em")
        case Facts():
            left = "text-align:left;vertical-align:top"
            return _table(
                [
                    _tag("td", _text(label), f"{left};{_QUIET}") + _tag("td", _text(value), left)
                    for label, value in block.given()
                ]
            )
        case Table():
            columns = []
            for header, numeric, cells in block.columns():
                side = f"text-align:{'right' if numeric else 'left'}"
                columns.append(
                    [_tag("th", _text(header), side), *(_tag("td", _text(c), side) for c in cells)]
                )
            return _table(["".join(row) for row in zip(*columns, strict=True)])
        case Lines(lines, tone, label):
            caption = _tag("div", _text(label), f"font:.75em sans-serif;{_QUIET}") if label.strip() else ""
            inside = "".join(_tag("div", _text(line)) for line in lines)
            return _tag("div", caption + inside, f"margin:.4em 0;{_TONES[tone]}") if lines else ""


def _table(rows: list[str]) -> str:
    return _tag("table", "".join(_tag("tr", row) for row in rows), "margin:.4em 0") if rows else ""
