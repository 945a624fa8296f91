from dataclasses import replace

import numpy as np

from mansard.engine.catalogue import CLASS_INDEX, Tag
from mansard.engine.fittings import fitted
from mansard.tests.engine.editing.buildings import HOUSE, block, count, lay, within, without

PORTICO = (block("body", 2, (0, 3), (0, 3), "gabled_y"), block("porch", 2, (0, 3), (2, 4), "gabled_y"))


def test_a_buttress_stays_only_where_it_rises_from_the_ground():
    house = lay(HOUSE)
    chosen = within(house, Tag.WALL, x=1, y=-0.5) | within(house, Tag.WALL, x=3, y=-0.5, z=1.5)
    pieces = replace(house.pieces, classes=np.where(chosen, CLASS_INDEX["buttressed_wall"], house.pieces.classes))
    assert count(pieces, "buttressed_wall") == 3
    assert count(fitted(replace(house, pieces=pieces), []).pieces, "buttressed_wall") == 2


def test_a_tall_column_is_whole_or_absent():
    portico = lay(PORTICO)
    broken = without(portico, within(portico, Tag.COLUMN, x=0.5, z=0.5) | within(portico, Tag.COLUMN, x=1.5, z=1.5))
    mended = fitted(broken, [])
    assert [within(mended, Tag.COLUMN, x=x).sum() for x in (0.5, 1.5)] == [0, 2]
