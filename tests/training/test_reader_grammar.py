from mansard.engine.reader.encoder import MODIFIERS, OWNERS, ROLES
from mansard.training.reader.grammar import Grammar


def test_the_patterns_teach_every_role_and_give_each_modifier_an_owner():
    grammar, taught = Grammar(["any"], seed=0), set()
    for _ in range(3000):
        stretches = grammar.draw()
        taught |= {each.role for each in stretches}
        owned = {group for each in stretches if each.role in OWNERS for group in each.groups}
        assert all(each.groups[-1] in owned for each in stretches if each.role in MODIFIERS), stretches
    assert taught == set(ROLES)
