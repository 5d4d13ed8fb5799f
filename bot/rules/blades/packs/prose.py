"""An ability's effects in words. They are made from the data, so they say what the bot does."""

from enum import StrEnum

from bot.rules.blades.packs.effect_format import AbilityEffect
from bot.rules.blades.packs.format import Ability, Counter
from bot.rules.blades.packs.vocabulary import Of, On, SpecialArmour
from bot.rules.counters import Resets
from bot.rules.words import listed, shortened, signed, taken_from


class Applied(StrEnum):
    """How far the bot applies an ability, as words that follow a plural noun."""

    BY_ITSELF = "that the bot applies by itself"
    PARTLY = "that it applies in part by itself, offering the rest"
    OFFERED = "that it offers where they fit"
    TEXT_ONLY = "that are text only"


HOLDERS = {
    Of.EVERYONE: "Rules of the game",
    Of.CHARACTER: "Special abilities",
    Of.CREW: "Crew abilities",
    Of.UPGRADE: "Upgrades",
    Of.CLAIM: "Claims",
}
TEXT_ONLY = "Text only: the table applies it."
_STATUSES = {
    Applied.BY_ITSELF: "The bot applies it by itself.",
    Applied.PARTLY: "The bot applies part by itself, and offers the rest where it fits.",
    Applied.OFFERED: "The bot offers it where it fits, and applies it when it is used.",
    Applied.TEXT_ONLY: TEXT_ONLY,
}
_LONGEST_SUMMARY = 200
_PLACES = {
    On.ACTION: "on an action roll",
    On.ASSIST: "when assisting",
    On.GATHER: "gathering information",
    On.RESIST: "when resisting",
    On.PROTECT: "when protecting",
    On.ENGAGEMENT: "on the engagement roll",
    On.FORTUNE: "on a fortune roll",
    On.ENTANGLEMENT: "on the entanglement roll",
    On.COHORT: "on a cohort's roll",
    On.RECOVER: "to recover",
    On.ACQUIRE: "to acquire",
    On.REDUCE_HEAT: "to reduce heat",
    On.PROJECT: "on a project",
    On.CRAFT: "to craft",
    On.VICE: "on a vice roll",
    On.PRISON: "in prison",
    On.PAYOFF: "at payoff",
    On.DOWNTIME: "in each downtime",
    On.SHEET: "",
}
# These gifts have a singular and a plural. Any other is called by its key.
_UNITS = {
    "result": ("result level", "result levels"),
    "activities": ("activity", "activities"),
    "stress_boxes": ("stress box", "stress boxes"),
    "trauma_boxes": ("trauma box", "trauma boxes"),
    "healing_filled": ("healing segment always filled", "healing segments always filled"),
}
_ARMOUR = {
    SpecialArmour.RESIST: "avoid it",
    SpecialArmour.REDUCE: "harm one level less",
    SpecialArmour.PUSH: "a push without stress",
    SpecialArmour.PROTECT: "spare a teammate",
}


def gifts(effect: AbilityEffect) -> list[str]:
    """List each thing that the effect gives, such as `+1d`."""
    found = []
    for name, amount in effect.gifts.items():
        one, several = _UNITS.get(name, (name, name))
        unit = "d" if name == "dice" else f" {one if abs(amount) == 1 else several}"
        found.append(
            f"move the die by up to {amount}" if name == "adjust" else signed(amount) + unit
        )
    if effect.gain:
        found.append(f"+1 {effect.gain}")
    found += [_ARMOUR[use] for use in effect.special_armour]
    if effect.rule:
        found.append(effect.rule.words)
    return found or ["no bonus"]


def offer(effect: AbilityEffect) -> str:
    """Describe an effect for a card's menu, as in `+1d, from hiding, for 2 stress`."""
    return ", ".join([*gifts(effect), *_terms(effect)])


def whole(effect: AbilityEffect) -> str:
    """Describe an effect and where it works, as in `+1d when resisting, with Resolve`."""
    where = listed((_PLACES[place] for place in effect.on), "or")
    parts = [f"{', '.join(gifts(effect))} {where}".strip()]
    if names := (*effect.action, *effect.attribute):
        parts.append(f"with {listed((name.capitalize() for name in names), 'or')}")
    if effect.position:
        parts.append(f"if {listed(effect.position, 'or')}")
    if effect.rolled:
        parts.append(f"on {listed((band.label for band in effect.bands), 'or')}")
    if effect.unless_spent:
        parts.append("unless one was spent on it")
    if effect.plan:
        parts.append(f"for a plan of {listed(effect.plan, 'or')}")
    if effect.heat_at_most is not None:
        parts.append(
            f"at heat {effect.heat_at_most} or less" if effect.heat_at_most else "at no heat"
        )
    return ", ".join([*parts, *_terms(effect)])


def summary(ability: Ability) -> str:
    """Describe all of an ability's effects in one short line."""
    return shortened("; ".join(map(whole, ability.effects)) or "text only", _LONGEST_SUMMARY)


def applied(ability: Ability) -> Applied:
    """Say whether the bot applies an ability unasked, offers it, does both, or does neither."""
    offered = {effect.is_offered for effect in ability.effects}
    if ability.xp or ability.turf:
        offered.add(False)
    if len(offered) != 1:
        return Applied.PARTLY if offered else Applied.TEXT_ONLY
    return Applied.OFFERED if True in offered else Applied.BY_ITSELF


def status(ability: Ability) -> str:
    """Say in a sentence whether the bot applies an ability."""
    how = applied(ability)
    if not ability.needs_other_edition:
        return _STATUSES[how]
    if how == Applied.TEXT_ONLY:
        return "Text only here: it needs a rule that this edition lacks."
    return f"{_STATUSES[how]} Part of it needs a rule that this edition lacks."


def counter(known: Counter) -> str:
    """Describe a counter, as in `Luck, which starts at 2 and holds 4 at most`."""
    facts = [f"starts at {known.start}"]
    if known.full:
        facts.append(f"clears at {known.most}")
    elif known.most:
        facts.append(f"holds {known.most} at most")
    if known.resets != Resets.NEVER:
        to = f" to {known.resets_to}" if known.resets_to else ""
        facts.append(f"resets{to} with each {known.resets}")
    if known.rolls:
        facts.append("can be rolled" + (f", less {known.less}" if known.less else ""))
    return f"{known.name}, which {listed(facts)}"


def _terms(effect: AbilityEffect) -> list[str]:
    terms = [effect.when] if effect.when else []
    if effect.stress:
        terms.append(f"for {effect.stress} stress")
    if effect.spend:
        terms.append(f"for {taken_from(1, effect.spend)}")
    if effect.special_armour:
        terms.append("for special armour")
    if effect.uses:
        terms.append(f"{'once' if effect.uses == 1 else f'{effect.uses} times'} a score")
    return terms
