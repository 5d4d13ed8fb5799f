"""Someone goes to prison for the crew."""

from bot.play.blades import phrases, standing
from bot.play.blades.away import send_away
from bot.play.blades.claims import edits
from bot.play.blades.effects import effects_for, pay
from bot.play.blades.factions import picker
from bot.play.blades.sheet.stress import take_trauma
from bot.play.blades.standing import lair, shift_status
from bot.play.blades.table import BladesTable
from bot.play.core import marks
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Gauge, Line
from bot.play.core.report import Form, Report, Tone
from bot.rules.blades.effects import On, Procedure
from bot.rules.blades.heat import HEAT_BOXES, MOST_WANTED
from bot.rules.blades.incarceration import SENTENCES, TERMS, incarcerate
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.pool import check_pool, roll_pool
from bot.rules.blades.sums import Sum
from bot.rules.names import comma_list, fold, numbered
from bot.rules.words import listed, signed
from bot.store.blades.claims import Claim
from bot.store.factions import Faction

_CLAIM = "Prison claim"
_MOST_SUGGESTED = 6


def serve_time(table: BladesTable, character: str, faction_name: str, use: str) -> Report:
    """With no character it is a friend or a cohort's member, who has no sheet."""
    crew = table.crew()
    cleared = incarcerate(crew.wanted, table.edition)
    table.require_gm("send someone to prison")
    who = table.character(character) if character else None
    faction = table.find(Faction, faction_name) if faction_name else None
    edits.require_room(table)
    found = effects_for(table, who, On.PRISON, use=comma_list(use))
    found.check()
    pool = found.pool(Sum.of("Tier", standing.tier(table)))
    check_pool(pool.total)
    pay(table, found)
    roll = roll_pool(table.rng, pool.total)
    sentence = SENTENCES[roll.band]
    table.tell(phrases.dice(roll, pool))
    parole = found.by(Procedure.SHORTER_SENTENCE)
    term = TERMS[max(0, crew.wanted - found.count(Procedure.SHORTER_SENTENCE))]
    table.tell(Line(f"{term} ({parole.name})" if parole else term, label="Sentence"))
    with standing.watching_hold(table):
        table.tell(
            Gauge("Heat", cleared.heat, HEAT_BOXES, cleared.heat - crew.heat),
            Gauge("Wanted", cleared.wanted, MOST_WANTED, cleared.wanted - crew.wanted),
        )
        if not crew.wanted:
            table.tell(Line("The crew was not wanted, so only its heat is cleared.", "warning"))
        crew.heat, crew.wanted = cleared.heat, cleared.wanted
    headline = sentence.headline
    if sentence.trauma and (shield := found.by(Procedure.NO_PRISON_TRAUMA)):
        headline = "Hard time, and no trauma"
        table.tell(Line(f"{shield.name} spares them a trauma."))
    elif sentence.trauma and who:
        take_trauma(table, who)
    elif sentence.trauma:
        table.tell(Line("They come out with a trauma."))
    if sentence.prison_claim:
        _gain_claim(table)
    if sentence.rep:
        standing.add_rep(table, sentence.rep)
    if sentence.status and faction:
        shift_status(table, faction, sentence.status)
    elif sentence.status:
        PrisonFriendsCard(status=sentence.status).post(table)
    if who and not who.retired:
        send_away(table, who, "In prison")
    byline = f"{who.name if who else 'A friend of the crew'} goes to prison"
    return table.report(headline, byline=byline, tone=phrases.TONES[roll.band])


def _gain_claim(table: BladesTable) -> None:
    taken = set(map(fold, table.names(Claim)))
    lair(table)
    name = next(each for each in numbered(_CLAIM) if fold(each) not in taken)
    claim = table.add(Claim(name=name, held=True))
    inside = (Procedure.CHEAPER_TIER, Procedure.NO_PRISON_TRAUMA, Procedure.SHORTER_SENTENCE)
    known = [
        each.name
        for each in table.content.abilities_of(Of.CLAIM)
        if any(On.PRISON in effect.on or effect.rule in inside for effect in each.effects)
        and fold(each.name) not in taken
    ]
    table.tell(Line(claim.name, label="New claim"))
    rename = marks.code(f"/claim edit name:{claim.name} new_name:")
    such = f" The bot applies {listed(known[:_MOST_SUGGESTED], 'or')}." if known else ""
    table.tell(Line(f"The GM names it with {rename}{such}", "aside"))


class PrisonFriendsCard(Card):
    kind = "prison-friends"
    family = "Blades"

    status: int

    def view(self, table: BladesTable) -> Report:
        if self.is_done:
            return Report("Friends made in prison", self.log, tone=Tone.GOOD)
        return Report(
            "Friends made in prison",
            [Line(f"The GM names the faction whose status changes by {signed(self.status)}.")],
            tone=Tone.WAITING,
            controls=[
                *picker.faction_menu(self, table.all(Faction), self.pick),
                self.button("Name a faction", self.ask),
            ],
        )

    def waits_on(self, table: BladesTable) -> list[None]:
        return [None]

    @verb(form=True)
    def ask(self, table: BladesTable) -> Form:
        table.require_gm("name the faction")
        return picker.faction_form(self.target(self.named))

    @verb()
    def named(self, table: BladesTable, *, faction: str) -> None:
        table.require_gm("name the faction")
        self.pick(table, table.find(Faction, faction).id)

    @verb()
    def pick(self, table: BladesTable, faction_id: int) -> None:
        table.require_gm("name the faction")
        shift_status(table, table.get(Faction, faction_id), self.status)
        self.close()
