"""The trouble that follows a score: which one, and what each way out costs."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from bot.rules.blades.edition import Edition
from bot.rules.blades.harm import STANDARD
from bot.rules.blades.pool import Band, ByBand
from bot.rules.blades.status import ALLIED, HURT, WAR
from bot.rules.refusal import refuse_all
from bot.rules.words import signed

ENTANGLEMENT_DICE = 1
FORTUNE_DICE = 2
# The lowest figure of each column.
COLUMNS = (0, 4, 6)
ARREST_COIN = 3
GANG_TROUBLE_REP = 1


class Entanglement(StrEnum):
    ARREST = "Arrest"
    COOPERATION = "Cooperation"
    DEMONIC_NOTICE = "Demonic Notice"
    FLIPPED = "Flipped"
    GANG_TROUBLE = "Gang Trouble"
    INTERROGATION = "Interrogation"
    QUESTIONING = "Questioning"
    REPRISALS = "Reprisals"
    RIVALS = "Rivals"
    SHOW_OF_FORCE = "Show of Force"
    UNQUIET_DEAD = "Unquiet Dead"
    USUAL_SUSPECTS = "The Usual Suspects"


_E = Entanglement
TABLE: dict[Band, tuple[tuple[Entanglement, ...], ...]] = {
    Band.FAILURE: (
        (_E.GANG_TROUBLE, _E.USUAL_SUSPECTS),
        (_E.GANG_TROUBLE, _E.QUESTIONING),
        (_E.FLIPPED, _E.INTERROGATION),
    ),
    Band.PARTIAL: (
        (_E.RIVALS, _E.UNQUIET_DEAD),
        (_E.REPRISALS, _E.UNQUIET_DEAD),
        (_E.DEMONIC_NOTICE, _E.SHOW_OF_FORCE),
    ),
    Band.SUCCESS: ((_E.COOPERATION,), (_E.SHOW_OF_FORCE,), (_E.ARREST,)),
}
# The GM names a faction for these. For Cooperation it must be at the highest status.
WITH_FACTION = frozenset({_E.COOPERATION, _E.REPRISALS, _E.RIVALS, _E.SHOW_OF_FORCE})


@dataclass(frozen=True)
class Price:
    # Taken from the crew.
    coin: int = 0
    rep: int = 0
    hold: int = 0
    claim: bool = False
    # Added to the crew's.
    heat: int = 0
    clears_heat: bool = False
    # With the faction.
    status: int = 0
    war: bool = False
    # A level of harm to a player's character, and to a friend, who has no sheet.
    harm: int = 0
    friend_harm: int = 0
    # The harm and the heat, each by itself.
    resistible: bool = False

    def __str__(self) -> str:
        pieces = (
            (self.rep, f"{self.rep} rep"),
            (self.coin, f"{self.coin} coin"),
            (self.hold, f"{self.hold} hold"),
            (self.claim, "a claim"),
            (self.harm, f"level {self.harm} harm"),
            (self.friend_harm, f"level {self.friend_harm} harm to the friend"),
            (self.heat, f"{signed(self.heat)} heat"),
            (self.clears_heat, "clears heat"),
            (self.status, f"{signed(self.status)} status"),
            (self.war, f"status falls to {signed(WAR)}"),
        )
        return ", ".join(text for applies, text in pieces if applies)


FREE = Price()


@dataclass(frozen=True)
class WayOut:
    # Unique within its entanglement.
    key: str
    label: str
    price: Price = FREE
    # Its price falls on the faction, or is worked out from its Tier.
    needs_faction: bool = False
    # Roll FORTUNE_DICE by default, and pay by the result.
    fortune: ByBand[Price] | None = None


@dataclass(frozen=True)
class Situation:
    tier: int = 0
    wanted: int = 0
    faction_tier: int = 0
    has_claim: bool = False
    has_ally: bool = False


def entanglement_dice(wanted: int, edition: Edition) -> int:
    return wanted if edition.entanglement_rolls_wanted else ENTANGLEMENT_DICE


def column(heat: int, wanted: int, edition: Edition) -> int:
    """The index of the table's column."""
    figure = heat if edition.entanglement_rolls_wanted else heat + wanted
    return sum(figure >= lowest for lowest in COLUMNS[1:])


def column_label(index: int) -> str:
    last = index == len(COLUMNS) - 1
    return f"{COLUMNS[index]}+" if last else f"{COLUMNS[index]}–{COLUMNS[index + 1] - 1}"


def entanglements(band: Band, heat: int, wanted: int, edition: Edition) -> tuple[Entanglement, ...]:
    """The GM picks where there are two."""
    return TABLE[min(band, Band.SUCCESS)][column(heat, wanted, edition)]


def ways_out(entanglement: Entanglement, situation: Situation) -> tuple[WayOut, ...]:
    return _ENTRIES[entanglement][1](situation)


