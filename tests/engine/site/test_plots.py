import numpy as np
import pytest
import shapely

import mansard
from mansard.engine.catalogue import CLASS_NAMES, IS_DOOR, Tag, tagged
from mansard.engine.looks.appearance import appearances_of, items_of
from mansard.engine.site.polygons import Segments, traced
from mansard.primitives_library import Kit

HOUSE = [(0, 0), (6, 0), (6, 9), (0, 9)]


def plans(building, *names):
    """Each mesh of some classes, or of any, as its points in Blender's plan."""
    (looks, which), items, grid = appearances_of(building, building.kit), items_of(building), building.grid
    matrices, centres = items.matrices() * (grid.fit(items)[1] * items.scales)[:, None], grid.centres(items)
    for look, matrix, centre in zip((looks[each] for each in which), matrices, centres, strict=True):
        if not names or look.class_name in names:
            mesh = Kit(building.kit, finish=look.finish).mesh(look.class_name, look.variant, look.size, look.bend)
            own = (mesh.vertices * [1, -1, 1] @ matrix.T + centre)[:, :2] @ [1, 1j]
            world = own * np.exp(1j * np.radians(building.yaw)) + complex(*building.location[:2])
            yield np.column_stack([world.real, -world.imag])


@pytest.mark.parametrize(
    "outline",
    [
        [(0, 0), (14, 0), (11, 8), (1, 10)],
        [(0, 0), (20, 0), (5, 14)],
        [(0, 0), (4.5, 0), (4.5, 2), (2, 2), (2, 4), (0, 4)],
        [(0, 0), (14, 0), (24, 10), (18, 16), (10, 8), (0, 8)],
    ],
)
def test_the_floor_follows_an_outline_at_any_angle_and_survives_a_file(tmp_path, outline):
    outline = np.add(outline, (531_204.25, 5_180_377.5))
    result = mansard.build_on("house", mansard.Plot(outline, storeys=1), furniture=0)
    mansard.write_building(result.building, tmp_path / "a.json")
    building = mansard.read_building(tmp_path / "a.json")
    slabs = [shapely.multipoints(each).convex_hull for each in plans(building, "foundation")]
    built, wanted = shapely.union_all(shapely.buffer(slabs, 0.15, join_style="bevel")), shapely.Polygon(outline)
    assert mansard.check_building(building).sound and (built & wanted).area / (built | wanted).area > 0.93


def test_a_party_wall_is_blind_and_nothing_passes_it():
    neighbours = [mansard.Neighbour(np.add(HOUSE, shift)) for shift in ((6, 1.5), (-6.6, 0))]
    plot = mansard.Plot(HOUSE, storeys=2, front=(0, -1), neighbours=neighbours)
    building = mansard.build_on("japanese house with a fence", plot, furniture=0).building
    x, y = np.vstack(list(plans(building))).T
    assert x[(y > 1.5) & (y < 10.5)].max() < 6.005 and x[(y > 0) & (y < 9)].min() > -0.305 and y.min() < -0.5
    pieces = building.pieces
    outer = IS_DOOR[pieces.classes] & (np.array(CLASS_NAMES)[pieces.classes] != "inner_door")
    assert set(pieces.turns[tagged(Tag.WINDOW)[pieces.classes] | outer]) == {1, 3}


def test_the_front_faces_the_street_and_the_ridge_runs_as_asked():
    plot = mansard.Plot(HOUSE, eaves=5.5, roof="gabled", ridge=2.5, ridge_along=(1, 0), front=(1, 0))
    building = mansard.build_on("house", plot, furniture=0).building
    assert building.yaw == -90 and building.massing.blocks[0].roof == "gabled_y"


@pytest.mark.parametrize(
    "plot",
    [
        mansard.Plot([(0, 0), (5, 0)]),
        mansard.Plot([(0, 0), (5, 0), (9, 0)]),
        mansard.Plot([(0, 0), (5, 0), (5, np.nan)]),
        mansard.Plot("a square"),
        mansard.Plot([(0, 0), (30, 0), (30, 1), (0, 1)]),
        mansard.Plot(np.multiply(HOUSE, 20)),
        mansard.Plot(HOUSE, eaves=-1),
        mansard.Plot(HOUSE, roof="wavy"),
        mansard.Plot(HOUSE, storeys=99),
    ],
)
def test_a_bad_plot_is_refused(plot):
    with pytest.raises(mansard.MansardError):
        mansard.build_on("house", plot)


def test_tracing_and_overlap_agree_with_shapely():
    rng, square = np.random.default_rng(0), np.array([0, 1, 1 + 1j, 1j])
    rings = [square * rng.uniform(4, 9) * np.exp(1j * rng.uniform(0, 2)) + rng.uniform(0, 6) for _ in range(5)]
    shapes = [shapely.Polygon(np.column_stack([ring.real, ring.imag])) for ring in rings]
    found = traced(Segments.of(rings), lambda at: np.any([Segments.of([ring]).contains(at) for ring in rings], axis=0))
    whole = shapely.union_all(shapes)
    assert Segments.of(found).area == pytest.approx(whole.area, rel=1e-4)
    assert Segments.of(found).overlap(Segments.of(rings[:1])) == pytest.approx(shapes[0].area / whole.area, abs=0.005)


def test_a_garage_gives_way_where_it_would_take_a_narrow_strip_of_wall():
    outline = [(0, 0), (8.6, 0), (8.6, 3), (7.4, 3), (7.4, 9), (1.2, 9), (1.2, 3), (0, 3)]
    vertices = [(x, y, 0) for x, y in outline]
    ring = [(n, (n + 1) % len(outline)) for n in range(len(outline))]
    assert mansard.fill_blockout("house with a garage", vertices, edges=ring, storeys=1, furniture=0).report.sound
