"""The crew's sheet as a frozen value, with the edition and the content that it is played by."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

from bot.rules.blades import claims, coin, hold
from bot.rules.blades.edition import Edition
from bot.rules.blades.effects import ALWAYS, Effects, effects
from bot.rules.blades.held_abilities import HeldAbilities
from bot.rules.blades.hold_strength import MOST_ALLIES_AS_TURF
from bot.rules.blades.packs.content import Content, Source
from bot.rules.blades.packs.format import Counter
from bot.rules.blades.packs.vocabulary import Of, Procedure
from bot.rules.blades.sums import Sum
from bot.rules.sheet_line import key

USES = "_uses"


def counter_field(counter: Counter) -> str:
    return f"{key(counter.name)}_count"


def uses_field(name: str) -> str:
    return key(name) + USES


def counter_value(counter: Counter, stored: Mapping[str, int]) -> int:
    value = stored.get(counter_field(counter), counter.start)
    return min(value, counter.most or value)


@dataclass(frozen=True)
class HeldClaim:
    id: int
    name: str
    hold: int = 0
    turf: bool = False


@dataclass(frozen=True, kw_only=True)
class CrewSheet:
    """A campaign with no crew yet has a blank one, since the game's own rules still apply.

    A field that is named as a column of the crew's row is loaded from it and saved to it.
    """

    content: Content = field(repr=False)

    name: str = ""
    type: str = ""
    xp_items: str = ""
    # These two are as they are in peace. `standing` has what war makes of them.
    tier: int = 0
    strong: bool = True
    rep: int = 0
    hold_lost: int = 0
    coin: int = 0
    heat: int = 0
    wanted: int = 0
    region: str = ""
    xp: int = 0
    advances: int = 0
    on_grounds: bool = False
    # This holds counters, and the uses of abilities in this score, by field name.
    counts: Mapping[str, int] = field(default_factory=dict)

    # The rest is read from other rows, and is not saved. Unfinished upgrades are left out.
    upgrades: tuple[str, ...] = ()
    claims: tuple[HeldClaim, ...] = ()
    links: tuple[tuple[int, int], ...] = ()
    # The players' characters hold these abilities, any of which may help everyone.
    party_abilities: tuple[str, ...] = ()
    at_war: bool = False
    allies: int = 0

    @property
    def edition(self) -> Edition:
        return self.content.edition

    @property
    def exists(self) -> bool:
        return bool(self.name)

    @cached_property
    def claims_in_force(self) -> tuple[HeldClaim, ...]:
        lair = next((claim.id for claim in self.claims if claim.name == claims.LAIR), 0)
        held = frozenset(claim.id for claim in self.claims)
        working = claims.in_force(claims.ClaimMap(lair, self.links, held), self.edition)
        return tuple(claim for claim in self.claims if claim.id in working)

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        """Return the rules of the game, then the crew's abilities, upgrades and claims in force."""
        content = self.content
        found = [Source(ability, ability.name) for ability in content.abilities_of(Of.EVERYONE)]
        claimed = [claim.name for claim in self.claims_in_force]
        # A claim that is called Vault is a place, and not the upgrade.
        for names, holders in ((self.upgrades, (Of.CREW, Of.UPGRADE)), (claimed, (Of.CLAIM,))):
            found += [s for s in map(content.recognise, names) if s and s.ability.of in holders]
        return tuple(found)

    @cached_property
    def party_sources(self) -> tuple[Source, ...]:
        """Return the abilities that one character holds and that work for every character."""
        found = map(self.content.recognise, dict.fromkeys(self.party_abilities))
        return tuple(source for source in found if source and source.ability.party)

    def held_by(self, owner_id: int, names: tuple[str, ...]) -> HeldAbilities:
        """Return what is in force for a character. Their later sheets share the same value."""
        if (owner_id, names) not in self._held:
            found = filter(None, map(self.content.recognise, names))
            recognised = tuple(replace(source, owner_id=owner_id) for source in found)
            held = HeldAbilities(owner_id, recognised, self.party_sources, self.sources)
            self._held[owner_id, names] = held
        return self._held[owner_id, names]

    @cached_property
    def _held(self) -> dict[tuple[int, tuple[str, ...]], HeldAbilities]:
        return {}

    @cached_property
    def always(self) -> Effects:
        """Return the effects that hold for the crew whatever it is doing."""
        return effects(ALWAYS, self.sources)

    @property
    def coin_cap(self) -> int:
        return coin.cap(coin.Purse.CREW, self.always.count(Procedure.VAULT))

    @property
    def suffers_from_war(self) -> bool:
        return self.at_war and not self.always.by(Procedure.WAR_COSTS_NOTHING)

    @property
    def turf_from_abilities(self) -> Sum:
        turf = Sum()
        if name := self.always.by(Procedure.WANTED_IS_TURF):
            turf = turf.plus(name, self.wanted)
        if name := self.always.by(Procedure.ALLIES_ARE_TURF):
            turf = turf.plus(name, min(self.allies, MOST_ALLIES_AS_TURF))
        return turf

    @cached_property
    def figures(self) -> hold.Crew:
        """Return the crew as the rules of hold read it."""
        return hold.Crew(
            tier=self.tier,
            rep=self.rep,
            coin=self.coin,
            hold_lost=self.hold_lost,
            strength=hold.Strength.STRONG if self.strong else hold.Strength.WEAK,
            claim_hold=sum(claim.hold for claim in self.claims_in_force),
            turf=sum(claim.turf for claim in self.claims_in_force) + self.turf_from_abilities.total,
            at_war=self.at_war,
            thrives_on_war=bool(self.always.by(Procedure.WAR_COSTS_NOTHING)),
            pays_half=bool(self.always.by(Procedure.HALF_TIER_COIN)),
            discounts=self.always.count(Procedure.CHEAPER_TIER),
        )

    def with_figures(self, after: hold.Crew) -> "CrewSheet":
        return replace(
            self,
            tier=after.tier,
            rep=after.rep,
            coin=after.coin,
            hold_lost=after.hold_lost,
            strong=after.strength is hold.Strength.STRONG,
        )

    @property
    def standing(self) -> hold.Standing:
        """Return the hold, and the Tier to roll and price by. War may have lowered both."""
        return self.edition.hold.crew_standing(self.figures)

    def settled(self) -> "CrewSheet":
        """Return the crew after any collapse of its hold, which costs a Tier."""
        return self.with_figures(self.edition.hold.settle_crew(self.figures))

    @property
    def rep_cap(self) -> int | None:
        return self.edition.hold.rep_cap(self.figures)

    @property
    def has_rep_to_rise(self) -> bool:
        return self.edition.hold.has_rep_to_rise(self.figures)

    @property
    def tier_discounts(self) -> list[str]:
        cheaper = (Procedure.HALF_TIER_COIN, Procedure.CHEAPER_TIER)
        return [each.name for each in self.always.applied if each.effect.rule in cheaper]

    def counter(self, counter: Counter) -> int:
        return counter_value(counter, self.counts) if self.has_counter(counter) else 0

    def has_counter(self, counter: Counter) -> bool:
        held = chain([self.type], (source.ability.name for source in self.sources))
        return counter.of == Of.CREW and counter.is_for(held)

    def with_count(self, name: str, value: int) -> "CrewSheet":
        return replace(self, counts={**self.counts, name: value})
