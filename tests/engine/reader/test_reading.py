"""The shipped reader."""

import json
from functools import cache
from random import Random

import pytest

from mansard.engine.brief import vocabulary
from mansard.engine.reader import lexicon, read_brief


def facts(prompt):
    return {key: value for key, value in read_brief(prompt).items() if key not in ("ignored", "approximated")}


def test_each_colour_number_side_and_negation_reaches_its_own_part():
    assert read_brief("red barn with a green roof and two round towers on the left, 12 x 20 m, no chimney") == {
        "type": "barn",
        "walls": {"colour": "red"},
        "roof": {"colour": "green"},
        "width": 12,
        "depth": 20,
        "parts": [{"kind": "tower", "count": 2, "shape": "round", "side": "left"}, {"kind": "chimney", "count": 0}],
    }


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("inn with yellow shutters and 3 dormers at the rear", [("shutters", "yellow"), ("dormer", 3, "back")]),
        ("villa without a porch or balconies, but with two chimneys", [("porch", 0), ("balcony", 0), ("chimney", 2)]),
        ("a windowless prison", [("window", 0)]),
        ("hotel, a balcony on the third floor", [("balcony", 1, 3)]),
        ("palace with two wings, left and right", [("wing", 1, "left"), ("wing", 1, "right")]),
        ("station with two clock towers", [("clock",), ("tower", 2)]),
        ("temple, pillars all round, zero windows", [("columns", "around"), ("window", 0)]),
        ("fort with a turret at each corner", [("tower", "corner", 4)]),
        ("museum fronted by a colonnade", [("columns", "full")]),
    ],
)
def test_parts(prompt, parts):
    assert [tuple(part.values()) for part in read_brief(prompt)["parts"]] == parts


@pytest.mark.parametrize(
    ("words", "numbers"),
    [
        ("30 ft wide and 50 feet deep", {"width": 9.14, "depth": 15.24}),
        ("7 by 9 blocks, 5 high", {"width": 7, "depth": 9, "height": 5}),
        ("10x14x6m", {"width": 10, "depth": 14, "height": 6}),
        ("width: 7,5 m, height: 11 m", {"width": 7.5, "height": 11}),
        ("20' x 30', 2 floors", {"width": 6.1, "depth": 9.14, "storeys": 2}),
        ("two-and-a-half storeys", {"storeys": 2.5}),
        ("a storey and a half", {"storeys": 1.5}),
        ("ground floor plus two", {"storeys": 3}),
        ("one hundred and twenty floors", {"storeys": 120}),
        ("12ft 6in wide", {"width": 3.81}),
        ("w=10 d=8 h=5", {"width": 10, "depth": 8, "height": 5}),
        ("12 m wide, 9 m to the ridge", {"width": 12, "height": 9}),
        ("3F", {"storeys": 3}),
        ("built in 1890, for level 4, 8k, 35mm", {}),
        ("3 bedrooms", {"rooms": [{"kind": "bedroom", "count": 3}]}),
    ],
)
def test_numbers_are_exact_and_only_what_the_prompt_calls_them(words, numbers):
    assert facts(f"house, {words}") == {"type": "house", **numbers}


@pytest.mark.parametrize(
    ("words", "amount"),
    [
        ("tons of stained glass windows", "lots of"),
        ("not so many windows", "few"),
        ("only a window or two", "minimal"),
        ("little windows", None),
        ("many doors and a window", None),
    ],
)
def test_amounts_of_windows(words, amount):
    brief = read_brief(f"mansion, {words}")
    assert brief.get("windows") == amount and {"kind": "window", "count": 0} not in brief.get("parts", ())


def test_typos_case_and_accents_are_forgiven():
    assert facts("MEDEIVAL Château with a thached roof, 3 storys") == {
        "type": "mansion",
        "style": "medieval",
        "theme": "chateau",
        "roof": {"material": "thatch"},
        "storeys": 3,
    }


def test_scenery_and_talk_of_the_picture_set_nothing_and_are_listed():
    brief = read_brief("oil painting of a chapel near a huge castle, blue sky, a red dragon, by Grant Wood, 4k")
    ignored = ["oil painting", "near a huge castle", "blue sky", "red dragon", "by Grant Wood", "4k"]
    assert brief == {"type": "chapel", "ignored": ignored}


