from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from mansard.engine.building.grid import Size
from mansard.engine.looks.materials import MATERIALS, Stain
from mansard.engine.looks.variants import Variant
from mansard.primitives_library import Kit
from mansard.primitives_library.textures import colour_map, normal_map, rgb, roughness_map

# One of each pattern.
PATTERNED = {material.pattern: name for name, material in MATERIALS.items() if material.pattern}


def pixels(png):
    """Bottom row first."""
    return np.asarray(Image.open(BytesIO(png)).convert("RGB"))[::-1] / 255


@pytest.mark.parametrize("name", PATTERNED.values())
def test_maps_tile_and_have_the_materials_colour_and_roughness(name):
    material = MATERIALS[name]
    colour, roughness, normal = (pixels(paint(material)) for paint in (colour_map, roughness_map, normal_map))
    for axis in (0, 1):
        steps = np.abs(colour - np.roll(colour, 1, axis)).mean(axis=(1 - axis, 2))
        assert steps.any() and steps[0] <= steps[1:].max() * 1.5
    assert np.median(colour, axis=(0, 1)) == pytest.approx(rgb(material.colour), abs=0.07)
    assert np.median(roughness) == pytest.approx(material.roughness, abs=0.08)
    assert np.abs(np.linalg.norm(2 * normal - 1, axis=2) - 1).max() < 0.02 and normal[..., :2].std() > 0


@pytest.mark.parametrize("name", ["plaster", "brick", "gothic", "sci-fi", "western"])
@pytest.mark.parametrize(("class_name", "role"), [("wall", "wall"), ("sloped_roof", "roof")])
@pytest.mark.parametrize("bay", [2.2, 3, 3.45, 3.7])
def test_a_metre_has_256_pixels(name, class_name, role, bay):
    mesh = Kit(name).mesh(class_name, size=Size(bay, bay, max(bay, 2.8)))
    size = len(pixels(colour_map(Kit(name).material(role))))
    faces = np.split(np.arange(len(mesh.corners)), np.cumsum(mesh.face_sizes)[:-1])

    def area(points):
        points = np.pad(points, ((0, 0), (0, 3 - points.shape[1])))
        return np.linalg.norm(np.cross(points, np.roll(points, 1, axis=0)).sum(axis=0))

    own = [face for face, number in zip(faces, mesh.face_materials, strict=True) if mesh.materials[number] == role]
    # The highest of the largest.
    face = max(
        own,
        key=lambda face: (
            round(area(mesh.vertices[mesh.corners[face]]), 2),
            mesh.vertices[mesh.corners[face], 2].sum(),
        ),
    )
    assert size * np.sqrt(area(mesh.uvs[face]) / area(mesh.vertices[mesh.corners[face]])) >= 255


def test_the_top_of_a_brick_faces_up():
    brick = MATERIALS["red_brick"]
    is_mortar, up = pixels(colour_map(brick))[..., 2].mean(axis=1) > 0.4, pixels(normal_map(brick))[..., 1].mean(axis=1)
    assert up[~is_mortar & np.roll(is_mortar, -1)].min() > 0.55 > 0.45 > up[~is_mortar & np.roll(is_mortar, 1)].max()


@pytest.mark.parametrize("where", ["patches", "streaks", "joints", "specks", "all"])
def test_more_of_a_stain_covers_more(where):
    def blueness(amount):
        return pixels(colour_map(MATERIALS["oak"].stained(Stain("0000ff", amount, where))))[..., 2].mean()

    assert pixels(colour_map(MATERIALS["oak"]))[..., 2].mean() + 0.01 < blueness(0.3) < blueness(0.8) - 0.05


def wall_face(kit, size):
    """The colour at (y, z) points of a wall's outer face."""
    mesh, texture = kit.mesh("low_wall", Variant.BEARING, size), pixels(colour_map(kit.material("wall")))
    faces = np.split(np.arange(len(mesh.corners)), np.cumsum(mesh.face_sizes)[:-1])
    (face,) = [each for each in faces if np.allclose(mesh.vertices[mesh.corners[each], 0], size.wall / 2)]
    plane = np.linalg.lstsq(mesh.vertices[mesh.corners[face]], mesh.uvs[face], rcond=None)[0]

    def colour(y, z):
        u, v = (np.stack(np.broadcast_arrays(size.wall / 2, y, z), axis=-1) @ plane % 1 * len(texture)).astype(int).T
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
