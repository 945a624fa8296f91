from dataclasses import replace

import numpy as np
import pytest

import mansard
from mansard.engine.furnishing import IS_FURNITURE
from mansard.engine.restyling.dressing import with_dressing


@pytest.fixture(scope="module")
def furnished():
    return mansard.generate("small cottage with shutters", 1, source="grammar").building


def test_complete_brings_back_deleted_dressing_and_furniture(furnished):
    edit = mansard.inpaint(with_dressing(furnished, furnished.dressing[::2]))
    assert IS_FURNITURE[furnished.dressing.classes[1::2]].any() and edit.building.dressing.same_set_as(
        furnished.dressing
    )


def test_an_item_that_was_moved_is_not_missing(furnished):
    items = furnished.dressing
    moved = np.flatnonzero(~IS_FURNITURE[items.classes])[0] == np.arange(len(items))
    changed = with_dressing(furnished, replace(items, positions=items.positions + np.outer(moved, [0, 0, 30])))
    assert (items[moved].found_in(mansard.inpaint(changed).building.dressing) < 0).all()


def test_regenerate_takes_chosen_furniture_along_with_the_pieces(furnished):
    roof, chosen = mansard.select(furnished, roof=True), IS_FURNITURE[furnished.dressing.classes]
    alone, both = (mansard.inpaint(furnished, roof, dressing=each).building for each in ((), chosen))
    assert alone.pieces == both.pieces and not alone.dressing.same_set_as(both.dressing)
