"""/counter, and the buttons and form that change one."""

from dataclasses import dataclass

from bot.play.core import forms
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Gauge, Line
from bot.play.core.handlers import handler
from bot.play.core.report import (
    MENU_SIZE,
    Button,
    Choice,
    Form,
    FormField,
    RefusalWithButtons,
    Report,
)
from bot.play.counters import values
from bot.rules import names
from bot.rules.counters import RESETS_WHEN, Counter, Resets
from bot.rules.refusal import Refusal, require
from bot.rules.words import listed, shortened, signed
from bot.store.characters import Character

_PARTY = 0


@dataclass(frozen=True)
class Options:
    """The options of /counter. A `most` of 0 removes the maximum."""

    amount: int | None = None
    most: int | None = None
    resets: Resets | None = None


def run(
    ctx: CampaignContext,
    character: str,
    name: str,
    options: Options,
    *,
    new: bool = False,
    shared: bool = False,
    remove: bool = False,
) -> Report:
    require(not (shared and character), "A shared counter is on no character. Give only one.")
    require(not remove or (options == Options() and not new), "Give remove with only the name.")
    moments = (*ctx.game.counter_resets, Resets.NEVER)
    require(
        options.resets in (None, *moments),
        f"In {ctx.game.title}, resets can be {listed(moments, 'or')}.",
    )
    who = None if shared else _default_sheet(ctx, character, is_needed=new)
    if new:
        return _make(ctx, who, name, options)
    if remove:
        return _remove(ctx, who, name)
    try:
        counter = values.find(ctx, who, name)
    except names.Missing as missing:
        raise _offer_to_make(ctx, who, name, options, missing) from None
    return _change(ctx, counter, options)


def _default_sheet(ctx: CampaignContext, typed: str, *, is_needed: bool) -> Character | None:
    who: Character | None = ctx.active_character()
    if typed or (is_needed and who is None):
        require(typed or not ctx.is_gm, "Give a character, or shared:True for a shared one.")
        who = ctx.character(typed)
    return who


def _offer_to_make(
    ctx: CampaignContext, who: Character | None, typed: str, options: Options, why: Refusal
) -> Refusal:
    name, amount = values.free_name(ctx, who, typed), options.amount or 0
    if amount < 0:
        return Refusal(f"{why} To make one, give its starting amount.")
    ctx.require_player("make a counter")
    rest = (name, amount, options.most or 0, options.resets or Resets.NEVER)
    buttons = [make.button(f"Make it for {shortened(who.name, 30)}", who.id, *rest)] if who else []
    return RefusalWithButtons(
        str(why), *buttons, make.button("Make it for the party", _PARTY, *rest)
    )


@handler("counter.make")
def make(
    ctx: CampaignContext, character_id: int, name: str, amount: int, most: int, resets: Resets
) -> Report:
    return _make(ctx, _sheet(ctx, character_id), name, Options(amount, most, resets))


def _sheet(ctx: CampaignContext, character_id: int | None) -> Character | None:
    """Return whose counter is to change, if the caller may. Any player may change the party's."""
    if not character_id:
        ctx.require_player(f"change the {ctx.game.group}'s counters")
        return None
    who: Character = ctx.pressed_for(character_id)
    return who


def _make(ctx: CampaignContext, who: Character | None, name: str, options: Options) -> Report:
    _sheet(ctx, who.id if who else None)
    row = values.make(ctx, who, name, options.amount or 0, options.most)
    row.resets = (options.resets or Resets.NEVER).value
    return _reply(ctx, who, row.frozen, f"New counter: {values.gauge(row.frozen).reading}")


def _remove(ctx: CampaignContext, who: Character | None, name: str) -> Report:
    reach = [*values.within_reach(ctx, who), *(row.frozen for row in values.rows_of(ctx, who))]
    counter = names.match(name, {c.name: c for c in reach}.items(), "counter", exact=True)
    who = _sheet(ctx, counter.character_id)
    _require_made(counter)
    if who is None:
        ctx.require_gm(f"remove one of the {ctx.game.group}'s counters")
    ctx.delete(values.row_of(ctx, counter))
    return ctx.report_deleted(
        f"{values.gauge(counter).reading} removed",
        byline=who.name if who else f"The {ctx.game.group}",
        secret=bool(who and who.npc),
    )


