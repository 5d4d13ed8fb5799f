"""A card's message: drawing it, and answering a press on it.

Each button carries a stamp of the terms that it was drawn with, so a press agrees only to those.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.cards import ASK, PRESS, STAMP, Card, CardAction
from bot.play.core.facts import ClockFace, Fact, Line, Note
from bot.play.core.handlers import Stale, call, digest, handler
from bot.play.core.report import (
    Button,
    Control,
    RefusalWithButtons,
    Report,
    Result,
    Style,
    Target,
    Tone,
)
from bot.play.core.texts import reworded
from bot.rules.hidden_names import masked
from bot.rules.refusal import Refusal, require
from bot.store.cards import CardStatus


def _masked(card: Card, report: Report) -> Report:
    """Drop the records and remarks that name something hidden since, and mask it in the rest."""
    mask = partial(masked, phrases=[each for words in card.masked.values() for each in words])
    told = [fact for _, value in card if isinstance(value, list) for fact in value]

    def kept(facts: Sequence[Fact]) -> list[Fact]:
        named = (fact for fact in facts if mask(str(fact)) != str(fact))
        dropped = [fact for fact in named if fact in told or isinstance(fact, Note | ClockFace)]
        return [fact for fact in facts if fact not in dropped]

    sections = [replace(section, facts=kept(section.facts)) for section in report.sections]
    return reworded(replace(report, facts=kept(report.facts), sections=sections), mask)


def draw(ctx: CampaignContext, card: Card) -> Report:
    """Return a card's view, with the Reveal, Cancel and stamps that all cards get."""
    try:
        report = card.view(ctx)
        stamp = _stamp(card.agreed(ctx), report)
    except Refusal:
        gone = Line("Something that this card needs has been deleted.")
        report = Report("Out of date", [*card.log, gone], tone=Tone.SPENT)
        stamp = ""
    if card.masked:
        report = _masked(card, report)
    if card.secret:
        report = replace(report, secret=True)
    if card.row.status == CardStatus.CANCELLED:
        return spent(report, "Cancelled")
    if card.secret:
        report.controls = [*report.controls, card.button("Reveal", card.reveal, style=Style.MAIN)]
    if card.is_open and card.shows_cancel:
        report.controls = [*report.controls, card.button("Cancel", card.cancel)]
    report.controls = [_stamped(card, control, stamp) for control in report.controls]
    return report


def _stamp(agreed: str | None, view: Report) -> str:
    """Return a digest of the terms that a card shows, for its buttons to carry."""
    if agreed is None:
        facts = (*view.facts, *(fact for section in view.sections for fact in section.facts))
        labels = (each.label for each in view.controls if isinstance(each, Button))
        said = (str(fact) for fact in facts if not fact.secret)
        agreed = marks.with_whole_names("\n".join([view.byline, view.title, *said, *labels]))
    return digest(agreed) if agreed else ""


def _stamped(card: Card, control: Control, stamp: str) -> Control:
    match control.target:
        case Target(pressed.name, (card.id, str(name), *arguments)) if name.endswith(STAMP):
            return replace(control, target=pressed.target(card.id, name + stamp, *arguments))
    return control


def _require_same_terms(ctx: CampaignContext, card: Card, stamp: str) -> None:
    relied_on = set(ctx.entry.relied_on)
    now = _stamp(card.agreed(ctx), card.view(ctx))
    ctx.entry.relied_on = relied_on  # Drawing looks rows up, without counting on them.
    require(
        now in ("", stamp),
        "That card was out of date, so nothing was done. It now shows how things stand: read it, "
        "and press again.",
    )


def spent(report: Report, why: str) -> Report:
    """Return what a cancelled or undone card shows, without numbers that no longer hold."""
    hidden = {"private": report.private, "secret": report.secret}
    return Report(f"{why}: {report.title}", byline=report.byline, tone=Tone.SPENT, **hidden)  # type: ignore[arg-type]


def _press(
    ctx: CampaignContext, card_id: int, name: str, /, *arguments: str, **fields: str
) -> Result | None:
    card = Card.get(ctx, card_id)
    name, has_stamp, stamp = name.partition(STAMP)
    method = getattr(type(card), name, None)
    rules: CardAction | None = getattr(method, "card_action", None)
    if method is None or rules is None:
        raise Stale
    if card.row.status == CardStatus.CANCELLED:
        raise Refusal("That card was cancelled. Nothing has changed.")
    if not card.is_open and not rules.afterwards:
        raise Refusal("That card has already been answered. Nothing has changed.")
    if rules.needs_stamp(name) and not has_stamp and card.agreed(ctx) != "":
        raise Stale
    if stamp:
        _require_same_terms(ctx, card, stamp)
    ctx.entry.act = f"{card.kind}.{name}"
    ctx.entry.toggled = rules.toggle
    if not rules.form:
        card.redraw(ctx)
    try:
        result = call(method, [card, ctx], arguments, fields)
    except RefusalWithButtons as refusal:
        # A refusal's buttons, such as Roll anyway, hold only for the same terms.
        refusal.controls = tuple(_stamped(card, control, stamp) for control in refusal.controls)
        raise
    if rules.toggle:
        ctx.take_facts()
        card.log += [fact for fact in ctx.fact_log.gm_acted_for if fact not in card.log]
    elif not rules.form:
        card.keep_facts(ctx)
    return result


pressed = handler(PRESS)(_press)
asked = handler(ASK, "form")(_press)
