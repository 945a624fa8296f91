import pytest

from mansard.engine.building_types import TYPES
from mansard.engine.looks.styles import STYLES
from mansard.engine.streets import settlements
from mansard.engine.streets.reading import read_street
from mansard.engine.streets.roster import Roster, brief_of


def named(prompt):
    return [(each.count, each.brief["type"]) for each in read_street(prompt).named]


@pytest.mark.parametrize(
    ("prompt", "kind", "style"),
    [
        ("medieval village with a town hall", "village", "medieval"),
        ("a tavern in a fantasy vilage", "village", "fantasy"),
        ("wild west town", "western town", "western"),
        ("victorian fishing village", "harbour", "victorian"),
        ("hamlet with a farm", "village", "medieval"),
        ("cyberpunk street", "city block", "cyberpunk"),
        ("a row of brick houses", "terrace", "victorian"),
    ],
)
def test_the_settlement_and_its_style(prompt, kind, style):
    street = read_street(prompt)
    assert (street.settlement.name, street.shared["style"]) == (kind, style)


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("village with a tavern, a forge and a chapel", [(1, "tavern"), (1, "forge"), (1, "chapel")]),
        ("town with a church with a spire and a tower, a town hall", [(1, "church"), (1, "town hall")]),
        ("town with three two-storey shops and a pair of barns", [(3, "shop"), (2, "barn")]),
        ("village of cottages with a chapel", [(0, "cottage"), (1, "chapel")]),
        ("castle town with barn doors", [(1, "castle")]),
        ('street with an inn called "Fox, Goose and Barn" and a mill', [(1, "tavern"), (1, "watermill")]),
    ],
)
def test_named_buildings_and_their_counts(prompt, expected):
    assert named(prompt) == expected


def test_details_stay_with_their_building_and_the_rest_is_shared():
    street = read_street("stone village with two red barns, a red and white lighthouse and a dragon, snowy")
    barns, lighthouse = (each.brief["walls"] for each in street.named)
    assert (barns, lighthouse) == ({"colour": "red"}, {"colour": "red", "second_colour": "white"})
    assert street.shared == {"style": "medieval", "walls": {"material": "stone"}, "condition": ["snowy"]}
    assert street.ignored == ["dragon"]


def test_a_number_of_houses_is_the_whole():
    street = read_street("village of 30 thatched houses")
    assert (street.most, street.named, street.shared["roof"]) == (30, [], {"material": "thatch"})


@pytest.mark.parametrize("prompt", ["village with no church", "village with a mosque"])
def test_a_landmark_gives_way_to_the_prompt(prompt):
    assert "chapel" in [each.type for each in Roster(read_street("village"), 0).special(1000)]
    assert "chapel" not in [each.type for each in Roster(read_street(prompt), 0).special(1000)]


def test_a_feature_goes_to_one_building():
    orders = Roster(read_street("town with a fountain, a church and an inn"), 0).special(0)
    assert [each.type for each in orders if "parts" in each.brief] == ["tavern"]


def test_the_tables_name_only_what_is_declared():
    for kind in settlements.SETTLEMENTS.values():
        entries = (*kind.heart, *kind.outskirts, *kind.terraced, *kind.landmarks)
        assert kind.style in STYLES and all(brief_of(each)["type"] in TYPES for each in entries)
    for style, table in settlements.STAND_INS.items():
        assert style in STYLES and {*table, *table.values()} <= {*TYPES, ""}
    assert settlements.PLACES.keys() <= TYPES.keys()
    assert {kind.family for kind in TYPES.values()} <= settlements.FAMILY_PLACES.keys()
