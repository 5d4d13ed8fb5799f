"""The xp given when a game session ends: a player's for their character, the GM's for the crew."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.play.blades.advancement import crew as crew_advance
from bot.play.blades.advancement.advances import advance_buttons, training_ticks
from bot.play.blades.context import BladesContext
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.sheet.numbers import mark, reading
from bot.play.core import card_messages, cards
from bot.play.core.cards import Card
from bot.play.core.facts import Line, Readings
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Button, Choice, Control, Report, Style
from bot.rules.blades.advancement import ITEM_TICKS, MOST_PER_ITEM, crew_xp_items, xp_items
from bot.rules.blades.packs.content import PLAYBOOK, xp_field
from bot.rules.refusal import require
from bot.store.blades.advancement import Award, CrewAward, Reason
from bot.store.blades.characters import BladesCharacter
from bot.store.cards import CardRow

# An item's place, and how often it has been marked, travel as one menu value.
_PER_ITEM = 10_000


def require_open(ctx: BladesContext, card_id: int) -> Card:
    """Return the session's card, or refuse if it has closed."""
    card = cards.load(ctx, ctx.get(CardRow, card_id))
    require(card.is_open, "That game session is over. The GM can add ticks with /character set.")
    return card


def awards(ctx: BladesContext, who: BladesCharacter, reason: Reason) -> list[Award]:
    return [a for a in ctx.all(Award) if a.character_id == who.id and a.reason == reason]


def award(
    ctx: BladesContext,
    who: BladesCharacter,
    reason: Reason,
    track: str,
    ticks: int,
    item: int | None = None,
) -> None:
    """Mark xp, and record the award so that it is not given twice."""
    ctx.add(Award(character_id=who.id, reason=reason, track=track, item=item))
    mark(ctx, who, xp_field(track), ticks)


@dataclass(frozen=True)
class _Items:
    """A character's or the crew's xp items, and how often each was marked in this game session."""

    texts: Sequence[str]
    met: Counter[int | None]
    most: int | None

    @property
    def choices(self) -> list[Choice]:
        return [
            Choice(text, place * _PER_ITEM + self.met[place], f"Marked {self.met[place]} so far")
            for place, text in enumerate(self.texts)
            if self.most is None or self.met[place] < self.most
        ]

    @property
    def lines(self) -> list[Line]:
        top = f"/{self.most}" if self.most else ""
        return [Line(text, label=f"{self.met[at]}{top}") for at, text in enumerate(self.texts)]

    def read(self, value: int) -> int:
        """Return the item that a menu value names. Refuse if that tick is already marked."""
        place, had = divmod(value, _PER_ITEM)
        if not 0 <= place < len(self.texts):
            raise Stale
        met, most = self.met[place], self.most
        # After an undo the count is lower than the menu had it, and the tick is due again.
        require(met <= had, "That tick is already marked. The panel now shows how things stand.")
        require(most is None or met < most, f"An item gives {most} ticks at most.")
        return place


@handler("session.ticks", "reads")
def ticks(ctx: BladesContext, card_id: int, track: str = PLAYBOOK, character_id: int = 0) -> Report:
    """Show the player's xp items. They mark `track`, in an edition that offers the choice."""
    require_open(ctx, card_id)
    ctx.require_player("mark ticks")
    track = ctx.content.track(track)
    who = ctx.pressed_for(character_id) if character_id else ctx.active_character()
    others = [c for c in ctx.player_characters() if c is not who and (ctx.is_gm or ctx.owns(c))]
    choices = [Choice(each.name, each.id) for each in others[:MENU_SIZE]]
    switch = [ticks.menu("Mark for another character", choices, card_id, track)] if choices else []
    if who is None:
        return Report("Whose ticks?", controls=switch, private=True, replaces=True)
    items = _own_items(ctx, who)
    controls: list[Control] = [*_track_buttons(ctx, card_id, who, track)]
    if unmet := items.choices:
        prompt = f"+1 {ctx.content.label(track)} for an item"
        controls.append(mark_item.menu(prompt, unmet, card_id, who.id, track))
    if not ctx.edition.has_vote and not items.met:
        controls.append(
            Button("I met none", card_messages.pressed.target(card_id, "met_none", who.id))
        )
    fields = [xp_field(each) for each in ctx.content.tracks]
    if ctx.edition.has_desperate_ticks:
        fields.append("desperate_xp")
    facts = [
        *ctx.take_facts(),
        Line(_instruction(ctx, who)),
        *items.lines,
        Readings(tuple(reading(ctx, who, field) for field in fields)),
    ]
    return Report(
        "Your ticks",
        facts,
        who.name,
        controls=[*controls, *advance_buttons(ctx, who), *switch],
        footer="Each tick is marked at once. /undo takes one back.",
        private=True,
        replaces=True,
    )


