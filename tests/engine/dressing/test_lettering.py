import pytest

import mansard
from mansard.engine.dressing import check_dressing_look
from mansard.engine.dressing.lettering import LONGEST_TEXT, TANKARD, folded
from mansard.engine.validation import Malformed


@pytest.mark.parametrize(
    ("text", "lettered"),
    [
        ("Café  Ærø\n", "CAFE AERO"),
        ("Straße", "STRASSE"),
        ("Rosie\u2019s \x00{0}", "ROSIE'S {0}"),
        ("The very long and winding name of an inn", "THE VERY LONG AND WINDING NAME"),
        ("x" * 9999, "X" * LONGEST_TEXT),
    ],
)
def test_a_name_is_folded_to_what_a_sign_can_carry(text, lettered):
    assert folded(text) == lettered
    check_dressing_look({"lettering": lettered})


def test_a_sign_carries_the_quoted_name_or_else_an_emblem():
    named, nameless = (mansard.generate(prompt, source="grammar").building for prompt in ('tavern "The Elk"', "tavern"))
    assert (named.look["lettering"], nameless.look["lettering"]) == ("THE ELK", TANKARD)


@pytest.mark.parametrize("look", [{"lettering": 3}, {"lettering": "x" * 99}, {"density": 3}, {"density": "1"}])
def test_a_damaged_look_is_refused(look):
    with pytest.raises(Malformed):
        check_dressing_look(look)
