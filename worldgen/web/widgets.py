"""Buttons and forms, to set among the blocks of a page. Whatever is not already markup is escaped."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import Any, Literal, NamedTuple, TypeAlias

from markupsafe import Markup, escape
from msgspec import json

from exports.atlas.client import page_html
from exports.document.model import Block

Part: TypeAlias = Block | Markup | None
"""None is left out."""
Choices: TypeAlias = Iterable[str] | Mapping[str, str]
"""Values, or labels by value."""
NOW = ""
"""The route of the page that tells what has just happened."""


def tag(element: str, /, *children: object, **attributes: object) -> Markup:
    given = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape("" if value is True else value)}"'
        for name, value in attributes.items()
        if value is not None and value is not False
    )
    inside = "".join(escape(child) for child in children if child is not None)
    return Markup(f"<{element}{given}>{'' if element in ('input', 'img', 'br') else f'{inside}</{element}>'}")


def markup(parts: Iterable[Part]) -> Markup:
    runs = groupby((part for part in parts if part is not None), lambda part: isinstance(part, Markup))
    return Markup("").join(Markup("").join(run) if made else page_html(run) for made, run in runs)  # type: ignore[arg-type]


def link(label: str, route: str, style: str | None = None) -> Markup:
    return tag("a", label, href=f"#{route}", class_=style)


def button(
    label: str,
    command: str,
    options: Mapping[str, Any] = {},
    *,
    then: str | None = None,
    also: str | None = None,
    main: bool = False,
    off: bool = False,
    ticked: bool | None = None,
    hint: str | None = None,
) -> Markup:
    """It sends a command, with the fields of its form. `then` is the page to turn to if that succeeds, and
    `also` names the fields of the standing orders that go with it."""
    order = json.encode({"command": command, **options}).decode()
    looks = {"class_": "main" if main else None, "disabled": off, "title": hint}
    tick = {} if ticked is None else {"role": "checkbox", "aria_checked": str(ticked).lower()}
    return tag("button", label, data_order=order, data_then=then, data_also=also, **looks, **tick)


def row(*things: object, style: str = "row") -> Markup | None:
    return tag("div", *things, class_=style) if any(things) else None


def fold(title: str, *parts: Part, open: bool = False) -> Markup:
    return tag("details", tag("summary", title), markup(parts), id=f"fold {title}", open=open)


class Field(NamedTuple):
    """One that is left blank is not sent. Two of one path are sent as one text."""

    label: str
    path: str | tuple[str, ...]
    kind: Literal["text", "prose", "number", "list", "check", "file"] = "text"
    value: object = None
    choices: Choices | None = None
    edits: bool = False
    """It shows how things stand, and is sent only if changed."""
    more: Mapping[str, object] = {}
    """Attributes of the element."""

    def control(self, form: str) -> Markup:
        path = [self.path] if isinstance(self.path, str) else list(self.path)
        shared: dict[str, Any] = {
            "id": " ".join([form, *path, self.label]),
            "data_path": json.encode(path).decode(),
            "data_kind": self.kind,
            "data_edits": self.edits,
            **self.more,
        }
        if self.choices is not None:
            named = (
                self.choices if isinstance(self.choices, Mapping) else {each: each for each in self.choices}
            )
            options = (
                tag("option", label, value=value, selected=value == str(self.value))
                for value, label in named.items()
            )
            return tag("select", *options, **shared)
        if self.kind == "prose":
            return tag("textarea", self.value, rows=3, **shared)
        if self.kind == "check":
            return tag("input", type="checkbox", checked=bool(self.value), **shared)
        kind = "text" if self.kind == "list" else self.kind
        return tag("input", type=kind, value=self.value, autocomplete="off", **shared)

    def labelled(self, form: str) -> Markup:
        return tag("label", tag("span", self.label), self.control(form), class_=self.kind)


def number(label: str, path: str | tuple[str, ...], value: object = None, edits: bool = False) -> Field:
    return Field(label, path, "number", value, edits=edits)


def choice(label: str, path: str | tuple[str, ...], choices: Iterable[str], blank: str) -> Field:
    """`blank` says what comes of choosing none."""
    return Field(label, path, choices={"": blank} | {each: each for each in choices})


def form(name: str, *things: Field | Markup | None, style: str | None = None) -> Markup:
    """`name` tells its fields from any others, so that what is typed stays when the page is renewed."""
    made = (each.labelled(name) if isinstance(each, Field) else each for each in things)
    return tag("form", *made, id=name, class_=style)


def dice(roll: int, text: str, count: int, sides: int, faces: Sequence[int] = ()) -> Markup:
    """A box for each die of a roll."""
    limits = {"min": 1, "max": sides, "placeholder": f"d{sides}", "inputmode": "numeric", "aria_label": text}
    shown: list[int | None] = [*faces] or [None] * count
    boxes = (
        Field("", ("faces", str(roll), str(die)), "number", face, more=limits).control(f"dice {text}")
        for die, face in enumerate(shown)
    )
    return tag("div", tag("span", text), *boxes, class_="dice")
