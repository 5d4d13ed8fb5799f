"""What a score brings in: rep, coin and heat."""

from dataclasses import dataclass
from enum import StrEnum
from math import ceil

from bot.rules import limits
from bot.rules.blades.edition import Edition
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.packs.vocabulary import Procedure
from bot.rules.blades.sheet import Sheet
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require, within

REP_PER_TIER = 1
EVEN_MATCH_REP = 2
KILLING_HEAT = 2
TITHE_OVER_TIER = 1
NAMED = "named by the GM"


class Noise(StrEnum):
    QUIET = "quiet"
    CONTAINED = "contained"
    LOUD = "loud"
    WILD = "wild"

    @property
    def heat(self) -> int:
        return _HEAT[self]


_HEAT = {Noise.QUIET: 0, Noise.CONTAINED: 2, Noise.LOUD: 4, Noise.WILD: 6}


@dataclass(frozen=True)
class Score:
    target_tier: int = 0
    crew_tier: int = 0
    noise: Noise = Noise.QUIET
    killing: bool = False
    high_profile: bool = False
    hostile_turf: bool = False
    at_war: bool = False
    # Nobody knows who did it.
    unknown: bool = False
    # The crew pays a boss.
    tithe: bool = False
    # The GM's own figures replace the rule's. Abilities and claims still add to them.
    coin: int | None = None
    rep: int | None = None
    heat: int | None = None


@dataclass(frozen=True)
class Payoff:
    rep: Sum
    coin: Sum
    heat: Sum
    warning: str | None = None


def payoff(score: Score, edition: Edition, found: Effects = NO_EFFECTS) -> Payoff:
    """Work out the payoff. Refuse an option that the edition doesn't have."""
    require(
        edition.hostile_turf_heat or not score.hostile_turf,
        f"Hostile turf adds no heat in {edition.title}. Name a louder noise instead.",
    )
    require(
        edition.unknown_earns_no_rep or not score.unknown,
        f"In {edition.title} a score earns rep even if nobody knows. Set rep to 0 instead.",
    )
    take = _named("Coin", score.coin) or Sum.of("usual take", edition.usual_coin or 0)
    coin = found.add(take, "coin").plus("tithe", -tithe(score.crew_tier), when=score.tithe)
    rep = _named("Rep", score.rep) or _rep(score, edition, found)
    if rep.floor is not None and found.total("rep"):
        # A bonus adds to the floor, and is not swallowed by what lay below it.
        rep = Sum.of("score", rep.total)
    most = edition.most_coin
    rich = most is not None and take.total > most
    return Payoff(
        found.add(rep, "rep").at_least(0),
        coin,
        _heat(score, edition, found),
        f"A score rarely pays over {most} coin." if rich else None,
    )


def require_figures(score: Score, edition: Edition, *, has_heat: bool) -> None:
    """Refuse a payoff that lacks a figure for which the game has no rule, or that has two."""
    if edition.usual_coin is None:
        named = score.coin is not None and not (has_heat and score.heat is None)
        wanted = "coin and heat" if has_heat else "coin"
        require(named, f"In this game the GM names the {wanted}. Press Payoff, or give them here.")
        require(not score.tithe, "This game has no rule for a tithe. Take it off the take.")
    adds = score.noise.heat or score.killing or score.high_profile or score.hostile_turf
    require(
        score.heat is None or not adds,
        "Your own figure for heat is the whole of it, so leave out the options that add heat.",
    )


def killing_excused_by(found: Effects) -> str:
    return found.by(Procedure.KILLING_ADDS_NO_HEAT)


def half_rep_by(found: Effects) -> str:
    """Return the name of the ability that earns half the rep when nobody knows."""
    return found.by(Procedure.HALF_REP_UNKNOWN)


def stash_for(sheet: Sheet, found: Effects) -> int:
    """Return what the payoff adds to a character's stash. It takes no more than they have."""
    theirs = (each for each in found.applied if each.owner_id in (None, sheet.id))
    return max(sum(each.effect.stash for each in theirs), -sheet.stash)


def share(take: int, crew_coin: int, heads: int) -> int:
    """Return each character's equal share of what is left of the take."""
    return min(take, crew_coin) // heads if heads else 0


def tithe(crew_tier: int) -> int:
    return crew_tier + TITHE_OVER_TIER


def _heat(score: Score, edition: Edition, found: Effects) -> Sum:
    if named := _named("Heat", score.heat):
        return found.add(named, "heat").at_least(0)
    heat = Sum.of(score.noise.value, score.noise.heat)
    heat = heat.plus("killing", KILLING_HEAT, when=score.killing)
    if veil := killing_excused_by(found):
        heat = heat.plus(veil, -KILLING_HEAT, when=score.killing)
    heat = (
        heat.plus("high profile", edition.high_profile_heat, when=score.high_profile)
        .plus("hostile ground", edition.hostile_turf_heat, when=score.hostile_turf)
        .plus("at war", edition.war_heat, when=score.at_war)
    )
    return found.add(heat, "heat").at_least(0)


def _rep(score: Score, edition: Edition, found: Effects) -> Sum:
    rep = Sum.of("target's Tier", REP_PER_TIER * score.target_tier)
    if edition.rep_by_tier_gap:
        rep = (
            Sum.of("score", EVEN_MATCH_REP)
            .plus("target's Tier", score.target_tier)
            .plus("crew's Tier", -score.crew_tier)
            .at_least(0)
        )
    if not score.unknown:
        return rep
    unknown = Sum.of("nobody knows", 0)
    half = half_rep_by(found)
    return unknown.plus(half, ceil(rep.total / 2)) if half else unknown


def _named(label: str, amount: int | None) -> Sum | None:
    if amount is None:
        return None
    return Sum.of(NAMED, within(label, amount, 0, limits.NUMBER))
