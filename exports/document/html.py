"""A page as HTML. All text is escaped, by the writer of blocks or by a template."""

from base64 import b64encode
from collections.abc import Iterable, Mapping
from html import escape

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from exports.document.model import (
    Aside,
    Block,
    Facts,
    Group,
    Heading,
    Items,
    Line,
    Lines,
    Link,
    Locator,
    Paragraph,
    Strong,
    Swatch,
    Table,
)
from exports.style.palette import TONES

_TEMPLATES = Environment(
    loader=PackageLoader("exports", ""), autoescape=True, undefined=StrictUndefined, auto_reload=False
)

_QUIET, _PASSAGE, _LEFT = (
    "opacity:.65",
    "margin:.4em 0",
    "text-align:left;vertical-align:top;white-space:pre-line",
)
_RULED = f"{_PASSAGE};white-space:pre-line;padding-left:.7em;border-left:3px solid"
# A notebook drops style sheets. These take their other colours from it, so they suit light and dark.
_INLINE = {
    "page": "max-width:54em;line-height:1.45",
    "heading": "font-size:1.15em;font-weight:700;margin:.8em 0 .3em",
    "aside": f"font-weight:400;margin-left:.4em;{_QUIET}",
    "table": _PASSAGE,
    "label": f"{_LEFT};{_QUIET}",
    "cell": _LEFT,
    "number": "text-align:right",
    "caption": f"font:.75em sans-serif;{_QUIET}",
    "plain": f"{_PASSAGE};white-space:pre-line",
    "aloud": f"{_RULED} {TONES['aloud']};font-family:Georgia,serif;font-size:1.08em",
    "secret": f"{_RULED} {TONES['secret']}",
    "warning": f"{_RULED} {TONES['warning']};font-weight:600",
    "quiet": f"{_PASSAGE};{_QUIET}",
}


def render(template: str, /, **values: object) -> Markup:
    """`template` is a path below this package's top."""
    return Markup(_TEMPLATES.get_template(template).render(values))


def as_html(blocks: Iterable[Block], locate: Locator = "#{}".format, style: Mapping[str, str] = {}) -> Markup:
    """`style` is empty on a page that has a style sheet."""
    return Markup(_Writer(locate, style).blocks(blocks))


class _Writer:
    """A template would take four times as long, and a large map's key has a million spans."""

    def __init__(self, locate: Locator, style: Mapping[str, str]) -> None:
        self._locate, self._styles = locate, {part: f' style="{escape(css)}"' for part, css in style.items()}

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join([self._block(block) for block in blocks])

    def _tag(self, name: str, part: str, inner: str, more: str = "") -> str:
        return f"<{name}{more}{self._styles.get(part, '')}>{inner}</{name}>"

    def _block(self, block: Block) -> str:
        tag = self._tag
        match block:
            case Paragraph(line, anchor):
                return f"<p{_id(anchor)}>{self._line(line)}</p>"
            case Group("folded", [Paragraph(caption), *rest]):
                return f"<details><summary>{self._line(caption)}</summary>{self.blocks(rest)}</details>"
            case Group(style, blocks):
                return tag("div", style, self.blocks(blocks), f' class="{escape(style)}"')
            case Heading(level, text, anchor, aside):
                beside = aside and " " + tag("span", "aside", escape(aside))
                return tag(f"h{level}", "heading", escape(text) + beside, _id(anchor))
            case Items(lines):
                return f"<ul>{''.join([f'<li>{self._line(line)}</li>' for line in lines])}</ul>"
            case Table(headers, rows, numeric) if headers:
                sides = ["number" if place in numeric else "cell" for place in range(len(headers))]
                head = self._row("th", sides, map(escape, headers))
                body = "".join([self._row("td", sides, map(self._line, row)) + "\n" for row in rows])
                return tag("table", "table", f"<thead>{head}</thead><tbody>\n{body}</tbody>")
            case Facts(pairs) if pairs:
                facts = [self._row("td", ("label", "cell"), map(escape, pair)) for pair in pairs]
                return tag("table", "table", "".join(facts))
            case Lines(texts, tone, label) if texts:
                said = "".join([f"<div>{escape(text)}</div>" for text in texts])
                named = tag("div", "caption", escape(label)) if label.strip() else ""
                return tag("div", tone, named + said, f' class="{escape(tone)}"')
        return ""

    def _row(self, name: str, parts: Iterable[str], cells: Iterable[str]) -> str:
        return f"<tr>{''.join([self._tag(name, *cell) for cell in zip(parts, cells, strict=False)])}</tr>"

    def _line(self, line: Line) -> str:
        return "".join([escape(span) if isinstance(span, str) else self._span(span) for span in line])

    def _span(self, span: Strong | Aside | Link | Swatch) -> str:
        text = escape(span.text)
        match span:
            case Strong():
                return f"<b>{text}</b>"
            case Aside():
                return f"<i>{text}</i>"
            case Link():
                return f'<a href="{escape(self._locate(span.target))}">{text}</a>'
            case Swatch():
                return f'<span class="swatch" style="--colour:{escape(span.colour)}">{text}</span>'


def _id(anchor: str) -> str:
    return anchor and f' id="{escape(anchor)}"'


def for_notebook(blocks: list[Block]) -> str:
    # A notebook reads $...$ as mathematics unless the signs are in elements of their own.
    return str(as_html([Group("page", blocks)], style=_INLINE)).replace("$", "<span>$</span>")


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def image(alt: str, media_type: str, content: bytes) -> str:
    return str(render("document/templates/image.html", alt=alt, url=data_url(media_type, content)))
