"""The entanglement: the roll, the GM's pick, and a button for each way out."""

from collections.abc import Iterator, Sequence

from bot.play.blades import effects, phrases, standing, teammates
from bot.play.blades.claims import ownership
from bot.play.blades.consequences.card import deal
from bot.play.blades.crew.coin import add_coin
from bot.play.blades.factions import picker
from bot.play.blades.joint_offers import crew_offers
from bot.play.blades.standing import add_heat, held_claims, shift_status
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line
from bot.play.core.presses import Stale
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Control,
    Form,
    Menu,
    Report,
    Style,
    Target,
    Tone,
)
from bot.rules.blades import entanglements as rules
from bot.rules.blades.consequences import Consequence, Kind
from bot.rules.blades.effects import On
from bot.rules.blades.entanglements import Entanglement, Price, Situation, WayOut
from bot.rules.blades.pool import roll_pool
from bot.rules.blades.status import ALLIED, WAR
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.words import listed, signed
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.claims import Claim
from bot.store.blades.downtime import Downtime
from bot.store.factions import Faction

_FORTUNE_POOLS = range(6)


def to_downtime(style: Style) -> Button:
    """By its name, since downtime's own activities may roll an entanglement."""
    return Button("Downtime", Target("downtime.show"), style)


def roll(
    table: BladesTable, *, secret: bool = False, use: Sequence[str] = (), leads_on: bool = False
) -> "EntanglementCard":
    """The caller has checked who may."""
    crew, edition = table.rely_on(table.crew(), "heat", "wanted"), table.edition
    by_wanted = edition.entanglement_rolls_wanted
    pool = Sum.of("wanted" if by_wanted else "dice", rules.entanglement_dice(crew.wanted, edition))
    found = crew_offers(table, On.ENTANGLEMENT, use)
    found.check()
    pool = found.pool(pool)
    rolled = roll_pool(table.rng, pool.total)
    column = rules.column_label(rules.column(crew.heat, crew.wanted, edition))
    figure = f"heat {crew.heat}" if by_wanted else f"heat {crew.heat} + wanted {crew.wanted}"
    table.tell(phrases.dice(rolled, pool), Line(f"{column} ({figure})", "working", "Table"))
    effects.pay(table, found)
    options = rules.entanglements(rolled.band, crew.heat, crew.wanted, edition)
    card = EntanglementCard(options=list(options), log=table.take_facts(), secret=secret)
    card.leads_on = leads_on and table.first(Downtime, Downtime.under_way) is not None
    if len(options) == 1:
        card.become(table, options[0])
    return card.post(table)


