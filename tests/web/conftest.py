from contextlib import ExitStack

import pytest

from tests.browsing import browser, open_page  # noqa: F401 (fixtures)
from tests.web.wire import Tab


@pytest.fixture
def serve():
    """Serves a campaign on this machine. Gives the server, a GM's tab and a player's."""
    with ExitStack() as stack:

        def serve(game):
            server = stack.enter_context(game.serve(port=0))
            return server, *(stack.enter_context(Tab(url)) for url in (server.gm, server.players))

        yield serve
