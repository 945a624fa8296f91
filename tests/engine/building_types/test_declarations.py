import pytest

from mansard.engine.brief import vocabulary
from mansard.engine.brief.habits import wanted_parts
from mansard.engine.brief.parts import PARTS
from mansard.engine.brief.traits import TRAITS
from mansard.engine.building_types import TYPES, styled
from mansard.engine.building_types.declaration import listed
from mansard.engine.building_types.style_habits import STYLE_HABITS
from mansard.engine.dressing.kinds import KINDS
from mansard.engine.looks.styles import STYLES
from mansard.engine.massing.blocks import PROFILES, SHAPES
from mansard.engine.massing.roofs import FORMS
from mansard.engine.procedural.design import TowerForm

FAMILIES = {"home", "trade", "work", "civic", "sacred", "defence"}
PART_KINDS = {*vocabulary.PART_KINDS, *KINDS}


def kinds_wanted(brief, name, kit, seeds=range(12)):
    return [{part["kind"] for part in wanted_parts(brief, name, kit, seed)} for seed in seeds]


@pytest.mark.parametrize("name", TYPES)
def test_a_declaration_names_only_what_there_is_in_any_style(name):
    declared = TYPES[name]
    assert {*declared.styles, *declared.by_style} <= set(STYLE_HABITS) and declared.family in FAMILIES
    assert declared.like in ("", *TYPES) and name in declared.phrases
    assert declared.covers[0] < declared.medium[0] < declared.medium[1] < declared.covers[1]
    assert all(hasattr(declared, each) or each in declared.brings for each in declared.firm)
    for kind in (styled(name, style) for style in STYLE_HABITS):
        assert set(kind.roofs) <= {"flat", *TRAITS["roof form"]} and set(kind.windows) <= set(TRAITS["windows"])
        assert set(kind.parts) <= set(PARTS) and set(kind.brings) <= PART_KINDS
        assert set(kind.shapes) <= set(SHAPES) and set(kind.profiles) <= set(PROFILES) and kind.pitch
        assert set(kind.walls) <= set(vocabulary.WALL_MATERIALS)
        assert set(kind.roofings) <= {"masonry", *vocabulary.ROOF_MATERIALS}
        for tower in (TowerForm(*each.split()) for each in kind.towers):
            assert tower.shape in SHAPES and tower.roof in FORMS and tower.profile in PROFILES


def test_every_style_of_a_brief_has_habits_for_families_that_there_are():
    assert set(STYLE_HABITS) == set(vocabulary.STYLES) <= set(STYLES)
    for habits in STYLE_HABITS.values():
        assert {family for key in (*habits.parts, *habits.brings) for family in listed(key)} <= {"all", *FAMILIES}
        assert set(habits.lacks) <= {*PART_KINDS, *PARTS}


def test_no_two_types_claim_one_tag():
    tags = [tag for kind in TYPES.values() for tag in kind.osm_tags]
    assert len(tags) == len(set(tags))


def test_a_style_brings_parts_to_the_families_that_have_them_and_drops_what_is_out_of_place():
    assert all("false front" in kinds and "awning" not in kinds for kinds in kinds_wanted({}, "shop", "western"))
    assert not any("false front" in kinds for kinds in kinds_wanted({}, "barn", "western"))
    assert not any("chimney" in kinds for kinds in kinds_wanted({"style": "sci-fi"}, "cottage", "blockout"))
    assert all("chimney" in kinds for kinds in kinds_wanted({}, "forge", "sci-fi"))
    assert not any("chimney" in kinds for kinds in kinds_wanted({}, "hut", "medieval"))


def test_what_a_brief_says_of_a_part_replaces_the_habit():
    refusal = {"kind": "sails", "count": 0}
    wanted = wanted_parts({"parts": [refusal]}, "windmill", "medieval", 0)
    assert [part for part in wanted if part["kind"] == "sails"] == [refusal]


def test_a_simple_building_has_fewer_parts_but_keeps_those_that_define_it():
    simple, usual, elaborate = (
        kinds_wanted(brief, "windmill", "medieval") for brief in ({"detail": "simple"}, {}, {"detail": "elaborate"})
    )
    assert sum(map(len, simple)) < sum(map(len, usual)) < sum(map(len, elaborate))
    assert all("sails" in kinds for kinds in simple)


def test_an_unusual_style_has_its_own_materials_unless_they_make_the_type():
    assert styled("barn", "western").walls == ("planks",) and styled("barn", "sci-fi").walls == ()
    assert styled("greenhouse", "sci-fi").walls == ("glass",)
    assert styled("barn", "blockout") is TYPES["barn"]


def test_no_two_types_claim_one_phrase_and_a_subtype_has_a_main_type_for_its_parent():
    phrases = [phrase for kind in TYPES.values() for phrase in (*kind.phrases, *kind.near)]
    assert len(phrases) == len(set(phrases))
    assert all(not TYPES[kind.parent].parent for kind in TYPES.values() if kind.parent)


def test_a_subtype_s_parts_come_with_their_details():
    garage = next(part for part in wanted_parts({}, "fire station", "victorian", 0) if part["kind"] == "garage")
    assert (garage["count"], garage["colour"]) == (2, "red")