class EntanglementCard(Card):
    kind = "entanglement"
    family = "Blades"

    options: list[Entanglement]
    picked: Entanglement | None = None
    faction_id: int | None = None
    fortune_dice: int = rules.FORTUNE_DICE
    # It follows a payoff, so downtime comes next.
    leads_on: bool = False

    def become(self, table: BladesTable, entanglement: Entanglement) -> None:
        self.picked = entanglement
        candidates = self._candidates(table)
        if entanglement is Entanglement.COOPERATION and len(candidates) == 1:
            self.faction_id = None if candidates[0].hidden else candidates[0].id

    def _candidates(self, table: BladesTable) -> list[Faction]:
        if self.picked not in rules.WITH_FACTION:
            return []
        if self.picked is Entanglement.COOPERATION:
            return list(table.all(Faction, Faction.status == ALLIED))
        return list(table.all(Faction))

    def _ways(self, table: BladesTable) -> tuple[WayOut, ...]:
        faction = table.peek(Faction, self.faction_id)
        now = Situation(
            tier=standing.tier(table),
            wanted=table.crew().wanted,
            faction_tier=standing.faction_standing(table, faction).tier if faction else 0,
            has_claim=bool(held_claims(table)),
            # A hidden ally counts only once the GM names it, or the buttons would give it away.
            has_ally=bool(faction) or any(not each.hidden for each in self._candidates(table)),
        )
        return rules.ways_out(self.picked, now) if self.picked else ()

    def view(self, table: BladesTable) -> Report:
        if self.picked is None:
            return Report(
                listed(self.options, "or"),
                [*self.log, *(Line(rules.story(each), label=each) for each in self.options)],
                "Entanglement: the GM picks",
                Tone.WAITING,
                controls=[self.button(each, self.pick, n) for n, each in enumerate(self.options)],
            )
        facts = [Line(rules.story(self.picked)), *self._about_faction(table), *self.log]
        if self.is_done:
            onward = [to_downtime(Style.MAIN)] if self.leads_on else []
            return Report(self.picked, facts, "Entanglement", Tone.MIXED, controls=onward)
        ways = self._ways(table)
        for way in ways:
            if way.fortune:
                facts.append(Line(rules.fortune_prices(way), label="Fortune"))
        controls = list(self._controls(table, ways))
        return Report(self.picked, facts, "Entanglement", Tone.WAITING, controls=controls)

    def _about_faction(self, table: BladesTable) -> Iterator[Fact]:
        if faction := table.peek(Faction, self.faction_id):
            yield Line(faction.name, label="Faction", secret=faction.hidden)
        elif self.is_open and any(way.needs_faction for way in self._ways(table)):
            yield Line("The GM names the faction.", "aside")
        elif self.is_open and self.picked is Entanglement.COOPERATION:
            for unseen in self._candidates(table):
                yield Line(f"{unseen.name} could ask, if you name them.", secret=True)

    def _controls(self, table: BladesTable, ways: tuple[WayOut, ...]) -> Iterator[Control]:
        named = table.peek(Faction, self.faction_id) is not None
        yield from picker.faction_menu(
            self, self._candidates(table), self.set_faction, self.faction_id
        )
        if any(way.fortune for way in ways):
            pools = [
                Choice(f"Fortune on {n}d", n, chosen=n == self.fortune_dice) for n in _FORTUNE_POOLS
            ]
            yield self.menu("GM: the fortune dice", pools, self.set_dice)
        for way in ways:
            waiting = way.needs_faction and not named
            price = "" if waiting else str(way.price)
            label = f"{way.label} ({price})" if price else way.label
            shown = (way.key, way.price.coin, way.price.rep)
            yield self.button(label, self.take, *shown, style=Style.MAIN, disabled=waiting)
        if self.picked in rules.WITH_FACTION:
            yield self.button("Name a faction", self.ask_faction, new_row=True)

    def waits_on(self, table: BladesTable) -> list[BladesCharacter | None]:
        if self.picked is None or self.secret:
            return [None]
        return [*table.player_characters(), None]

    @verb(toggle=True)
    def pick(self, table: BladesTable, place: int) -> None:
        table.require_gm("pick the entanglement")
        require(self.picked is None, f"It is already {self.picked}.")
        if not 0 <= place < len(self.options):
            raise Stale
        self.become(table, self.options[place])

    @verb(toggle=True)
    def set_dice(self, table: BladesTable, dice: int) -> None:
        table.require_gm("set the fortune dice")
        if dice not in _FORTUNE_POOLS:
            raise Stale
        self.fortune_dice = dice

    @verb(form=True)
    def ask_faction(self, table: BladesTable) -> Form:
        table.require_gm("name the faction")
        return picker.faction_form(self.target(self.name_faction))

    @verb(toggle=True)
    def name_faction(self, table: BladesTable, *, faction: str) -> None:
        table.require_gm("name the faction")
        self.set_faction(table, table.find(Faction, faction).id)

    @verb(toggle=True)
    def set_faction(self, table: BladesTable, faction_id: int) -> None:
        table.require_gm("name the faction")
        faction = table.get(Faction, faction_id)
        require(
            faction in self._candidates(table),
            f"Only a faction at status {signed(ALLIED)} asks this, and {faction.name} is at "
            f"{signed(faction.status)}.",
        )
        self.faction_id = faction.id

    @verb()
    def take(
        self, table: BladesTable, key: str, coin: int, rep: int, whom: int = 0
    ) -> Report | None:
        """`coin` and `rep` are the price as shown. `whom` is the claim or character it falls on."""
        table.require_player("answer an entanglement")
        way = next((each for each in self._ways(table) if each.key == key), None)
        if way is None or (way.price.coin, way.price.rep) != (coin, rep):
            changed = Line("The card now shows the price as it stands. Nothing was paid.")
            return Report("Things have changed", [changed], private=True)
        price = way.price
        if price.claim or price.hold or price.status or price.war or price.clears_heat:
            table.require_gm("take that way out", "Players can pay in coin or rep, or suffer it.")
        faction = table.peek(Faction, self.faction_id)
        require(faction or not way.needs_faction, "The GM must first name the faction.")
        rules.check_affordable(way.price, table.crew().coin, table.crew().rep)
        again = self.target(self.take, key, coin, rep)
        who = teammates.presser(table, whom, again) if way.price.harm else None
        claim = _claim_to_give(table, whom, again) if way.price.claim else None
        if isinstance(who, Report):
            return who
        if isinstance(claim, Report):
            return claim
        table.tell(Line(way.label, label="Way out"))
        cause = "" if self.secret else str(self.picked)
        _pay(table, self._fortune(table, way), cause, faction=faction, who=who, claim=claim)
        self.close()
        table.entry.headline = f"{self.picked}: {way.label}"
        if whom:
            return Report("Done", tone=Tone.SPENT, private=True, secret=self.secret, replaces=True)
        return None

    def _fortune(self, table: BladesTable, way: WayOut) -> Price:
        """The way's price, which for some a fortune roll decides."""
        if way.fortune is None:
            return way.price
        rolled = roll_pool(table.rng, self.fortune_dice)
        table.tell(phrases.dice(rolled, Sum.of("fortune", self.fortune_dice)))
        if way.fortune[rolled.band] == rules.FREE:
            table.tell(Line("Nothing comes of it."))
        return way.fortune[rolled.band]


