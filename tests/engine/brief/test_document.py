import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import mansard
from mansard.cli import main
from mansard.engine.brief.document import tidied
from mansard.engine.brief.facts import facts_of, reading_notes
from mansard.engine.brief.fields import FIELDS
from mansard.engine.brief.reading import brief_for
from mansard.engine.validation import Malformed

BARN = {
    "type": "barn",
    "width": 12,
    "depth": 20,
    "roof": {"form": "gambrel"},
    "walls": {"colour": "red"},
    "parts": [{"kind": "silo", "count": 1, "side": "right"}, {"kind": "chimney", "count": 0}],
    "approximated": [{"words": "hayloft door", "as": "door"}],
    "ignored": ["at sunset"],
}


def test_a_brief_as_people_write_it_means_the_same():
    written = {
        "$schema": "brief.json", "Type": "Town_Hall", "style": "SciFi", "stories": "2", "width": "40 ft", "depth": 9.0,
        "height": None, "plan": "l", "roof": "Gabled", "walls": {"color": "gray", "secondColor": "#FA0"},
        "parts": ["balconies", {"kind": "Towers", "count": "2", "side": "center", "colour": "teal"}],
        "rooms": [], "condition": "old",
    }  # fmt: skip
    assert tidied(written) == {
        "type": "town hall", "style": "sci-fi", "storeys": 2, "width": 12.192, "depth": 9, "plan": "L",
        "roof": {"form": "gabled"}, "walls": {"colour": "grey", "second_colour": "#ffaa00"},
        "parts": [{"kind": "balcony"}, {"kind": "tower", "count": 2, "side": "centre", "colour": "#1f7f82"}],
        "condition": ["old"],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ({"type": "castel"}, '"type" cannot be \'castel\'; the nearest is "castle"'),
        ({"walls": {"material": "wood"}}, '"walls.material" .* nearest is "planks"'),
        ({"roof": {"from": "flat"}}, '"roof" has no key \'from\'; the nearest is "form"'),
        ({"widht": 3}, 'nearest is "width"'),
        ({"width": -3}, '"width" cannot be -3; the nearest is 0.01'),
        ({"width": "wide"}, '"width" .* number of metres'),
        ({"storeys": True}, '"storeys" .* a number'),
        ({"parts": ["door", {"kind": "tower", "count": 2.4}]}, r'"parts\[1\].count" cannot be 2.4; the nearest is 2'),
        ({"parts": [{"count": 2}]}, r'"parts\[0\].kind" is missing'),
        ({"walls": {"colour": "red", "color": "blue"}}, '"walls.colour" is given twice'),
        ({"roof": {"colour": "redd"}}, '"roof.colour" .* nearest is "red"'),
        ([], "must be an object"),
    ],
)
def test_a_faulty_brief_is_refused_by_its_key(brief, message):
    with pytest.raises(mansard.MansardError, match=message):
        brief_for("", brief)


_KEYS = st.sampled_from([*FIELDS.fields, "kind", "count", "form", "colour", "side"])
_LEAVES = st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["", "red", "tower", "3", "#"])
_VALUES = st.recursive(_LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=2))


@given(st.dictionaries(_KEYS, _VALUES, max_size=2))
def test_anything_is_tidied_for_good_or_refused(written):
    try:
        brief = tidied(written)
    except Malformed:
        return
    assert tidied(json.loads(json.dumps(brief))) == brief and all(fact.words for fact in facts_of(brief))


def test_every_value_of_the_schema_is_taken_as_it_is(capsys):
    def examples(schema):
        if "properties" in schema:
            least = {key: next(examples(schema["properties"][key])) for key in schema.get("required", ())}
            for key, inner in schema["properties"].items():
                yield from (least | {key: value} for value in examples(inner))
        elif "items" in schema:
            yield from ([value] for value in examples(schema["items"]))
        elif "anyOf" in schema:
            yield from (*schema["anyOf"][0]["enum"], "#12abef")
        else:
            yield from schema.get("enum") or ([schema["minimum"], schema["maximum"]] if "minimum" in schema else ["a"])

    assert main(["brief", "--schema"]) == 0
    briefs = list(examples(json.loads(capsys.readouterr().out)))
    assert {"type": "barn"} in briefs and {"parts": [{"kind": "silo"}]} in briefs
    for brief in briefs:
        assert tidied(brief) == brief and all(fact.words for fact in facts_of(brief))


