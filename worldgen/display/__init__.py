"""How the API's objects show themselves: each is laid out once, as a page, for terminal and notebook."""


class Shown:
    """Gives `print(thing)` and a notebook cell the page that the command line prints."""

    __slots__ = ()

    def __str__(self) -> str:
        from worldgen.display.layouts import page_of
        from worldgen.display.terminal import as_text

        return as_text(page_of(self))

    def _repr_html_(self) -> str | None:
        from worldgen.display.layouts import page_of
        from worldgen.display.notebook import as_html

        # A notebook prefers HTML, which would hide the map of whatever can draw one.
        if hasattr(self, "_repr_png_"):
            return None
        return as_html(page_of(self))
