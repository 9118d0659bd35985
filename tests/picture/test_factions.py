import tomllib
from dataclasses import replace
from importlib.resources import files
from itertools import combinations

import numpy as np
import polars as pl
import pytest

from exports.errors import ExportError
from exports.picture import draw
from exports.picture.animation import animate_views
from tests.picture.scenes import changed, patch, scene

MARKS = tomllib.loads((files("worldgen.society.powers") / "tables/marks.toml").read_text("utf-8"))
KINDS = (*MARKS, "a house rule's")


def power(progress=2, to=(8, 4), at=(2, 4)):
    places = dict(zip(("col", "row", "to_col", "to_row"), (*at, *to), strict=True))
    row = {"faction_id": "f", "name": "The Red Hand", "kind": "bandits", "progress": progress, "steps": 6}
    return replace(
        scene(),
        tables={
            "factions": pl.DataFrame(
                [row | places],
                dict.fromkeys(places, pl.Int32)
                | {
                    "faction_id": pl.String,
                    "name": pl.String,
                    "kind": pl.String,
                    "progress": pl.Int32,
                    "steps": pl.Int32,
                },
            )
        },
    )


def trouble(kind):
    return replace(
        scene(), tables={"troubles": pl.DataFrame([{"col": 5, "row": 4, "kind": kind, "text": ""}])}
    )


def bare(view, **options):
    return draw(view, bare=True, hex_pixels=56, **options)


def test_a_faction_is_named_at_its_seat_and_points_at_its_aim():
    picture = bare(power())
    ink, layout = changed(picture, bare(scene())), picture.layout
    assert [(label.text, label.kind) for label in picture.labels] == [("The Red Hand", "faction")]
    assert patch(ink, layout, 2, 4, 0.5).any() and patch(ink, layout, 8, 4, 0.5).any()
    assert not patch(ink, layout, 9, 4).any()


def test_a_faction_with_no_aim_has_no_arrow():
    picture = bare(power(to=(None, None)), hide="labels")
    assert np.nonzero(changed(picture, bare(scene())))[1].max() < picture.layout.centre(3, 4)[0]


def test_a_clock_fills_as_the_goal_nears():
    empty = bare(power(0))
    filled = [changed(bare(power(progress)), empty).sum() for progress in (1, 3, 6)]
    assert 0 < filled[0] < filled[1] < filled[2]


def test_each_kind_of_trouble_has_its_own_sign_in_its_hex():
    plain, pictures = bare(scene()), [bare(trouble(kind)) for kind in KINDS]
    for picture in pictures:
        ink = changed(picture, plain)
        assert ink.sum() == patch(ink, plain.layout, 5, 4, 0.7).sum() > 150
    assert all(changed(one, other).sum() > 100 for one, other in combinations(pictures, 2))


def test_the_layer_can_be_hidden():
    both = replace(scene(), tables=power().tables | trouble("war").tables)
    assert not changed(bare(both, hide="factions"), bare(scene())).any()


def test_the_years_are_a_frame_each_under_their_captions():
    film = animate_views([scene(), scene(), trouble("burnt")], ["Year 1", "Year 2", "Year 2"], hex_pixels=40)
    first, second, third = (np.asarray(frame) for frame in film.frames)
    assert np.nonzero(first != second)[0].max() < 56 < np.nonzero(second != third)[0].min()


@pytest.mark.parametrize(("views", "captions"), [(0, 0), (2, 1)])
def test_views_without_their_captions_are_refused(views, captions):
    with pytest.raises(ExportError, match="a caption for each"):
        animate_views([scene()] * views, ["Year"] * captions)
