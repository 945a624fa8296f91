import pytest

from mansard.engine.errors import MansardError
from mansard.engine.notes import read_note
from mansard.engine.notes.things import Order, Resize, Thing


def brief(order: Order) -> tuple:
    action, thing, value = order
    if action == "add":
        return action, thing.kind, *thing.sides, value.how, thing.count
    value = value[0].kind if action == "swap" else next(iter(value.values())) if action == "paint" else value
    return action, thing.kind, *thing.sides, *[value] * (value is not None)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("paint the doors and shutters blue", [("paint", "door", "blue"), ("paint", "shutters", "blue")]),
        ("bottle green on the roof", [("paint", "roof", "green")]),
        ("lanterns have to come off", [("remove", "lantern")]),
        ("porch stays, fence goes", [("remove", "fence")]),
        ("a green roof, but never mind", []),
        ("it looks naked without shutters", [("add", "shutters", "more", None)]),
        ("lights out", [("remove", "condition")]),
        ("same number of floors, but modern", [("paint", "", "modern")]),
        ("roof should just be one slope", [("roof_form", "roof", "shed")]),
        ("should have 2 baths", [("add", "room", "exactly", 2)]),
        ("roof blue walls white", [("paint", "roof", "blue"), ("paint", "walls", "white")]),
        ("change the walls from brick to stone", [("paint", "walls", "stone")]),
        ("make the red roof green", [("paint", "roof", "green")]),
        ("mkae the rooof grean", [("paint", "roof", "green")]),
        ("lose the chimney and the porch", [("remove", "chimney"), ("remove", "porch")]),
        ("take the sign off the front", [("remove", "sign", "front")]),
        ("take the tower down a storey", [("resize", "tower", Resize("height", "by", -1, "storeys"))]),
        ("the tower is too short, add two storeys", [("resize", "tower", Resize("height", "by", 2, "storeys"))]),
        ("make it three storeys tall", [("resize", "", Resize("height", "to", 3, "storeys"))]),
        ("10 feet wider", [("resize", "", Resize("width", "by", 3.05, "metres"))]),
        ("shrink it to 6 m deep", [("resize", "", Resize("depth", "to", 6, "metres"))]),
        ("add three chimneys", [("add", "chimney", "more", 3)]),
        ("one chimney is enough", [("add", "chimney", "exactly", 1)]),
        ("wings left and right", [("add", "wing", "left", "some", 1), ("add", "wing", "right", "some", 1)]),
        ("a door instead of this window", [("swap", "window", "door")]),
        ("replace the roof with a flat one", [("roof_form", "roof", "flat")]),
        ("too many windows", [("thin", "window")]),
        ("the sign should say Tom & Sons", [("text", "sign", "Tom & Sons")]),
        ("door needs to stand out, go red with it", [("paint", "door", "red")]),
        ("door should be on the left", [("move", "door", (Thing(sides=("left",)), None))]),
        ("windows should be added at the back", [("add", "window", "back", "more", None)]),
        ("hipped roof, it snows a lot", [("roof_form", "roof", "hipped")]),
        ("too high, down two storeys", [("resize", "", Resize("height", "by", -2, "storeys"))]),
        (
            "9 m deep by 15 m wide",
            [("resize", "", Resize("depth", "to", 9, "metres")), ("resize", "", Resize("width", "to", 15, "metres"))],
        ),
        ("take 3 m off the left", [("resize", "", Resize("width", "by", -3, "metres"))]),
        ("the wing is hiding the tower, remove it", [("remove", "wing")]),
        ("players keep bumping into the fence, delete it", [("remove", "fence")]),
        ("roof's too shallow", [("resize", "roof", Resize("pitch", "by", 1))]),
        ("taller, two more floors", [("resize", "", Resize("height", "by", 2, "storeys"))]),
        ("too narrow, add 4 m", [("resize", "", Resize("width", "by", 4, "metres"))]),
        ("too small, add a wing", [("add", "wing", "more", 1)]),
        ("take the top floor off", [("remove", "storey")]),
        ("twice as many floors", [("resize", "", Resize("height", "times", 2))]),
        ("the tower should go on the left", [("move", "tower", (Thing(sides=("left",), every=True), None))]),
        ("take the chimneys down to one", [("add", "chimney", "exactly", 1)]),
        ("not enough windows", [("add", "window", "more", None)]),
        ("flat roof for the helipad", [("roof_form", "roof", "flat")]),
        ("remove all the props but the sign", [("remove", "dressing")]),
        ("on the left side, remove the windows", [("remove", "window", "left")]),
        ("what if the roof was green?", [("paint", "roof", "green")]),
        ("tower red, the rest white", [("paint", "building", "white"), ("paint", "tower", "red")]),
        (
            "left tower red, the other tower blue",
            [("paint", "tower", "left", "red"), ("paint", "tower", "right", "blue")],
        ),
        ("make it one storey", [("resize", "", Resize("height", "to", 1, "storeys"))]),
        ("too few windows", [("add", "window", "more", None)]),
        ("the sides have no windows, add a few", [("add", "window", side, "more", None) for side in ("left", "right")]),
        ("I don't want any windows", [("remove", "window")]),
        ("clear the entrance of props", [("remove", "dressing")]),
        ("chimneys: none", [("remove", "chimney")]),
        ("make the thatch darker", [("paint", "roof", -1)]),
        ("make it more cosy", []),
        ("I like the red door", []),
        ("does it have a chimney?", []),
        ("drop the gothic", []),
        ("the porch light is ugly, remove it", []),
        ("the porch railing is ugly, remove it", []),
        ("the chimney cap is ugly, remove it", []),
        ("the player is too small", []),
        ("don't add a chimney", []),
        ("the roof is blue", []),
    ],
)
def test_a_note_gives_its_orders(note, expected):
    assert [brief(order) for request in read_note(note) for order in request.orders] == expected


@pytest.mark.parametrize(
    "note", ["paint the gutters red", "rotate the tower", "give it red gutters", "the gutter is ugly, remove it"]
)
def test_an_unknown_noun_or_verb_gives_no_order(note):
    requests = read_note(note)
    assert requests and all(request.doubt and not request.orders for request in requests)


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("the tower is a bit stumpy", ("resize", "tower", Resize("height", "by", 1))),
        ("it's for a viking village", ("paint", "", "nordic")),
        ("bedaub the roof with green", ("paint", "roof", "green")),
    ],
)
def test_a_guess_is_told(note, expected):
    (request,) = read_note(note)
    assert [brief(order) for order in request.orders] == [expected] and "to mean" in request.remarks[0]


def test_a_remark_beside_a_request_is_no_wish():
    orders = [order for request in read_note("it's for a viking village, add a porch") for order in request.orders]
    assert [brief(order) for order in orders] == [("add", "porch", "more", 1)]


def test_what_is_to_be_kept_is_spared():
    _, kept = read_note("paint everything red except the left tower")
    assert kept.spared == [Thing("tower", sides=("left",))]


def test_no_text_breaks_the_reader():
    for note in (
        "",
        " ",
        "!!!",
        "the the of",
        "and , and",
        "\0\u202e建物",
        "1e999 m wide",
        '"',
        "{,verb=add,} }{",
        "a " * 290,
    ):
        read_note(note)
    with pytest.raises(MansardError, match="at most"):
        read_note("blue " * 200)


def test_a_sign_s_words_are_spelled_as_the_note_spells_them():
    (request,) = read_note("should read Fish & Chips")
    assert [brief(order) for order in request.orders] == [("text", "sign", "Fish & Chips")]
