"""Props, podiums and what a brief's amounts mean, on real meshes."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import mansard
from mansard.engine.brief.checking import not_built
from mansard.engine.catalogue import class_mask
from mansard.engine.catalogue.dressing import ENTRIES
from mansard.engine.catalogue.props import PROPS
from mansard.engine.dressing import dressing_found
from mansard.engine.dressing.kinds import KINDS
from mansard.engine.massing import FRONT
from mansard.tests.engine.dressing.test_placing import of_kind, with_parts

# They hang in the air, go before windows, or hold a roof or a door within them.
_ALOOF = ("smoke", "crows", "mushroom cap", "round door", "great tree", "noren", "drones", "tusks", "earth bank")
_ALOOF += tuple(kind for kind in PROPS if KINDS[kind][0].fitted)


def generated(**brief):
    return mansard.generate("", 0, brief=brief, source="grammar")


def test_every_prop_is_built_when_asked_for():
    def stands(kind):
        return any(dressing_found(with_parts(name, {"kind": kind}, density=0), kind) for name in ("cottage", "shop"))

    assert [kind for kind in PROPS if not stands(kind)] == []


@pytest.mark.parametrize("name", ["shop", "cottage", "round", "stilted"])
def test_none_floats_overlaps_or_is_in_the_way(meshes, name):
    kinds = Random(name).sample(sorted(PROPS.keys() - set(_ALOOF)), 12)
    real = meshes(with_parts(name, *({"kind": kind} for kind in kinds), density=0))
    assert len(real.dressing) > 10
    assert (real.floating(), real.overlaps(), real.in_the_way()) == ([], [], [])


def test_what_is_asked_for_on_top_gets_a_flat_roof_and_stands_on_it(meshes):
    result = generated(type="hotel", style="victorian", storeys=3, parts=[{"kind": "pool", "side": "top"}])
    (pool,) = of_kind(meshes(result.building), "pool")
    assert not result.not_built and pool[:, 2].min() > 2.9 * result.building.grid.storeys[0]


def test_a_podium_lifts_the_building_and_its_stair_reaches_from_the_land_to_the_floor(meshes):
    result = generated(type="temple", style="classical", parts=[{"kind": "podium"}])
    real = meshes(result.building)
    floor = max(real.mesh(n)[0][:, 2].max() for n, name in enumerate(real.names) if name == "foundation")
    stair, tops = of_kind(real, "grand stair")[0], [points[:, 2].max() for points in of_kind(real, "podium")]
    assert result.report.sound and not result.not_built and floor > 1.5
    assert stair[:, 2].min() == pytest.approx(0, abs=0.02) and np.isclose(stair[:, 2], floor, atol=0.03).any()
    assert floor - 0.3 < min(tops) <= max(tops) < floor


def test_a_gate_stands_in_the_gap_of_a_wall(meshes):
    real = meshes(with_parts("cottage", {"kind": "garden gate"}, {"kind": "perimeter wall"}, density=0))
    (gate,) = (real.centres[n] for n in real.dressing if real.names[n] == "gate")
    walls = np.array([real.centres[n] for n in real.dressing if ENTRIES[real.names[n]].kind == "perimeter wall"])
    front = walls[np.isclose(walls[:, 1], walls[:, 1].max())]
    assert gate[1] == pytest.approx(front[0, 1], abs=0.02) and front[:, 0].min() < gate[0] < front[:, 0].max()


@pytest.mark.parametrize("kind", ["tower", "chimney", "bay window", "car"])
def test_several_are_at_least_two(kind):
    result = generated(type="house", storeys=2, size="large", parts=[{"kind": kind, "amount": "several"}])
    one = generated(type="house", storeys=2, size="large", parts=[{"kind": kind, "count": 1}]).building
    misses = not_built(replace(one, brief=result.brief), "house")
    assert not result.not_built and [miss.instead for miss in misses] == ["1 instead"]


def test_a_podiums_stair_leads_to_doors_that_are_in_a_passage():
    parts = [{"kind": "gateway", "count": 1}, {"kind": "podium"}]
    building = generated(type="gatehouse", parts=parts).building
    assert all(way.turn != FRONT for way in building.massing.access if way.kind in ("door", "gate"))
    assert FRONT in building.dressing.turns[class_mask("grand_stair", "podium_stair")[building.dressing.classes]]
