from collections import Counter

import pytest

from mansard.engine import building_types
from mansard.engine.brief import vocabulary
from mansard.engine.looks import styles
from mansard.engine.reader.lexicon import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_a_phrase_names_one_value_of_its_table(name):
    uses = Counter(phrase for term in TABLES[name].values() for phrase in term.phrases + term.near + term.lacking)
    assert [phrase for phrase, count in uses.items() if count > 1 or phrase != phrase.lower() or "-" in phrase] == []


def test_every_type_and_kit_can_be_asked_for():
    assert {*vocabulary.TYPES, *vocabulary.SUBTYPES} == set(building_types.TYPES)
    assert (
        set(vocabulary.STYLES)
        <= set(styles.STYLES)
        <= {*vocabulary.STYLES, *vocabulary.WALL_MATERIALS, *vocabulary.KITS}
    )


def test_only_declared_phrases_imply_anything():
    declared = {phrase for table in TABLES.values() for term in table.values() for phrase in term.phrases + term.near}
    assert set(vocabulary.IMPLIED) <= declared
