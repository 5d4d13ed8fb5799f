"""Someone goes to prison for the crew."""

from bot.play.blades import standing
from bot.play.blades.claims import edits
from bot.play.blades.context import BladesContext
from bot.play.blades.factions import picker
from bot.play.blades.rolls import phrases
from bot.play.blades.sheet.away import send_away
from bot.play.blades.sheet.effects import effects_for, pay
from bot.play.blades.sheet.stress import take_trauma
from bot.play.blades.standing import lair, shift_status
from bot.play.core import marks
from bot.play.core.cards import Card, card_action
from bot.play.core.facts import Line
from bot.play.core.report import Form, Report, Tone
from bot.rules.blades.incarceration import incarcerate, prison_claims, require_prison
from bot.rules.blades.packs.vocabulary import Feature, On
from bot.rules.blades.pool import roll_pool
from bot.rules.names import comma_list, fold, unused
from bot.rules.words import listed, signed
from bot.store.blades.claims import Claim
from bot.store.factions import Faction

_CLAIM = "Prison claim"
_MOST_SUGGESTED = 6


def serve_time(ctx: BladesContext, character: str, faction_name: str, use: str) -> Report:
    """Send a character to prison or, with none named, a friend who has no sheet."""
    crew = ctx.crew()
    require_prison(ctx.edition)
    ctx.require_gm("send someone to prison")
    who = ctx.character(character) if character else None
    faction = ctx.find(Faction, faction_name) if faction_name else None
    edits.require_room(ctx)
    found = effects_for(ctx, who, On.PRISON, use=comma_list(use))
    stay = incarcerate(ctx.crew_sheet(), found)
    pay(ctx, found)
    roll = roll_pool(ctx.rng, stay.pool.total)
    sentence, cleared = stay.sentence(roll.band), stay.crew
    ctx.tell(
        phrases.dice(roll, stay.pool), Line(stay.term, label="Sentence"), *phrases.text_only(found)
    )
    with standing.watching_hold(ctx):
        if ctx.content.has(Feature.HEAT):
            ctx.tell(
                standing.heat_gauge(cleared, cleared.heat - crew.heat),
                standing.wanted_gauge(cleared, cleared.wanted - crew.wanted),
            )
            if not crew.wanted:
                ctx.tell(Line("The crew was not wanted, so only its heat is cleared.", "warning"))
        crew.heat, crew.wanted = cleared.heat, cleared.wanted
    if sentence.spared_by:
        ctx.tell(Line(f"{sentence.spared_by} spares them a trauma."))
    elif sentence.trauma and who:
        take_trauma(ctx, who)
    elif sentence.trauma:
        ctx.tell(Line("They come out with a trauma."))
    if sentence.prison_claim and ctx.content.has(Feature.CLAIMS):
        _gain_claim(ctx)
    if sentence.rep:
        standing.add_rep(ctx, sentence.rep)
    if sentence.status and faction:
        shift_status(ctx, faction, sentence.status)
    elif sentence.status:
        PrisonFriendsCard(status=sentence.status).post(ctx)
    if who and not who.retired:
        send_away(ctx, who, "In prison")
    byline = f"{who.name if who else 'A friend of the crew'} goes to prison"
    return ctx.report(sentence.headline, byline=byline, tone=phrases.TONES[roll.band])


def _gain_claim(ctx: BladesContext) -> None:
    taken = set(map(fold, ctx.names(Claim)))
    lair(ctx)
    claim = ctx.add(Claim(name=unused(_CLAIM, taken), held=True))
    known = [each for each in prison_claims(ctx.content) if fold(each) not in taken]
    ctx.tell(Line(claim.name, label="New claim"))
    rename = marks.code(f"/claim edit name:{claim.name} new_name:")
    such = f" The bot applies {listed(known[:_MOST_SUGGESTED], 'or')}." if known else ""
    ctx.tell(Line(f"The GM names it with {rename}{such}", "aside"))


class PrisonFriendsCard(Card):
    kind = "prison-friends"

    status: int

    def view(self, ctx: BladesContext) -> Report:
        if self.is_done:
            return Report("Friends made in prison", self.log, tone=Tone.GOOD)
        return Report(
            "Friends made in prison",
            [Line(f"The GM names the faction whose status changes by {signed(self.status)}.")],
            tone=Tone.WAITING,
            controls=[
                *picker.faction_menu(self, ctx.all(Faction), self.pick),
                self.button("Name a faction", self.ask),
            ],
        )

    def waits_on(self, ctx: BladesContext) -> list[None]:
        return [None]

    @card_action(form=True)
    def ask(self, ctx: BladesContext) -> Form:
        ctx.require_gm("name the faction")
        return picker.faction_form(self.target(self.named))

    @card_action()
    def named(self, ctx: BladesContext, *, faction: str) -> None:
        ctx.require_gm("name the faction")
        self.pick(ctx, ctx.find(Faction, faction).id)

    @card_action()
    def pick(self, ctx: BladesContext, faction_id: int) -> None:
        ctx.require_gm("name the faction")
        shift_status(ctx, ctx.get(Faction, faction_id), self.status)
        self.close()