def story(entanglement: Entanglement) -> str:
    """What is happening, in a sentence."""
    return _ENTRIES[entanglement][0]


def fortune_prices(way: WayOut) -> str:
    """What each result of its fortune roll costs, for those that cost anything."""
    prices = [(band, str(way.fortune[band])) for band in Band] if way.fortune else []
    return "; ".join(f"on {band.label}, {price}" for band, price in prices if price)


def check_affordable(price: Price, coin: int, rep: int) -> None:
    refuse_all(
        "The crew can't pay that, so pick another way out",
        (
            f"it needs {needs} {what} and has {has}"
            for what, needs, has in (("coin", price.coin, coin), ("rep", price.rep, rep))
            if has < needs
        ),
    )


_IN_PLAY = WayOut("play", "Deal with it in play")


def _pay(coin: int) -> WayOut:
    return WayOut("pay", "Pay", Price(coin=coin))


def _lose_rep(rep: int, needs_faction: bool = False) -> WayOut:
    return WayOut("rep", "Lose rep", Price(rep=rep), needs_faction)


def _chance(failure: Price, partial: Price) -> WayOut:
    return WayOut("fortune", "Roll fortune", fortune=ByBand(failure, partial, FREE, FREE))


def _cooperation(now: Situation) -> tuple[WayOut, ...]:
    if not now.has_ally:
        return (WayOut("nothing", "Nothing happens"),)
    return (
        WayOut("favour", "Do the favour"),
        _lose_rep(now.faction_tier, needs_faction=True),
        WayOut("status", "Turn them down", Price(status=HURT), needs_faction=True),
    )


def _show_of_force(now: Situation) -> tuple[WayOut, ...]:
    if not now.has_claim:
        return (WayOut("hold", "Lose hold", Price(hold=1)),)
    return (
        WayOut("claim", "Give it up", Price(claim=True)),
        WayOut("war", "Stand your ground", Price(war=True), needs_faction=True),
    )


_ENTRIES: dict[Entanglement, tuple[str, Callable[[Situation], tuple[WayOut, ...]]]] = {
    _E.ARREST: (
        "The law has a case, and comes to take someone in.",
        lambda now: (
            _pay(now.wanted + ARREST_COIN),
            WayOut("surrender", "Hand someone over", Price(clears_heat=True)),
            WayOut("evade", "Evade them"),
        ),
    ),
    _E.COOPERATION: (f"A faction at status {signed(ALLIED)} wants something done.", _cooperation),
    _E.DEMONIC_NOTICE: (
        "Something inhuman has a proposal for the crew.",
        lambda _: (WayOut("accept", "Accept"), _lose_rep(3), _IN_PLAY),
    ),
    _E.FLIPPED: (
        "A contact, patron or client now answers to someone else.",
        lambda _: (WayOut("accept", "They change sides"),),
    ),
    _E.GANG_TROUBLE: (
        "The crew's own people have made a mess.",
        lambda now: (
            _lose_rep(now.tier + GANG_TROUBLE_REP),
            WayOut("example", "Make an example"),
            WayOut("reprisals", "Face reprisals"),
        ),
    ),
    _E.INTERROGATION: (
        "One of the characters is dragged in for hard questions.",
        lambda _: (
            _pay(3),
            WayOut("suffer", "Suffer it", Price(harm=STANDARD, heat=3, resistible=True)),
        ),
    ),
    _E.QUESTIONING: (
        "The law leans on someone who knows the crew's business.",
        lambda _: (_pay(2), _chance(Price(heat=2), Price(heat=1))),
    ),
    _E.REPRISALS: (
        "An enemy strikes back.",
        lambda now: (
            WayOut("pay", "Make amends", Price(now.faction_tier, now.faction_tier), True),
            WayOut("endure", "Put up with it"),
            WayOut("fight", "Fight"),
        ),
    ),
    _E.RIVALS: (
        "A rival tests how far the crew can be pushed.",
        lambda now: (
            _lose_rep(now.faction_tier, needs_faction=True),
            WayOut("pay", "Pay", Price(coin=now.faction_tier), needs_faction=True),
            WayOut("status", "Push back", Price(status=HURT), needs_faction=True),
        ),
    ),
    _E.SHOW_OF_FORCE: ("A hostile faction moves on the crew's ground.", _show_of_force),
    _E.UNQUIET_DEAD: (
        "Someone dead has taken an interest in the crew.",
        lambda _: (WayOut("hire", "Hire an occultist"), _IN_PLAY),
    ),
    _E.USUAL_SUSPECTS: (
        "The law picks up a friend of the crew.",
        lambda _: (_pay(1), _chance(Price(heat=2), Price(friend_harm=STANDARD))),
    ),
}
