"""Where dressing stands, measured on real meshes."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import pytest

import mansard
from mansard.engine.catalogue import CLASS_INDEX, CLASS_NAMES, IS_DOOR
from mansard.engine.catalogue.dressing import ENTRIES, RAISING
from mansard.engine.catalogue.props import PROPS
from mansard.engine.conditions import fallen, traces_on, with_conditions
from mansard.engine.dressing import dressed, dressing_found
from mansard.engine.dressing.kinds import KINDS
from mansard.engine.dressing.space import IS_RULED
from mansard.tests.engine.editing.buildings import block, lay

BRIEFS = {
    "shop": {"type": "shop", "style": "victorian", "storeys": 3, "roof": {"form": "flat"}},
    "cottage": {"type": "cottage"},
    "round": {"type": "lighthouse"},
    "jettied": {"type": "tavern", "style": "medieval", "storeys": 2, "parts": [{"kind": "jetty"}]},
    "stilted": {"type": "house", "style": "modern", "storeys": 2, "parts": [{"kind": "stilts"}]},
    "cyberpunk": {"type": "apartment", "style": "cyberpunk", "size": "small", "storeys": 4},
    "porch": {"type": "shop", "style": "western", "size": "small"},
}


@cache
def built(name, seed=0):
    return mansard.generate("", seed, brief=BRIEFS[name], source="grammar").building


def with_parts(name, *parts, seed=0, density=1):
    building = built(name, seed)
    return dressed(replace(building, brief=building.brief | {"parts": list(parts)}), BRIEFS[name]["type"], density)


def of_kind(real, kind):
    return [real.mesh(n)[0] for n in real.dressing if ENTRIES[real.names[n]].kind == kind]


def walls_of(real):
    points = np.vstack([real.mesh(n)[0] for n, name in enumerate(real.names) if name == "foundation"])
    return points.min(axis=0), points.max(axis=0)


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("name", BRIEFS)
def test_nothing_floats_overlaps_or_is_in_the_way(meshes, name, seed):
    kinds = Random(f"{name} {seed}").sample(sorted(KINDS.keys() - PROPS.keys() - set(RAISING)), 9)
    real = meshes(with_parts(name, *({"kind": kind} for kind in kinds), seed=seed, density=1.6))
    assert len(real.dressing) > 8
    assert (real.floating(), real.overlaps(), real.in_the_way(), real.over_windows()) == ([], [], [], [])


def test_the_measures_find_what_is_misplaced(meshes):
    building = with_parts("shop", {"kind": "crates", "count": 1}, {"kind": "sign", "count": 1}, density=0)
    crates, sign = (
        building.dressing[building.dressing.classes == CLASS_INDEX[name]] for name in ("crates", "sign_board")
    )

    def before(host, item, offset):
        piece = building.pieces[(building.pieces.classes == CLASS_INDEX[host]) & (building.pieces.turns == 1)][:1]
        return meshes(replace(building, dressing=item.moved(piece.positions - item.positions + offset)))

    assert meshes(replace(building, dressing=sign.moved((0, 300, 0)))).floating() == ["sign_board"]
    assert meshes(replace(building, dressing=crates + crates.moved((20, 20, 0)))).overlaps()
    assert before("shop_door", crates, (0, 150, -200)).in_the_way() == ["crates"]
    assert before("window_wall", sign, (0, 0, -40)).over_windows()


@pytest.mark.parametrize("side", ["left", "right", "front", "back"])
def test_a_count_and_a_side_hold(meshes, side):
    asked = {"silo": 1, "barrels": 2, "lantern": 3, "air conditioner": 4}
    building = with_parts("shop", *({"kind": kind, "count": count, "side": side} for kind, count in asked.items()))
    real, axis, outward = meshes(building), int(side in ("front", "back")), side in ("right", "front")
    low, high = walls_of(real)
    for kind, count in asked.items():
        middles = np.array([points.mean(axis=0)[axis] for points in of_kind(real, kind)])
        assert len(middles) == count == len([each for each in dressing_found(building, kind) if side in each.sides])
        assert (middles > (low + high)[axis] / 2 + 1 if outward else middles < (low + high)[axis] / 2 - 1).all(), kind


@pytest.mark.parametrize("storey", [2, 3])
def test_a_storey_holds(meshes, storey):
    building = with_parts("shop", {"kind": "flower box", "count": 2, "storey": storey})
    rise = building.grid.storeys[0]
    assert [points[:, 2].mean() // rise + 1 for points in of_kind(meshes(building), "flower box")] == [storey] * 2
    assert [each.storey for each in dressing_found(building, "flower box")] == [storey] * 2


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind not in (*PROPS, *RAISING)])
def test_every_kind_is_built_when_asked_for_and_never_when_forbidden(kind):
    assert dressing_found(with_parts("shop", {"kind": kind}, density=0), kind)
    assert dressing_found(with_parts("shop", {"kind": kind, "count": 0}, density=2), kind) == []


@pytest.mark.parametrize("name", ["shop", "stilted"])
def test_a_fire_escape_goes_from_the_land_to_the_top_floor(meshes, name):
    real = meshes(with_parts(name, {"kind": "fire escape"}, density=0))
    flights = sorted((points[:, 2].min(), points[:, 2].max()) for points in of_kind(real, "fire escape"))
    top_floor = max(
        real.mesh(n)[0][:, 2].min()
        for n, each in enumerate(real.names)
        if each.endswith("wall") and "angle" not in each
    )
    assert flights[0][0] < 0.05 and flights[-1][1] > top_floor
    assert all(lower[1] > upper[0] for lower, upper in pairwise(flights))


def test_a_shop_has_its_sign_by_the_door_and_awnings_over_its_shopfront(meshes):
    real = meshes(with_parts("shop", {"kind": "sign"}, {"kind": "awning"}, density=0))
    fronts = np.array([real.centres[n] for n, name in enumerate(real.names) if name in ("shop_window", "shop_door")])
    door = real.centres[real.names.index("shop_door")]
    (sign,), awnings = of_kind(real, "sign"), of_kind(real, "awning")
    assert np.linalg.norm(sign.mean(axis=0)[:2] - door[:2]) < 1.5 and 2.2 < sign[:, 2].min() < 4
    assert len(awnings) == len(fronts)
    assert all(np.linalg.norm(fronts[:, :2] - each.mean(axis=0)[:2], axis=1).min() < 1.3 for each in awnings)


@pytest.mark.parametrize("count", [3, 4, 6])
def test_sails_have_as_many_blades_as_are_asked_for_and_clear_the_land(meshes, count):
    brief = {"type": "windmill", "parts": [{"kind": "sails", "count": count}]}
    real = meshes(mansard.generate("", 0, brief=brief, source="grammar").building)
    (n,) = (n for n in real.dressing if real.names[n].endswith("sails"))
    points, _, materials = real.mesh(n)
    assert materials.count("sails") == 6 * count and points[:, 2].min() > 1.9


def test_density_adds_to_what_is_asked_for_and_what_defines_the_type():
    def kinds(density):
        dressing = with_parts("cyberpunk", {"kind": "bench"}, density=density).dressing
        dressing = dressing[IS_RULED[dressing.classes]]
        return {ENTRIES[CLASS_NAMES[index]].kind for index in dressing.classes}, len(dressing)

    (bare, _), (usual, some), (full, many) = map(kinds, (0, 1, 2))
    assert bare == {"bench"} and {"bench", "neon", "air conditioner"} <= usual <= full and some < many
    assert dressing_found(with_parts("round", density=0), "lantern room") and dressing_found(built("round"), "gallery")
    with pytest.raises(mansard.MansardError, match="from 0 to 2"):
        with_parts("shop", density=float("nan"))


def test_it_follows_the_seed_and_not_the_order_of_the_pieces():
    building = built("jettied")
    shuffled = replace(building, pieces=building.pieces[np.random.default_rng(0).permutation(len(building.pieces))])
    assert dressed(shuffled, "tavern").dressing.same_set_as(building.dressing)
    takes = {frozenset(dressed(replace(building, seed=seed), "tavern").dressing.keys()) for seed in range(6)}
    assert len(takes) >= 5


def test_a_building_with_holes_or_no_massing_takes_what_it_can():
    building = with_parts("shop", *({"kind": kind} for kind in list(KINDS)[::4]))
    assert not IS_RULED[dressed(replace(building, massing=None), "shop").dressing.classes].any()
    for kept in (slice(None, None, 2), slice(3), slice(0)):
        assert np.isfinite(dressed(replace(building, pieces=building.pieces[kept]), "shop").dressing.positions).all()
    assert dressing_found(building, "tower") is None


def test_a_sign_that_is_asked_for_on_a_ruin_still_shows():

    for seed in range(4):
        ruin = with_conditions(replace(built("shop"), seed=seed), {"ruined": 1.0})
        ruin = dressed(replace(ruin, brief=ruin.brief | {"parts": [{"kind": "clock"}, {"kind": "sign"}]}), "shop")
        items = [each.item for kind in ("clock", "sign") for each in dressing_found(ruin, kind)]
        assert len(items) >= 2 and not fallen(ruin, ruin.dressing[np.array(items)]).any()


@pytest.mark.parametrize("brief", [{"type": "prison", "storeys": 1}, {"type": "shop", "width": 7}, {"type": "tavern"}])
def test_a_false_front_carries_a_sign_that_the_street_sees(meshes, brief):
    brief = brief | {"style": "western", "parts": [{"kind": "false front"}]}
    real = meshes(mansard.generate("", 0, brief=brief, source="grammar").building)
    (sign,) = of_kind(real, "sign")
    start, (structure, owners) = sign.mean(axis=0) + np.array([0.1, 30, 0]), real.structure
    _, _, face, behind = structure.ray_cast(start, (0, -1, 0))
    assert real.names[owners[face]] == "false_front" and real.dressed[0].ray_cast(start, (0, -1, 0))[3] < behind


@pytest.mark.parametrize("kind", ["hut", "shed", "barn"])
def test_neither_a_silo_nor_a_fence_hides_the_building_from_the_front_right(meshes, kind):
    brief = {"type": kind, "parts": [{"kind": "silo"}, {"kind": "fence"}]}
    real = meshes(mansard.generate("", 0, brief=brief, source="grammar", density=0).building)
    fronts = [real.centres[n] for n, name in enumerate(real.names) if name.endswith(("wall", "door", "window"))]
    (low, high), (tree, _) = (
        walls_of(real),
        real.tree(n for n in real.dressing if ENTRIES[real.names[n]].kind in ("silo", "fence")),
    )
    fronts = [each for each in fronts if each[1] > (low[1] + high[1]) / 2]
    assert len(fronts) > 1 and not any(tree.ray_cast(each, (0.51, 0.79, 0.34))[0] for each in fronts)
    # Before the building, the fence runs on to both sides of its gate.
    across = [points[:, 0].mean() for points in of_kind(real, "fence") if points[:, 1].min() > high[1] + 1.5]
    assert min(across) < real.centres[IS_DOOR[real.items.classes], 0].min() < max(across)


@pytest.mark.parametrize("side", ["left", "right", "front", "back"])
@pytest.mark.parametrize("name", ["round", "porch", "stilted"])
def test_a_water_wheel_finds_room_on_any_side(meshes, name, side):
    building = with_parts(name, {"kind": "water wheel", "count": 1, "side": side}, density=0)
    (wheel,), real = dressing_found(building, "water wheel"), meshes(building)
    assert side in wheel.sides and (real.floating(), real.overlaps(), real.in_the_way()) == ([], [], [])


def test_a_fire_escape_starts_from_a_lower_roof_where_a_wing_covers_its_side(meshes):
    building = lay((block("body", 3, (0, 3), (0, 3)), block("body", 1, (2, 6), (0, 3))))
    parts = [{"kind": "fire escape", "count": 2, "side": "right"}]
    building = dressed(replace(building, kit="industrial", brief={"parts": parts}, grid=mansard.Grid.even(3, 3)), None)
    assert ["right" in each.sides for each in dressing_found(building, "fire escape")] == [True, True]
    assert meshes(building).floating() == []


@pytest.mark.parametrize("condition", ["ruined", "overgrown"])
def test_nothing_stands_in_rubble_or_bushes(meshes, condition):
    def met(building):
        real = meshes(building)
        traces = [n for n, name in enumerate(real.names) if name in ("rubble_heap", "wild_bush")]
        standing = [n for n in real.dressing if ENTRIES[real.names[n]].place == "floor"]
        assert len(traces) > 2 and len(standing) > 5
        return real.tree(traces)[0].overlap(real.tree(standing)[0])

    parts = [{"kind": "barrels", "count": 3}, {"kind": "crates", "count": 3}, {"kind": "silo"}]
    aged = with_conditions(with_parts("shop", *parts), {condition: 1.0})
    assert met(replace(aged, dressing=with_parts("shop", *parts).dressing + traces_on(aged)))
    assert not met(dressed(aged, "shop"))