def _require_made(counter: Counter) -> None:
    require(counter.row_id, f"{counter.name} comes from a pack, so only its amount can change.")


def _change(ctx: CampaignContext, counter: Counter, options: Options) -> Report:
    who, amount = _sheet(ctx, counter.character_id), options.amount
    if options.most is not None:
        _require_made(counter)
        row = values.row_of(ctx, counter)
        require(
            not 0 < options.most < row.value + min(amount or 0, 0),
            f"{row.name} is at {row.value}, which is over {options.most}. Take some away too.",
        )
        row.top = options.most or None
        counter = row.frozen
    if amount is not None:
        name, value = counter.name, counter.value
        require(amount, "0 would change nothing. Give a number such as 1, or -1 to take one away.")
        require(value + amount >= 0, f"{name} is at {value}, so it can't lose {-amount}.")
        moved = counter.that_fits(amount)
        require(moved, f"{name} is already at its most, {value}.")
        title = f"{name} {signed(moved)}"
        counter = values.mark(ctx, counter, amount)
    else:
        title = values.gauge(counter).reading
    if options.resets:
        _require_made(counter)
        row = values.row_of(ctx, counter)
        row.resets, row.start = options.resets.value, row.value
        counter = row.frozen
    return _reply(ctx, who, counter, title)


def _reply(ctx: CampaignContext, who: Character | None, counter: Counter, title: str) -> Report:
    if when := RESETS_WHEN.get(counter.resets):
        ctx.tell(Line(f"It goes back to {min(counter.start, counter.top)} {when}.", "aside"))
    owner = counter.character_id or _PARTY
    buttons = [step.button(signed(each), owner, counter.name, each) for each in (-1, 1)]
    report = ctx.report(title, controls=buttons, secret=bool(who and who.npc))
    # A character's gauge names them already.
    is_named = who and any(isinstance(fact, Gauge) for fact in report.facts)
    report.byline = "" if is_named else who.name if who else f"The {ctx.game.group}"
    return report


@handler("counter.step")
def step(ctx: CampaignContext, character_id: int, name: str, amount: int) -> Report:
    named = ((each.name, each) for each in values.on_sheet(ctx, _sheet(ctx, character_id)))
    return _change(ctx, names.match(name, named, "counter", exact=True), Options(amount))


def sheet_buttons(ctx: CampaignContext, who: Character) -> list[Button]:
    has_any = not who.retired and values.within_reach(ctx, who)
    return [ask.button("Counters", who.id)] if has_any else []


@handler("counter.ask", "form")
def ask(ctx: CampaignContext, character_id: int) -> Form:
    who = ctx.pressed_for(character_id)
    counters = [*values.on_sheet(ctx, who), *values.on_sheet(ctx, None)]
    require(counters, f"{who.name} has no counters now. /counter makes one.")
    choices = [
        Choice(
            values.gauge(each).reading,
            f"{each.character_id or _PARTY} {each.name}",
            "" if each.character_id else f"The {ctx.game.group}'s",
            chosen=len(counters) == 1,
        )
        for each in counters[:MENU_SIZE]
    ]
    fields = [
        FormField("counter", "Counter", required=True, choices=choices),
        FormField("amount", "How much to add", hint="Such as 5, or -1 to take one", required=True),
    ]
    return Form(f"Counters: {who.name}", asked.target(), fields)


@handler("counter.asked")
def asked(ctx: CampaignContext, *, counter: str, amount: str) -> Report:
    owner, _, name = counter.partition(" ")
    character_id = forms.number(owner, "The counter") or _PARTY
    return step(ctx, character_id, name, forms.number(amount, "The amount") or 0)
