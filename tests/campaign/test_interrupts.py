"""Wherever an interrupt lands, the next command is saved. WORLDGEN_INTERRUPTS=5000 is the long form."""

import os
import random
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

import worldgen as wg
from tests.campaign.games import meadows, saved
from worldgen.campaign.store import database, save

INTERRUPTS = int(os.environ.get("WORLDGEN_INTERRUPTS", 1000))


@pytest.fixture
def games(tmp_path):
    with saved(tmp_path, wg.Campaign(meadows((5, 5)))) as game, wg.Campaign.open(tmp_path) as reader:
        game.rest(auto=True)
        yield game, reader


def assert_next_command_is_saved(game, reader, number):
    game.overrule(doom=number)
    assert reader.status().doom == number


@pytest.mark.parametrize("work", [wg.Campaign.parties.fget, wg.Campaign.rumours], ids=["a look", "a command"])
def test_an_interrupt_at_each_bytecode_of_a_transaction_loses_nothing(games, work):
    game, reader = games
    files, tracebacks = {database.__file__, save.__file__}, []
    # These run inside the transaction, hundreds of times, where the test of random moments reaches them.
    inner = {"rows", "one", "run", "run_each", "unsealed", "sealed"}
    for target in count(1):
        left = target

        def trace(frame, event, _):
            nonlocal left
            if frame.f_code.co_filename not in files or frame.f_code.co_name in inner:
                return None
            frame.f_trace_opcodes = True
            left -= event == "opcode"
            if not left:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            work(game)
            break
        except KeyboardInterrupt as interrupt:
            tracebacks.append(interrupt)
        finally:
            sys.settrace(None)
        with ThreadPoolExecutor(1) as other_thread:
            other_thread.submit(assert_next_command_is_saved, game, reader, target).result(timeout=20)
    assert len(tracebacks) > 100


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs POSIX timers")
def test_interrupts_at_random_moments_lose_nothing(games):
    game, reader = games
    moments, tracebacks = random.Random(1), []
    works = game.status, game.party, lambda: game.rest(auto=True), lambda: (game.rumours(), game.undo())
    for work in works:
        work()
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for number in range(INTERRUPTS):
            try:
                signal.setitimer(signal.ITIMER_REAL, moments.uniform(1e-5, 0.008))
                # An interrupt that lands in a finaliser is swallowed, so the loop must end by itself too.
                give_up = time.monotonic() + 0.5
                while time.monotonic() < give_up:
                    works[number % len(works)]()
            except (KeyboardInterrupt, Exception) as interrupt:
                # Polars reports an interrupt inside it as an error of its own. Any other is a failure.
                if signal.getitimer(signal.ITIMER_REAL)[0]:
                    raise
                tracebacks.append(interrupt)
            assert_next_command_is_saved(game, reader, number)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert len(tracebacks) > 0.9 * INTERRUPTS
