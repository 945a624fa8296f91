import pytest

from mansard import MansardError
from mansard.engine.pipeline.loading import compact_model


@pytest.mark.parametrize(
    ("prompt", "storeys"),
    [
        ("bungalow with 3 bedrooms", None),
        ("build house 10x10", None),
        ("warehouse 30 m long", None),
        ("50s house", None),
        ("mansion with 25 rooms", None),
        ("inn with a single door and seven chimneys", None),
        ("inn with a balcony on the second floor", None),
        ("inn whose upper floor overhangs the street", None),
        ("villa with 3 floor-to-ceiling windows", None),
        ("8 x 6 m, one storey", 1),
        ("1.5 storey cottage", 1),
        ("2½-story house", 2),
        ("two and a half storeys", 2),
        ("hotel, 60 rooms, 5 Floors, built in 1912", 5),
        ("nineteen\u2011storey office", 19),
        ("house with a couple of floors", 2),
        ("flats, floors: 7", 7),
        ("shop, 3F, 20 ft wide", 3),
        ("flats, ground floor plus three", 4),
        ("cottage, ground floor only", 1),
    ],
)
def test_only_a_number_of_storeys_is_read_as_one(prompt, storeys):
    wishes = compact_model().read(prompt).wishes
    assert wishes.get("storeys") == (storeys and str(storeys))
    assert storeys or "height" not in wishes


@pytest.mark.parametrize("prompt", ["tower, 21 floors", "twenty-one storey tower", "a hundred stories"])
def test_too_many_storeys_are_refused(prompt):
    with pytest.raises(MansardError, match="limit of 20"):
        compact_model().read(prompt)
