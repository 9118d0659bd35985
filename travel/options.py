"""How a command's record describes its options, so that the shell and `help()` need not say it again."""

from typing import Annotated, Any, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import fields


def option(summary: str, **form: Any) -> Meta:
    """`form` may give the option's `kind` ("place", or the table whose row it names), its `choices` or what
    it `suggests`, the `word` that stands for its value, and its `flag` if that is not its name."""
    return Meta(description=summary, extra=form)


def also_under(*keys: str, labelled: bool = False) -> Meta:
    """Other keys under which a file may give a field. `labelled` puts the key before each of its values."""
    return Meta(extra={"also_under": keys, "labelled": labelled})


class Option(NamedTuple):
    name: str
    annotation: Any
    default: Any
    summary: str
    form: dict[str, Any]


def options_of(record: type[Struct]) -> list[Option]:
    """The fields that a user gives."""
    kinds = get_type_hints(record)
    return [
        Option(
            field.name,
            kinds[field.name],
            None if field.default is NODEFAULT else field.default,
            meta.description,
            meta.extra,
        )
        for field in fields(record)
        if get_origin(field.type) is Annotated
        for meta in get_args(field.type)[1:]
        if meta.description
    ]
