"""How an export says no."""


class ExportError(Exception):
    """A file or picture that cannot be made as asked. The message names the cause and the remedy."""
