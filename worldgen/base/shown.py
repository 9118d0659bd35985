"""How the API's objects show themselves: each is laid out once, as a page, for terminal and notebook."""

from functools import singledispatch

from exports.document.model import Page


@singledispatch
def page_of(thing: object) -> Page:
    """`worldgen.display` registers a layout for each kind of thing."""
    raise NotImplementedError(type(thing))


class Shown:
    """Gives `print(thing)` and a notebook cell the page that the command line prints."""

    __slots__ = ()

    def __str__(self) -> str:
        from exports.document.terminal import as_text

        return as_text(page_of(self))

    def _repr_html_(self) -> str | None:
        from exports.document.html import for_notebook

        return for_notebook(page_of(self))
