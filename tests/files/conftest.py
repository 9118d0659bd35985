import pytest

from exports.formats import write
from tests.browsing import browser, open_page  # noqa: F401 (fixtures)


@pytest.fixture
def visit(open_page, tmp_path):  # noqa: F811
    """Opens a view's atlas, at a page of it."""

    def visit(view, route="", device={}, **options):  # noqa: B006
        (path,) = write(view, tmp_path, ["html"], **options)
        return open_page(f"{path.as_uri()}#{route}", **device)

    return visit
