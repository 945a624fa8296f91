import pytest

from mansard.engine.brief import vocabulary
from mansard.engine.brief.look import kit_of, style_of
from mansard.engine.building_types import TYPES
from mansard.engine.looks.materials import MATERIALS
from mansard.engine.looks.paints import mixed, names_of
from mansard.engine.looks.palettes import USUAL_PALETTE, coats_in
from mansard.engine.looks.styles import STYLES
from mansard.primitives_library import Kit


def test_palettes_name_real_roles_and_materials_and_styles_share_no_phrase():
    phrases = [phrase for style in STYLES.values() for phrase in style.phrases]
    assert len(phrases) == len(set(phrases)) and all(phrase == phrase.lower() for phrase in phrases)
    for palette in (USUAL_PALETTE, *(style.materials for style in STYLES.values())):
        for role, listed in palette.items():
            assert role.partition(" on ")[0] in (*USUAL_PALETTE, "any")
            assert all(coat.material in MATERIALS and len(bytes.fromhex(coat.colour)) == 3 for coat in coats_in(listed))


def test_every_style_and_every_kit_of_the_first_release_is_a_kit():
    assert {*vocabulary.STYLES, "plaster", "stone", "timber", "brick", "modern", "lacquer", "blockout"} == set(STYLES)


def test_a_style_is_one_declaration(monkeypatch):
    monkeypatch.setitem(STYLES, "new", STYLES["brick"].but("new", ("new",), {"roof": "clay_tiles"}, shutters=True))
    assert Kit("new").material("roof") == MATERIALS["clay_tiles"] and Kit("new").material("wall").unit
    assert "shutter" in set(Kit("new").mesh("window_wall").materials) - set(Kit("brick").mesh("window_wall").materials)


@pytest.mark.parametrize("style", vocabulary.STYLES)
def test_any_material_goes_with_any_style(style):
    for key, role, families in (
        ("walls", "wall", vocabulary.WALL_MATERIALS),
        ("roof", "roof", vocabulary.ROOF_MATERIALS),
    ):
        for family in families:
            brief = {"style": style, key: {"material": family}}
            assert kit_of(brief) == style and style_of(brief, style).material(role).family == family


def test_only_a_regional_material_brings_a_style_that_the_type_lacks():
    regional = {"adobe": "middle eastern", "logs": "nordic", "timber": "medieval", "lacquer": "east asian"}
    for family in vocabulary.WALL_MATERIALS:
        kits = {kit_of({"type": "office", "walls": {"material": family}}, seed) for seed in range(12)}
        assert kits <= ({regional[family]} if family in regional else set(TYPES["office"].styles)), family


def test_a_colour_is_recognisable_on_every_material():
    for family in {material.family for material in MATERIALS.values()}:
        assert [name for name in vocabulary.COLOURS if name not in names_of(mixed(name, family))] == [], family
    assert mixed("#ff0000", "stone") == "ff0000"


def test_a_blockout_is_grey_in_every_role():
    for role in (*USUAL_PALETTE, *MATERIALS):
        material = Kit("blockout").material(role)
        assert not material.pattern and max(channels := bytes.fromhex(material.colour)) - min(channels) < 30


def test_a_type_s_own_material_brings_no_other_style():
    assert kit_of({"type": "cabin", "walls": {"material": "logs"}}) == kit_of({"type": "cabin"})
