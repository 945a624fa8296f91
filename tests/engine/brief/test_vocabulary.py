from collections import Counter

import pytest

import mansard
from mansard.engine import building_types
from mansard.engine.brief import vocabulary
from mansard.engine.brief.traits import TRAITS
from mansard.engine.looks import styles
from mansard.engine.reader.lexicon import TABLES


@pytest.mark.parametrize("name", TABLES)
def test_a_phrase_names_one_value_of_its_table(name):
    uses = Counter(phrase for term in TABLES[name].values() for phrase in term.phrases + term.near + term.lacking)
    assert [phrase for phrase, count in uses.items() if count > 1 or phrase != phrase.lower() or "-" in phrase] == []


def test_every_type_style_and_wall_material_says_what_builds_it():
    assert {term.built_as for term in vocabulary.TYPES.values()} == set(building_types.TYPES)
    looks = vocabulary.STYLES | vocabulary.WALL_MATERIALS | vocabulary.KITS
    assert {term.built_as for term in looks.values()} == set(styles.STYLES)


def test_only_declared_phrases_imply_anything():
    declared = {phrase for table in TABLES.values() for term in table.values() for phrase in term.phrases + term.near}
    assert set(vocabulary.IMPLIED) <= declared


def test_a_borrowed_recipe_takes_the_types_habits_unless_the_brief_overrules_them():
    assert all(value in TRAITS[trait] for kind in vocabulary.TYPES.values() for trait, value in kind.habits)
    for said, built in (({}, ("1", "flat")), ({"storeys": 2, "roof": {"form": "gabled"}}, ("2", "pitched"))):
        results = [mansard.generate(seed=seed, brief={"type": "gas station"} | said) for seed in range(3)]
        assert {(each.traits["storeys"], each.traits["roof"]) for each in results} == {built}