@pytest.mark.parametrize(
    ("brief", "named"),
    [
        ({"storeys": 1, "parts": [{"kind": "balcony"}]}, "1 storey and balcony"),
        ({"storeys": 5, "height": 8}, "5 storeys and 8 m high"),
        ({"storeys": 2, "rise": "high-rise"}, "2 storeys and high-rise"),
        ({"plan": "square", "width": 8, "depth": 12}, "square plan and 12 m deep"),
        ({"parts": [{"kind": "tower", "count": 0}, {"kind": "tower", "count": 2}]}, "no towers and 2 towers"),
        ({"windows": "few", "parts": [{"kind": "window", "count": 0}]}, "no windows and few windows"),
        ({"roof": {"form": "none", "colour": "red"}}, "no roof and red roof"),
        ({"storeys": 2, "height": 8, "plan": "square", "depth": 9, "parts": [{"kind": "balcony"}]}, None),
        ({"parts": [{"kind": "tower", "count": 0, "side": "back"}, {"kind": "tower"}]}, None),
    ],
)
def test_conflicts_are_named(brief, named):
    assert reading_notes(brief) == [f"In conflict: {named}"] * bool(named)


def test_the_command_builds_from_a_file_and_names_what_it_did_not(tmp_path, capsys):
    barn = tidied(BARN | {"rooms": [{"kind": "stable", "count": 200}]})
    (path := tmp_path / "brief.json").write_text(f"Here it is:\n```json\n{json.dumps(barn)}\n```\n", "utf-16")
    assert main(["generate", "--brief", str(path), "-o", str(tmp_path / "barn.json")]) == 0
    missing, *read = capsys.readouterr().out.strip().split("; ")[2:]
    assert missing.startswith("Not built: 200 stables (")
    assert read == ['Approximated: "hayloft door" as door', 'Ignored: "at sunset"']
    assert mansard.read_building(tmp_path / "barn.json").brief == barn
    assert main(["generate", "--brief", str(path), "--kit", "blockout", "-o", str(tmp_path / "grey.json")]) == 0
    assert "red walls (the blockout kit instead)" in capsys.readouterr().out
    assert main(["generate", "--brief", str(path), "-o", str(path)]) == 2 and "barn" in path.read_text("utf-16")


def test_the_commands_refuse_a_faulty_brief_or_none(tmp_path, capsys):
    (path := tmp_path / "brief.json").write_text('{"type": "castel"}')
    output = ["-o", str(tmp_path / "a.json")]
    for arguments in (["generate", "--brief", str(path), *output], ["generate", *output], ["brief"]):
        assert main(arguments) == 2
    printed = capsys.readouterr()
    assert not printed.out and "brief.json as a brief" in printed.err and not (tmp_path / "a.json").exists()


def test_a_printed_brief_builds_what_its_prompt_does(tmp_path, capsys):
    prompt = "red barn, 12 x 20 m"
    assert main(["brief", prompt]) == 0
    brief = json.loads(capsys.readouterr().out)
    assert brief == mansard.read_brief(prompt) == {"type": "barn", "width": 12, "depth": 20, "walls": {"colour": "red"}}
    assert mansard.generate(prompt, brief=brief).building == mansard.generate(prompt).building


def test_another_program_s_brief_is_written_back(tmp_path):
    (path := tmp_path / "a.json").write_text('{"brief": "for the client", "elements": []}')
    mansard.write_building(mansard.read_building(path), path)
    assert json.loads(path.read_bytes())["brief"] == "for the client"
