"""What the recipes draw, before any network has learned it."""

from itertools import pairwise
from random import Random

import numpy as np
import pytest

from mansard import check
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building.grid import Grid
from mansard.engine.building_types import TYPES
from mansard.engine.graph import regions
from mansard.engine.massing.blocks import unmirrored
from mansard.engine.massing.cells import HALL
from mansard.engine.procedural import fill_slots, plan_massing
from mansard.engine.procedural.design import make_design
from mansard.engine.procedural.plan import Plan


def drawn(name, seeds=range(8), **wishes):
    for seed in seeds:
        rng = Random(seed)
        yield plan_massing(make_design({"type": name, **wishes}, rng), rng)


def towers(massing):
    return [block for block in unmirrored(massing.blocks) if block.kind == "tower"]


def has_a_way_through(massing):
    """At ground level, the rooms fall into a left and a right part."""
    labels = regions(massing.cells.inside[..., 0])
    return len(np.unique(labels[labels >= 0])) == 2


SILHOUETTES = {
    "lighthouse": lambda m: m.blocks[0].shape != "square" and m.blocks[0].profile == "tapered",
    "pagoda": lambda m: (m.blocks[0].roof, m.blocks[0].profile) == ("tiered", "tapered"),
    "observatory": lambda m: m.blocks[0].roof == "dome" and m.blocks[0].shape != "square",
    "hangar": lambda m: m.blocks[0].roof == "barrel_y" and HALL in m.cells.use,
    "factory": lambda m: m.blocks[0].roof.startswith("sawtooth"),
    "barn": lambda m: m.blocks[0].roof == "gambrel_y" and HALL in m.cells.use,
    "church": lambda m: HALL in m.cells.use and [tower.roof for tower in towers(m)] == ["spire"],
    "mosque": lambda m: towers(m)[0].roof in ("dome", "onion") and towers(m)[1].storeys > towers(m)[0].storeys,
    "gatehouse": lambda m: has_a_way_through(m) and {tower.shape for tower in towers(m)} == {"round"},
    "castle": lambda m: sum(tower.shape == "round" for tower in towers(m)) >= 4,
    "pavilion": lambda m: (m.cells.porch > 0).sum() >= 8 * (m.cells.indoor > 0).sum(),
    "gas station": lambda m: (m.cells.terrace & (m.cells.porch > 0)).sum() >= 6,
    "pyramid": lambda m: m.blocks[0].profile == "sloped",
    "motel": lambda m: m.cells.indoor.max() <= 2 and (m.cells.porch == m.cells.indoor.max()).sum() >= 3,
    "arena": lambda m: (
        regions(m.cells.indoor == 0).max() > 0 and {"shed_front", "shed_left"} <= {b.roof for b in m.blocks}
    ),
    "quonset hut": lambda m: m.blocks[0].roof == "barrel_y" and m.blocks[0].storeys == 1,
    "orthodox church": lambda m: [tower.roof for tower in towers(m)] == ["onion"] * 5,
}


@pytest.mark.parametrize("name", SILHOUETTES)
def test_a_type_has_its_silhouette(name):
    assert all(map(SILHOUETTES[name], drawn(name)))


@pytest.mark.parametrize("name", TYPES)
def test_a_type_is_sound_with_three_traits_that_it_does_not_expect(name):
    for seed in range(3):
        rng = Random(f"{name} {seed}")
        asked = rng.sample(sorted(TRAITS.keys() - {"type", "outline"}), 3)
        wishes = {trait: rng.choice(TRAITS[trait][: 6 if trait == "storeys" else None]) for trait in asked}
        design = make_design({"type": name, **wishes}, rng)
        order, states = fill_slots(plan_massing(design, rng), design, rng)
        assert check(order.pieces(states)[0], Grid.even(3, 3)).faults == (), wishes


@pytest.mark.parametrize("name", ["castle", "church", "mansion", "warehouse", "prison", "hotel"])
def test_large_types_seldom_repeat(name):
    assert len({massing.cells for massing in drawn(name, range(40))}) >= 36


@pytest.mark.parametrize(
    ("name", "style", "roofs"),
    [
        ("castle", "east asian", {"tiered"}),
        ("temple", "east asian", {"swept"}),
        ("temple", "classical", {"gabled_y", "low_gabled_y"}),
        ("house", "middle eastern", {"flat"}),
        ("house", "nordic", {"gabled_x"}),
        ("hangar", "gothic", {"barrel_y"}),
    ],
)
def test_a_style_changes_the_roof_unless_that_makes_the_type(name, style, roofs):
    assert {massing.blocks[0].roof for massing in drawn(name, style=style)} <= roofs


@pytest.mark.parametrize("units", [1, 2, 5, 9])
@pytest.mark.parametrize("storeys", ["1", "2", "4"])
def test_the_houses_of_a_row_touch_and_are_alike_in_mirrored_pairs(units, storeys):
    rng = Random(units)
    plan = Plan(make_design({"type": "townhouse", "storeys": storeys}, rng), rng)
    plan.row(units)
    houses = sorted(unmirrored(plan.blocks), key=lambda house: house.x0)
    assert len(houses) == units and len(plan.blocks) == (units + 1) // 2 and houses[0].storeys == int(storeys)
    assert all(other == house.moved(2, 0) for house, other in pairwise(houses))


@pytest.mark.parametrize("name", [name for name, kind in TYPES.items() if kind.small_town])
def test_a_big_type_has_a_small_town_form(name):
    styles = [{"style": style} for style in ("western", "suburban") if style not in TYPES[name].styles]
    for wishes in ({"size": "small"}, *styles):
        assert all((m.cells.indoor > 0).sum() <= 16 and m.blocks[0].storeys <= 3 for m in drawn(name, **wishes))
    assert all((m.cells.indoor > 0).sum() > 11 for m in drawn(name, range(4), style="western", size="large"))


def test_a_prison_of_one_storey_is_a_jail_unless_it_has_a_yard():
    assert not any(map(towers, drawn("prison", storeys="1")))
    assert all(map(towers, drawn("prison", storeys="1", courtyard="yes")))


def test_a_pyramid_with_a_flat_roof_rises_in_steps_to_a_shrine():
    for massing in drawn("pyramid", roof="flat"):
        *steps, shrine = (block for block in massing.blocks if block.kind == "hall")
        assert len(steps) >= 3 and (shrine.y1 - shrine.y0, shrine.profile) == (2, "plumb")
        assert all((b.x1, b.storeys) == (a.x1 - 1, a.storeys + 1) for a, b in pairwise([*steps, shrine]))


def test_a_pair_of_wings_is_symmetric_about_a_core_of_odd_width():
    rng = Random(0)
    plan = Plan(make_design({"type": "mansion", "style": "victorian", "roof form": "gabled"}, rng), rng)
    plan.core(7, 2)
    plan.wings(2, 1)
    core, *wings = unmirrored(plan.blocks)
    assert sorted((wing.x0, wing.x1) for wing in wings) == [(core.x0, core.x0 + 2), (core.x1 - 2, core.x1)]
