"""Set-ups that teammates may follow."""

from bot.play.blades.table import BladesTable
from bot.rules import limits, names
from bot.rules.blades import effect
from bot.rules.refusal import require
from bot.rules.words import shortened
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.scores import SetUp

GIFTS = {effect.SetUp.EFFECT: "+1 effect", effect.SetUp.POSITION: "Better position"}


def labelled(table: BladesTable) -> dict[str, SetUp]:
    """Each begins with its maker's name, so that typing the name finds it."""
    found = {}
    for set_up in table.all(SetUp):
        maker = shortened(table.get(BladesCharacter, set_up.character_id).name, limits.NAME - 10)
        gift = GIFTS[effect.SetUp(set_up.gives)].lower()
        found[f"{maker}: {set_up.action.capitalize()}, {gift}"] = table.hold(set_up)
    return found


def find(table: BladesTable, typed: str, follower: BladesCharacter) -> SetUp:
    known = labelled(table)
    require(known, "Nobody has set anything up. A teammate can, with /roll setup.")
    set_up = names.match(typed, known.items(), "set-up", way_on="Start with its maker's name.")
    return followed(table, set_up, follower)


def followed(table: BladesTable, set_up: SetUp, follower: BladesCharacter) -> SetUp:
    require(set_up.character_id != follower.id, "A set-up is for teammates, not for its maker.")
    return table.rely_on(set_up)
