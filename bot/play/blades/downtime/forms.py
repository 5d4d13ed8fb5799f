"""The one form that a player answers after pressing an activity."""

from collections.abc import Sequence
from typing import Final, Literal

from bot.play.blades.context import BladesContext
from bot.play.blades.downtime import activities, payment, phase
from bot.play.blades.downtime.allowance import load_allowance
from bot.play.blades.downtime.pack_activity import Picked, request_for
from bot.play.blades.downtime.rolled import able_cohorts
from bot.play.blades.downtime.work import Request, Work
from bot.play.blades.sheet import away, teammates
from bot.play.core.facts import Line, Note
from bot.play.core.forms import number
from bot.play.core.handlers import Stale, handler
from bot.play.core.report import MENU_SIZE, Choice, Form, FormField, Report, Result
from bot.rules import limits
from bot.rules.blades.downtime import (
    COHORT_ACTIVITIES,
    EXTRA_ACTIVITY_PRICE,
    Payment,
    extra_price,
    means,
)
from bot.rules.blades.effect import Push
from bot.rules.refusal import require, within
from bot.store.blades.characters import BladesCharacter

AWAY: Final = "away"
_MOST_FIELDS = 5
_FLAGS = ("contact", "ignore_harm", "overindulge", "restricted")


@handler(phase.ASK, "form")
def ask(
    ctx: BladesContext, flashback: bool, activity: Picked | Literal["away"], character_id: int = 0
) -> Result:
    if activity == AWAY:
        return away.ask(ctx)
    who = teammates.presser(ctx, character_id, ask.target(flashback, activity))
    return _form(ctx, who, activity, flashback)


@handler(phase.NEXT_ACTIVITY, "form")
def ask_next(ctx: BladesContext, character_id: int, activity: Picked) -> Form:
    return _form(ctx, ctx.pressed_for(character_id), activity, flashback=False)


@handler(phase.FLASHBACK, "reads")
def flashback_pressed(ctx: BladesContext) -> Report:
    payment.require_flashback(ctx)
    return Report(
        "An activity in a flashback",
        [Line(f"It costs {extra_price(ctx.content)}.")],
        controls=[ask.menu("Pick an activity", activities.choices(ctx), True)],
        private=True,
    )


def _form(ctx: BladesContext, who: BladesCharacter, activity: Picked, flashback: bool) -> Form:
    work = payment.begun(ctx, who, request_for(ctx, activity, flashback=flashback))
    work.require_possible()
    fields, price = work.fields(), _price(work)
    if extras := work.extras()[:MENU_SIZE]:
        label, hint = "Tick any that apply", work.warning()
        fields.append(FormField("extras", label, hint=hint, choices=extras, most=MENU_SIZE))
    if work.takes_bonus() and len(fields) + len(price) < _MOST_FIELDS:
        fields.append(FormField("bonus", "Other dice", hint="Such as 1, or -1"))
    target = answered.target(flashback, activity, who.id)
    # Discord refuses a form with no fields.
    fields = [*fields, *price] or [FormField("question", "Note")]
    return Form(f"{work.name}: {who.name}", target, fields)


def _price(work: Work) -> list[FormField]:
    """Ask how the activity is paid for, unless it is simply free."""
    ctx, sheet, request = work.ctx, work.sheet, work.request
    allowance, ways = load_allowance(ctx), []
    is_free = not request.flashback and allowance.free_left(sheet) > 0
    if is_free:
        ways.append(Choice("One of my free activities", "free", chosen=True))
    own = [] if is_free else allowance.own_spares(sheet)[:1]
    for spare in allowance.claimable(sheet, flashback=request.flashback):
        terms = ", ".join(filter(None, ("Free", spare.effect.when)))
        ways.append(Choice(spare.label, f"spare {spare.key}", terms, chosen=spare in own))
    if not is_free:
        for pay, has in means(sheet).items():
            if has >= EXTRA_ACTIVITY_PRICE:
                ways.append(Choice(payment.PAYMENTS[pay], f"pay {pay}", f"{has} to spend"))
    given = allowance.for_cohorts()
    if given and request.activity in COHORT_ACTIVITIES and not request.flashback:
        for cohort in able_cohorts(ctx):
            ways.append(Choice(f"{cohort.name} does it", f"cohort {cohort.id}", given[0].name))
    if not ways:
        payment.require_means(sheet, request)
    if is_free and len(ways) == 1:
        return []
    label = "Whose activity is it?" if is_free else f"It costs {EXTRA_ACTIVITY_PRICE}. Pay with"
    return [FormField("price", label, required=True, choices=ways[:MENU_SIZE])]


@handler("downtime.take")
def answered(
    ctx: BladesContext,
    flashback: bool,
    activity: Picked,
    character_id: int,
    *,
    extras: Sequence[str] = (),
    **fields: str,
) -> Result:
    who = ctx.pressed_for(character_id)
    picked = request_for(ctx, activity, flashback=flashback)
    request = Request(
        activity=picked.activity,
        flashback=flashback,
        action=fields.get("action"),
        track=picked.track or fields.get("track"),
        asset=fields.get("asset") or fields.get("ritual", ""),
        healer=fields.get("healer", ""),
        dice=number(fields.get("dice", ""), "The healer's dice"),
        bonus=number(fields.get("bonus", ""), "Other dice") or 0,
        stress=number(fields.get("stress", ""), "The stress"),
        cohort_id=number(fields.get("cohort", ""), "The cohort"),
    )
    require(
        not (fields.get("asset") and fields.get("ritual")),
        "That picks a ritual and also names a new one. Open the form again, and do just one.",
    )
    within("The healer's dice", request.dice or 0, 0, limits.POOL)
    within("Other dice", request.bonus, -limits.POOL, limits.POOL)
    if question := fields.get("question"):
        request.question = Note(question, ctx.caller.user_id)
    _read_project(request, fields.get("project", ""))
    _read_extras(request, extras)
    way, _, which = fields.get("price", "").partition(" ")
    if way == "cohort":
        request.cohort_id, request.action = number(which, "The cohort"), None
    pay = next((each for each in Payment if way == "pay" and each == which), None)
    ctx.entry.act = f"downtime {request.activity}"
    return payment.take(ctx, who, request, pay, which if way == "spare" else "")


def _read_project(request: Request, picked: str) -> None:
    if picked.startswith("new "):
        require(request.asset, "A new project needs a name. Press Project again, and give one.")
        request.segments = number(picked.removeprefix("new "), "The segments")
    elif picked:
        require(
            not request.asset,
            "That picks a project and also names a new one. Press Project again, and do just one.",
        )
        request.clock_id = number(picked, "The project")


def _read_extras(request: Request, extras: Sequence[str]) -> None:
    for kind, _, which in (each.partition(" ") for each in extras):
        if kind in _FLAGS:
            setattr(request, kind, True)
        elif kind == "use":
            request.use.append(which)
        elif kind == "push" and which in list(Push):
            request.pushes.append(Push(which))
        else:
            raise Stale