def test_what_we_lack_becomes_the_nearest_thing_and_says_so():
    assert read_brief("a Hermitage") == {
        "type": "monastery",
        "approximated": [{"words": "Hermitage", "as": "monastery"}],
    }
    assert read_brief("house with a hearse")["approximated"] == [{"words": "hearse", "as": "car"}]
    assert read_brief("an old consulate")["approximated"] == [{"words": "consulate", "as": "mansion"}]


def test_a_colour_may_be_a_shade_or_a_code():
    assert read_brief("teal shed with a #FF8800 roof") == {
        "type": "shed",
        "walls": {"colour": "#1f7f82"},
        "roof": {"colour": "#ff8800"},
    }


def test_a_row_of_houses_is_a_townhouse():
    assert read_brief("a row of five houses") == {"type": "townhouse", "units": 5}


def test_the_official_prompts():
    assert read_brief("apartment, multi-story, pitched roof, minimal windows") == {
        "type": "apartment",
        "rise": "multi-story",
        "roof": {"form": "pitched"},
        "windows": "minimal",
    }
    assert read_brief("castle, single-story, flat roof, simple design") == {
        "type": "castle",
        "storeys": 1,
        "roof": {"form": "flat"},
        "detail": "simple",
    }


CAPTION_PHRASES = {
    "single-story": {"storeys": 1},
    "1 storey": {"storeys": 1},
    "real outline": {"outline": "real"},
    "real footprint": {"outline": "real"},
    "blockout": {"kit": "blockout"},
    "modern": {"style": "modern"},
    "minimal windows": {"windows": "minimal"},
    "no windows": {"parts": [{"kind": "window", "count": 0}]},
    **{f"{amount} windows": {"windows": amount, "parts": [{"kind": "window"}]} for amount in ("few", "lots of")},
    **{f"{count} storeys": {"storeys": count} for count in range(2, 21)},
    **{rise: {"rise": rise} for rise in vocabulary.RISES},
    **{size: {"size": size} for size in vocabulary.SIZES},
    **{f"{detail} design": {"detail": detail} for detail in vocabulary.DETAILS},
    **{f"{form} roof": {"roof": {"form": form}} for form in ("flat", "pitched", "hipped", "gabled", "mansard")},
    **{name: {"walls": {"material": name}} for name in ("plaster", "stone", "timber", "brick", "lacquer")},
    **{
        f"{no}{phrase}": {"parts": [{"kind": kind} | ({"count": 0} if no else {})]}
        for phrase, kind in {"towers": "tower", "balconies": "balcony"}.items()
        | {(name, name) for name in ("courtyard", "columns", "battlements")}
        for no in ("", "no ")
    },
}


def test_every_type_and_every_phrase_of_a_caption_is_read_exactly():
    assert [name for name in vocabulary.TYPES if read_brief(name) != {"type": name}] == []
    read = {phrase: read_brief(f"mansion, {phrase}") for phrase in CAPTION_PHRASES}
    assert read == {phrase: {"type": "mansion", **said} for phrase, said in CAPTION_PHRASES.items()}


def test_words_past_what_the_encoder_holds_are_listed_as_ignored():
    brief = read_brief("barn, " + "lovely " * 5000 + "no chimney")
    assert "parts" not in brief and brief["ignored"][-1].endswith("no chimney")


def test_any_text_gives_a_brief_of_declared_values_and_of_its_own_words():
    random = Random(0)
    oddities = "0 1 2.5 1e9 x m ft ' floors no and a half , . - ½ ² ٣ 城 🏰 #ff0000 #12 ß İ"
    junk = [*oddities.split(), "9" * 400, "\0\n\ud800"]
    known = list(lexicon.known_words())
    for _ in range(150):
        chosen = [random.choice(random.choice((junk, known))) for _ in range(random.randrange(14))]
        prompt = random.choice((" ", " ", ", ", "")).join(chosen)
        brief = read_brief(prompt)
        assert json.loads(json.dumps(brief, allow_nan=False)) == brief
        assert brief.get("type", "house") in vocabulary.TYPES
        assert all(part["kind"] in vocabulary.PART_KINDS for part in brief.get("parts", ()))
        assert all(brief.get(key, 1) > 0 for key in ("storeys", "width", "depth", "height", "units"))
        quoted = brief.get("ignored", []) + [each["words"] for each in brief.get("approximated", ())]
        assert all(words and words in prompt for words in quoted)


