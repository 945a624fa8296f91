from mansard.engine.massing import Block
from mansard.engine.procedural.pitch import with_pitch
from mansard.engine.procedural.roofs import with_one_slope

CORE = Block("body", "", 2, -2, 2, -1, 1, "gabled_x")
WING = Block("body", "", 2, 0, 2, 0, 2, "gabled_y")
VERANDA = Block("porch", "", 1, -2, 2, 1, 2, "shed_front")
TURRET = Block("tower", "", 4, 2, 3, 0, 1, "conical", shape="round")


def pitches(*blocks, style="medieval", name="house"):
    return [block.pitch for block in with_pitch(blocks, name, style, 0)]


def test_the_style_sets_the_pitch_and_a_flat_roof_has_none():
    assert pitches(CORE, style="mediterranean")[0] < 25 < 45 < pitches(CORE, style="nordic")[0]
    assert pitches(CORE._replace(roof="flat")) == [0]
    assert pitches(CORE, style=None)[0] > 0


def test_roofs_that_join_have_one_pitch_and_a_turret_is_steeper():
    core, wing, turret = pitches(CORE._replace(y0=-3), WING, TURRET, style="fantasy")
    assert core == wing < pitches(WING, style="fantasy")[0] < turret


def test_a_pitch_that_was_given_is_kept_and_handed_on():
    assert pitches(CORE, WING._replace(pitch=31)) == [31, 31]


def test_a_veranda_stays_low_and_so_does_a_roof_that_joins_it():
    apart, joined = (Block("body", "", 1, 1, 4, y, y + 2, "gabled_x") for y in (-1, 0))
    _, veranda, garage = pitches(CORE, VERANDA, apart)
    assert veranda <= 16 < garage
    assert max(pitches(CORE, VERANDA, joined)[1:]) <= 16


def test_a_low_roof_turns_steep_only_where_it_joins_a_steep_one():
    low, annex = CORE._replace(roof="low_gabled_x"), Block("body", "", 1, -4, -1, -1, 1, "low_gabled_x")
    assert [block.roof for block in with_one_slope([low, WING, annex])] == ["gabled_x", "gabled_y", "low_gabled_x"]
    assert with_one_slope([low, annex]) == (low, annex)