def _claim_to_give(table: BladesTable, claim_id: int, again: Target) -> Claim | Report:
    """The claim, or first a private menu that presses `again` with one."""
    held = held_claims(table)
    if claim_id:
        return table.get(Claim, claim_id)
    if len(held) == 1:
        return held[0]
    choices = [Choice(claim.name, claim.id, claim.benefit) for claim in held]
    menu = Menu("Pick a claim", again, choices[:MENU_SIZE])
    more = "For one that is not listed, the GM uses /claim lose." if len(held) > MENU_SIZE else ""
    return Report("Give up which claim?", controls=[menu], footer=more, private=True)


def _pay(
    table: BladesTable,
    price: Price,
    cause: str,
    faction: Faction | None,
    who: BladesCharacter | None,
    claim: Claim | None,
) -> None:
    """The caller has checked that the crew can, and has found whom and what it falls on."""
    if price.coin:
        add_coin(table, -price.coin)
    if price.rep:
        standing.add_rep(table, -price.rep)
    if price.hold:
        standing.lose_hold(table, price.hold)
    if claim:
        table.tell(Line(claim.name, label="Given up"))
        ownership.lose(table, claim, faction)
    if price.clears_heat:
        add_heat(table, -table.crew().heat)
        if table.edition.has_incarceration:
            table.tell(Line("The GM sends them to prison with /crew incarcerate."))
    if faction and (price.status or price.war):
        shift_status(table, faction, WAR - faction.status if price.war else price.status)
    if price.friend_harm:
        table.tell(Line(f"The friend who was taken in suffers level {price.friend_harm} harm."))
    if who and price.resistible:
        table.tell(Line(f"{who.name} is taken in, and may resist the harm and the heat."))
        deal(table, who, Consequence(Kind.HARM, level=price.harm), cause)
        deal(table, who, Consequence(Kind.COMPLICATION, heat=price.heat), cause)
    elif price.heat:
        add_heat(table, price.heat)