def test_a_type_and_a_kit_that_are_declared_later_need_no_training(monkeypatch):
    monkeypatch.setitem(lexicon.TABLES["type"], "net loft", vocabulary.Term("net loft", ("net shed", "naust")))
    for table in (lexicon.TABLES["style"], vocabulary.KITS):
        monkeypatch.setitem(table, "dutch", vocabulary.Term("dutch", ("dutch", "flemish")))
    for name in ("phrases", "_longest", "known_words", "_by_initial"):
        monkeypatch.setattr(lexicon, name, cache(getattr(lexicon, name).__wrapped__))
    assert read_brief("a flemish net shed") == read_brief("dutch naust") == {"type": "net loft", "kit": "dutch"}


@pytest.mark.parametrize(
    ("prompt", "part"),
    [
        ('inn called "The Red Tower"', {"kind": "sign", "text": "The Red Tower"}),
        ("shop named Smith & Sons", {"kind": "sign", "text": "Smith & Sons"}),
        ("diner, sign saying 'Joe's <b>24/7</b>'", {"kind": "sign", "text": "Joe's <b>24/7</b>"}),
        ("villa, triple garage", {"kind": "garage", "count": 3}),
        ("house, two-car garage at the back", {"kind": "garage", "count": 2, "side": "back"}),
        ("jail, bars on the windows", {"kind": "window", "form": "barred"}),
        ("apartment block, noodle shop at street level", {"kind": "shopfront"}),
        ("fort, slit windows", {"kind": "window", "form": "slit"}),
        ("chapel, lancet windows", {"kind": "window", "form": "pointed"}),
        ("hut, huge brick chimney", {"kind": "chimney", "size": "large", "material": "brick"}),
        ("church with a rectory attached on the left", {"kind": "wing", "side": "left"}),
        ("barn with an open-sided shed on the right", {"kind": "porch", "side": "right"}),
        ("villa with one balcony on each side", {"kind": "balcony"}),
        ("castle, two of its towers collapsed", {"kind": "tower", "amount": "several"}),
    ],
)
def test_the_words_beside_a_part_reach_it(prompt, part):
    assert read_brief(prompt)["parts"] == [part]


@pytest.mark.parametrize(
    "prompt", ['"a small Gothic castle"', 'a "gothic" castle', "Bob's castle, 20' x 30'", 'castle from "Shrek"']
)
def test_not_every_quote_is_a_name(prompt):
    assert facts(prompt)["type"] == "castle" and "parts" not in facts(prompt)


@pytest.mark.parametrize(
    ("prompt", "said"),
    [
        ("brick house on a stone plinth", {"walls": {"material": "brick", "base": "stone"}}),
        ("inn, stone ground floor, timber upper floor", {"walls": {"material": "timber", "base": "stone"}}),
        ("white house with blue trim", {"walls": {"colour": "white", "second_colour": "blue"}}),
        ("white tower with blue bands", {"walls": {"colour": "white", "second_colour": "blue", "pattern": "stripes"}}),
        ("colourful row of 4 houses", {"units": 4, "walls": {"palette": "varied"}}),
        ("canal house, tall and skinny", {"proportions": ["tall", "narrow"]}),
        ("flat", {"roof": {"form": "flat"}}),
        ("Mayan pyramid", {"theme": "mesoamerican", "roof": {"form": "flat"}}),
        ("pyramid with a tiered roof", {"roof": {"form": "flat"}}),
        ("a dusty shed", {"condition": ["old"]}),
        ("a long low barn", {"proportions": ["long", "low"]}),
        ("a pagoda with seven tiers", {"storeys": 7}),
        ("cottage with rooms in the attic", {"storeys": 1.5}),
        ("hut with weathered wooden walls", {"walls": {"material": "planks"}, "condition": ["old"]}),
    ],
)
def test_what_rules_read_of_the_whole(prompt, said):
    assert {key: value for key, value in facts(prompt).items() if key != "type"} == said


def test_the_beams_of_black_and_white_timber_are_the_black():
    walls = read_brief("tudor guildhall, black and white timber")["walls"]
    assert walls == {"material": "timber", "colour": "white", "second_colour": "black"}