def _own_items(ctx: BladesContext, who: BladesCharacter) -> _Items:
    met = Counter(each.item for each in awards(ctx, who, Reason.ITEM))
    return _Items(xp_items(ctx.sheet(who))[:MENU_SIZE], met, MOST_PER_ITEM)


def _instruction(ctx: BladesContext, who: BladesCharacter) -> str:
    items = "Mark each item once for each time that you met it."
    if not ctx.edition.has_vote:
        return f"Xp goes to the green track; press another to change that. {items}"
    return items if awards(ctx, who, Reason.PICK) else f"Pick an attribute to tick. {items}"


def _track_buttons(
    ctx: BladesContext, card_id: int, who: BladesCharacter, chosen: str
) -> list[Button]:
    content = ctx.content
    if not ctx.edition.has_vote:
        styles = {track: Style.ON if track == chosen else Style.PLAIN for track in content.tracks}
        return [ticks.button(content.label(t), card_id, t, who.id, style=styles[t]) for t in styles]
    if awards(ctx, who, Reason.PICK):
        return []
    return [
        pick.button(content.label(each), card_id, who.id, each, style=Style.MAIN)
        for each in content.attributes
    ]


@handler("session.pick")
def pick(ctx: BladesContext, card_id: int, character_id: int, attribute: str) -> Report:
    require_open(ctx, card_id).redraw(ctx)
    who, track = ctx.pressed_for(character_id), ctx.content.attribute(attribute)
    if not ctx.edition.has_vote:
        raise Stale
    require(not awards(ctx, who, Reason.PICK), f"{who.name} has already picked an attribute.")
    award(ctx, who, Reason.PICK, track, training_ticks(ctx, who, track))
    ctx.entry.headline = f"{who.name} picks {ctx.content.label(track)}"
    return ticks(ctx, card_id, PLAYBOOK, who.id)


@handler("session.item")
def mark_item(
    ctx: BladesContext, card_id: int, character_id: int, track: str, value: int
) -> Report:
    require_open(ctx, card_id).redraw(ctx)
    who = ctx.pressed_for(character_id)
    if track not in ((PLAYBOOK,) if ctx.edition.has_vote else ctx.content.tracks):
        raise Stale
    items = _own_items(ctx, who)
    place = items.read(value)
    award(ctx, who, Reason.ITEM, track, ITEM_TICKS, place)
    ctx.entry.headline = f"{who.name}: {items.texts[place]}"
    return ticks(ctx, card_id, track, who.id)


@handler("session.crew", "reads")
def crew_ticks(ctx: BladesContext, card_id: int) -> Report:
    require_open(ctx, card_id)
    ctx.require_gm("mark the crew's ticks")
    crew, items = ctx.crew(), _crew_items(ctx)
    menus = [mark_crew_item.menu("+1 for an item", items.choices, card_id)] if items.choices else []
    return Report(
        "The crew's ticks",
        [*items.lines, *(ctx.take_facts() or [xp_gauge(ctx, crew)])],
        crew.name,
        controls=[*menus, *crew_advance.advance_buttons(ctx)],
        footer="Mark each item once for each time that the crew met it.",
        private=True,
        replaces=True,
    )


def _crew_items(ctx: BladesContext) -> _Items:
    met: Counter[int | None] = Counter(each.item for each in ctx.all(CrewAward))
    return _Items(crew_xp_items(ctx.crew_sheet())[:MENU_SIZE], met, ctx.edition.most_per_crew_item)


@handler("session.crew-item")
def mark_crew_item(ctx: BladesContext, card_id: int, value: int) -> Report:
    require_open(ctx, card_id).redraw(ctx)
    ctx.require_gm("mark the crew's ticks")
    crew, items = ctx.crew(), _crew_items(ctx)
    place = items.read(value)
    ctx.add(CrewAward(item=place))
    crew.xp += ITEM_TICKS
    ctx.tell(xp_gauge(ctx, crew, ITEM_TICKS))
    ctx.entry.headline = f"{crew.name}: {items.texts[place]}"
    return crew_ticks(ctx, card_id)
