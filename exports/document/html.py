"""A page as HTML. Every template escapes whatever it is given, unless that is itself a template's work."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Mapping

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from exports.document import model
from exports.document.model import Block, Group, Locator
from exports.style.palette import TONES

_TEMPLATES = Environment(
    loader=PackageLoader("exports", ""), autoescape=True, undefined=StrictUndefined, auto_reload=False
)
_KINDS = {
    "strong": model.Strong, "aside": model.Aside, "link": model.Link, "paragraph": model.Paragraph,
    "group": model.Group, "heading": model.Heading, "items": model.Items, "table": model.Table,
    "facts": model.Facts, "lines": model.Lines,
}  # fmt: skip


def _is(kind: type) -> Callable[[object], bool]:
    return lambda part: type(part) is kind


_TEMPLATES.tests.update({name: _is(kind) for name, kind in _KINDS.items()})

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
    return render("document/templates/blocks.html", blocks=blocks, locate=locate, style=style)


def for_notebook(blocks: list[Block]) -> str:
    # A notebook reads $...$ as mathematics unless the signs are in elements of their own.
    return str(as_html([Group("page", blocks)], style=_INLINE)).replace("$", "<span>$</span>")


def data_url(media_type: str, content: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"


def image(alt: str, media_type: str, content: bytes) -> str:
    return str(render("document/templates/image.html", alt=alt, url=data_url(media_type, content)))
