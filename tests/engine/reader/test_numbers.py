"""A number reaches only the thing that it measures."""

import pytest

from mansard.engine.reader import read_brief


def measures(prompt):
    return {key: value for key, value in read_brief(prompt).items() if key in ("width", "depth", "height", "storeys")}


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("a keep 14 m on a side and 31 m high", {"width": 14, "depth": 14, "height": 31}),
        ("a temple, 36 m at the base and 19 m tall", {"width": 36, "depth": 36, "height": 19}),
        ("a pagoda, 12 m per side", {"width": 12, "depth": 12}),
        ("a temple, 20 m at the base, 50 m long", {"width": 20, "depth": 50}),
        ("a tower of 9 m, 30 m tall", {"height": 30}),
    ],
)
def test_a_side_is_no_height_and_a_named_length_beats_a_guess(prompt, said):
    assert measures(prompt) == said


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("an office of six storeys. The floor-to-floor height is 4 m", {"storeys": 6}),
        ("a hotel, storey height: 3.5 m", {}),
        ("a shrine raised 2 m on a platform", {}),
        ("a shrine raised 2 m on a platform, 9 m tall", {"height": 9}),
        ("a courtyard house with low walls 1.4 m high", {}),
        ("an office, 3 floors 12 m high", {"storeys": 3, "height": 12}),
        ("a house on stilts, 8 m tall", {"height": 8}),
    ],
)
def test_the_height_of_something_else_is_not_the_buildings(prompt, said):
    assert measures(prompt) == said


@pytest.mark.parametrize(
    ("prompt", "storeys"),
    [
        ("a lighthouse. A two-storey warden's house is attached", None),
        ("a church with an attached single-storey hall", None),
        ("a mansion with a one-storey wing, three floors", 3),
        ("a two-storey house attached to a barn", 2),
        ("a house with two floors and a wing", 2),
        ("house 2 storey attached garage", 2),
    ],
)
def test_an_annexes_storeys_are_not_the_buildings(prompt, storeys):
    assert read_brief(prompt).get("storeys") == storeys


@pytest.mark.parametrize(
    ("prompt", "part"),
    [
        ("a town hall with an arcade of seven arches", {"kind": "arcade", "bays": 7}),
        ("a villa with a four-arch loggia", {"kind": "arcade", "bays": 4}),
        ("a palace with two loggias", {"kind": "arcade", "count": 2}),
        ("a tower with a clock face on all four sides", {"kind": "clock"}),
        ("a station with a clock on two sides", {"kind": "clock"}),
        ("a station with a clock", {"kind": "clock", "count": 1}),
    ],
)
def test_no_count_is_given_rather_than_a_wrong_one(prompt, part):
    assert read_brief(prompt)["parts"] == [part]
