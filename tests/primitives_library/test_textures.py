import numpy as np
import pytest

from mansard.engine.building.grid import Size
from mansard.engine.looks.materials import MATERIALS
from mansard.engine.looks.style import USUAL_MATERIALS
from mansard.engine.looks.styles import STYLES
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import Kit
from mansard.primitives_library.textures import SIZE, texture_of


@pytest.mark.parametrize("name", [name for name, material in MATERIALS.items() if material.pattern])
def test_textures_tile(name):
    texture = texture_of(MATERIALS[name])
    for axis in (0, 1):
        steps = np.abs(texture - np.roll(texture, 1, axis)).mean(axis=(1 - axis, 2))
        assert steps.any() and steps[0] <= steps[1:].max() * 1.5


def test_styles_name_real_roles_and_materials_and_share_no_phrase():
    phrases = [phrase for style in STYLES.values() for phrase in style.phrases]
    assert len(phrases) == len(set(phrases)) and all(phrase == phrase.lower() for phrase in phrases)
    for style in STYLES.values():
        assert set(style.materials) <= set(USUAL_MATERIALS) and set(style.materials.values()) <= set(MATERIALS)


def test_a_style_is_one_declaration(monkeypatch):
    monkeypatch.setitem(STYLES, "new", STYLES["brick"].but("new", ("new",), {"roof": "clay_tiles"}, shutters=True))
    assert Kit("new").material("roof") == MATERIALS["clay_tiles"] and Kit("new").material("wall").unit
    assert "shutter" in set(Kit("new").mesh("window_wall").materials) - set(Kit("brick").mesh("window_wall").materials)


def wall_face(kit, size):
    """The colour at (y, z) points of a wall's outer face."""
    mesh, texture = kit.mesh("low_wall", Variant.BEARING, size), texture_of(kit.material("wall"))
    faces = np.split(np.arange(len(mesh.corners)), np.cumsum(mesh.face_sizes)[:-1])
    (face,) = [each for each in faces if np.allclose(mesh.vertices[mesh.corners[each], 0], size.wall / 2)]
    plane = np.linalg.lstsq(mesh.vertices[mesh.corners[face]], mesh.uvs[face], rcond=None)[0]

    def colour(y, z):
        u, v = (np.stack(np.broadcast_arrays(size.wall / 2, y, z), axis=-1) @ plane % 1 * SIZE).astype(int).T
        return texture[v, u].mean(axis=-1)

    return colour


@pytest.mark.parametrize("width", [1.6, 2.6, 3.0, 3.4, 4.4])
def test_a_brick_is_a_brick_in_any_cell(width):
    colour, heights = wall_face(Kit("brick"), Size(3, width, width)), np.arange(-0.375, 0.375, 0.001)
    mortar = np.mean([colour(y, heights) for y in np.linspace(-0.7, 0.7, 50)], axis=0) > 0.47
    assert np.count_nonzero(np.diff(mortar * 1) == 1) == pytest.approx(10, abs=1)


@pytest.mark.parametrize("name", ["stone", "plaster"])
@pytest.mark.parametrize("width", [2.6, 3.4, 4.0])
def test_the_next_piece_carries_the_pattern_on(name, width):
    colour, heights = wall_face(Kit(name), Size(3, width, 6)), np.arange(-1.5, 1.5, 0.0025)
    # The eye sees a seam as a step in the shade of a whole stone, or of a patch of stucco.
    left, right = (
        np.mean([colour(side * (width / 2 - inset), heights) for inset in np.linspace(0.03, 0.07, 8)], axis=0)
        for side in (-1, 1)
    )
    steps = np.abs((left - right).reshape(12, -1).mean(axis=1))
    # Every other course of stone has a joint there.
    assert min(steps[::2].mean(), steps[1::2].mean()) < 0.15 * Kit(name).material("wall").spread
