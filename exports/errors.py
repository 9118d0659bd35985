"""How an export says no."""


class WorldgenError(Exception):
    """A mistake in what was asked for. The message names the cause and the remedy."""


# Users call `save` on pictures and pages themselves, so these errors must be of the kind that they catch.
class ExportError(WorldgenError):
    """A file or picture that cannot be made as asked."""
