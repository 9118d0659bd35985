"""The one exception that a user's mistake raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from exports.errors import ExportError
from travel.errors import RuleError


class WorldgenError(Exception):
    """A mistake in what was asked for. The message names the cause and the remedy."""


@contextmanager
def user_errors() -> Iterator[None]:
    """Raise the refusals of `travel` and `exports` as `WorldgenError`. Also works as a decorator."""
    try:
        yield
    except (RuleError, ExportError) as refusal:
        raise WorldgenError(str(refusal)) from None
