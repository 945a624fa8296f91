import numpy as np
import pytest

from mansard.engine.catalogue.dressing import DRESSING, ENTRIES
from mansard.engine.catalogue.props import PROPS
from mansard.engine.dressing.kinds import KINDS
from mansard.engine.looks.choosing import roles_of_part
from mansard.engine.looks.finish import Finish
from mansard.primitives_library import HOUSE_CELL, Kit
from mansard.primitives_library.builders.dressing.font import EMBLEMS, LETTERS

MANNERS = ("medieval", "victorian", "east asian", "western", "suburban", "cyberpunk")


def styles_for(kind):
    """Few props differ by manner, and those are rustic or not."""
    return MANNERS[::4] if kind in PROPS else MANNERS


def points_of(mesh, role):
    return mesh.vertices[
        mesh.corners[np.repeat(np.array(mesh.materials)[mesh.face_materials] == role, mesh.face_sizes)]
    ]


def lettered(text, name="sign_board"):
    return Kit("victorian", finish=Finish(lettering=text)).mesh(name)


@pytest.mark.parametrize("entry", [each for each in DRESSING if each.rigid], ids=lambda entry: entry.name)
def test_an_item_keeps_to_the_room_that_it_claims(entry):
    """It may go on into the wall or slab that bears it. A telescope's shutters lie on its dome."""
    low, high = np.transpose(entry.room) + np.array([HOUSE_CELL.wall / 2 * (entry.place == "side"), 0, 0])
    low -= {"side": (np.inf, 0, 0), "cell": (0, 0, 0.15), "floor": (0, 0, 0.15)}[entry.place]
    for style in styles_for(entry.kind) if entry.name != "telescope" else ():
        points = Kit(style).mesh(entry.name).vertices * [1, -1, 1]
        assert (points >= low - 0.06).all() and (points <= high + 0.06).all(), (style, points.min(0), points.max(0))


@pytest.mark.parametrize("kind", KINDS)
def test_a_part_s_colour_reaches_all_that_it_may_be_built_as(kind):
    for name in {option.name for option in KINDS[kind] if ENTRIES[option.name].counts}:
        for style in styles_for(kind):
            assert set(Kit(style).mesh(name).materials) & set(roles_of_part(kind)), (name, style)


def test_each_manner_has_its_own_sign_and_lantern():
    for name, distinct in (("sign_board", 6), ("lantern", 3), ("fence", 4)):
        meshes = [Kit(style).mesh(name) for style in MANNERS]
        assert len({(mesh.vertices.tobytes(), mesh.materials) for mesh in meshes}) >= distinct


@pytest.mark.parametrize("name", ["sign_board", "hanging_sign", "roof_sign"])
@pytest.mark.parametrize("text", ["A", "THE GOLDEN GOOSE & GANDER 1896", "W" * 32, "\u5bff\u53f8", *EMBLEMS])
def test_lettering_keeps_to_its_board(name, text):
    mesh = lettered(text, name)
    letters, board = points_of(mesh, "letters"), points_of(mesh, ENTRIES[name].kind.replace(" ", "_"))
    across = np.ptp(board, axis=0) > 0.2
    assert (letters.min(axis=0) > board.min(axis=0))[across].all() and (letters.max(axis=0) < board.max(axis=0))[
        across
    ].all()
    assert (np.ptp(letters, axis=0) / np.ptp(board, axis=0))[across].max() > 0.4


def test_text_reads_from_left_to_right_and_no_two_glyphs_are_alike():
    # Seen from +x in Blender's frame, +y is to the right. An L's stem is on its left, and a dot lies low.
    for text in ("L", "I."):
        _, right, up = points_of(lettered(text), "letters").T
        assert right[up > up.mean()].mean() < right[up < up.mean()].mean()
    glyphs = [glyph for glyph in LETTERS | EMBLEMS if glyph not in "0 "]
    assert len({lettered(glyph).vertices.tobytes() for glyph in glyphs}) == len(glyphs)
