"""The one exception that a user's mistake raises."""

from collections.abc import Iterator
from contextlib import contextmanager

from exports.errors import WorldgenError
from travel.errors import RuleError

__all__ = ["PlainRefusal", "WorldgenError", "plain_refusals", "user_errors"]


class PlainRefusal(WorldgenError):
    """One that draws only on the user's own words, or on the view that they asked for."""


@contextmanager
def user_errors() -> Iterator[None]:
    """Raise the refusals of `travel` as `WorldgenError`. Also works as a decorator."""
    try:
        yield
    except RuleError as refusal:
        raise WorldgenError(str(refusal)) from None


@contextmanager
def plain_refusals() -> Iterator[None]:
    """For work that cannot come upon a secret."""
    try:
        yield
    except (RuleError, WorldgenError) as refusal:
        # An error of a special kind, such as a damaged save, names a path, which may hold the seed.
        if type(refusal) not in (RuleError, WorldgenError):
            raise
        raise PlainRefusal(str(refusal)) from None
