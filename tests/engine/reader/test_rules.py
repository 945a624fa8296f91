"""What rules read beyond the encoder's tags."""

import pytest

from mansard.engine.brief import vocabulary
from mansard.engine.brief.document import named_type, tidied
from mansard.engine.catalogue.props import PROPS
from mansard.engine.reader import read_brief


def kinds(prompt):
    return [part["kind"] for part in read_brief(prompt).get("parts", ())]


def test_every_prop_is_read_by_its_name():
    assert [kind for kind in PROPS if kind not in kinds(f"mansion with a {kind}, stone walls")] == []


def test_every_phrase_of_a_subtype_names_it():
    read = {phrase: named_type(read_brief(phrase)) for phrase in vocabulary.SUBTYPE_OF}
    assert {phrase: name for phrase, name in read.items() if name != vocabulary.SUBTYPE_OF[phrase]} == {}


def test_every_hint_names_a_type():
    assert all(tidied({"type": hint.name}) for hint in vocabulary.TYPE_HINTS.values())


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("office with three red wind turbines on the left",
         [{"kind": "wind turbine", "count": 3, "side": "left", "colour": "red"}]),
        ("villa with a rooftop pool", [{"kind": "pool", "count": 1, "side": "top"}]),
        ("villa without a pool", [{"kind": "pool", "count": 0}]),
        ("castle with gargoyles", [{"kind": "gargoyle", "amount": "several"}]),
        ("hotel with balconies on every floor", [{"kind": "balcony", "amount": "many"}]),
        ("temple with glowing green lines", [{"kind": "light strips", "colour": "green"}]),
        ("fishing hut with a jetty", [{"kind": "pier", "count": 1}]),
        ("shed w/o windows", [{"kind": "window", "count": 0}]),
        ("office with a water tank on legs", [{"kind": "water tank", "count": 1}]),
        ("ruin with only the chimney left intact", [{"kind": "chimney"}]),
        ("inn with beams sticking out of the walls", [{"kind": "roof beams"}]),
        ("warehouse with loading doors on every floor", [{"kind": "hayloft door", "amount": "many"}]),
        ("house with smashed windows", [{"kind": "window", "form": "broken"}]),
    ],
)  # fmt: skip
def test_the_words_beside_a_prop_reach_it(prompt, parts):
    assert read_brief(prompt)["parts"] == parts


@pytest.mark.parametrize(
    "prompt",
    ["well lit cottage", "cottage, well built", "cabin by a pond", "hut among trees", "gun shop", "tank factory"],
)
def test_scenery_and_words_in_another_sense_ask_for_no_prop(prompt):
    assert kinds(prompt) == []


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("inn with brass gears", {}),
        ("castle with a curtain wall", {}),
        ("crooked inn", {"stance": "crooked"}),
        ("inn with a sagging roof", {"roof": {"stance": "sagging"}}),
        ("inn with coffins leaning outside", {}),
        ("inn with crow-stepped gables", {"roof": {"gable": "stepped"}}),
        ("inn of dark stone", {"walls": {"material": "stone", "tone": "dark"}}),
        ("inn, green ground floor", {"walls": {"base_colour": "green"}}),
        ("inn with a broken fence", {"condition": ["old"]}),
        ("villa, white, flat roofs", {"walls": {"colour": "white"}, "roof": {"form": "flat"}}),
        ("longhouse, 24 m long", {"width": 24}),
        ("church, 24 m long", {"depth": 24}),
        ("raider outpost", {"setting": "post-apocalyptic"}),
        ("pawn shop", {"trade": "pawn shop"}),
    ],
)
def test_what_is_read_of_the_whole(prompt, said):
    brief = read_brief(prompt)
    assert {
        key: value for key, value in brief.items() if key not in ("type", "parts", "ignored", "approximated")
    } == said


def test_a_trade_suggests_a_type_and_says_so():
    brief = read_brief("coastal observation post")
    assert (brief["type"], brief["approximated"]) == ("bunker", [{"words": "observation post", "as": "bunker"}])


def test_a_negation_is_never_listed_as_ignored_by_itself():
    prompts = ("cottage with no, like, chimney", "barn, no", "house, not pink", "hut with no dragon")
    ignored = [read_brief(prompt).get("ignored", []) for prompt in prompts]
    assert not {"no", "not"} & {words for each in ignored for words in each} and ignored[-1] == ["no dragon"]
