"""A private guide through a new character, one question at a time.

The guide keeps no state of its own: each answer goes straight onto the sheet, and each step reads
the sheet. So it can be left, resumed from the sheet, and undone like any other command.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.play.blades.characters import steps
from bot.play.blades.characters.steps import Step
from bot.play.blades.context import BladesContext
from bot.play.blades.help import next_steps
from bot.play.blades.sheet import abilities
from bot.play.core.facts import Fact, Line
from bot.play.core.guides import Guide, Question
from bot.play.core.handlers import handler
from bot.play.core.report import MENU_SIZE, Choice, Form, Report, Style, Tone
from bot.rules import limits
from bot.rules.blades.new_character import ability_warning, dots_left
from bot.rules.blades.sheet import MOST_STARTING_DOTS
from bot.rules.blades.sheet_line import example_line, new_character_warning
from bot.rules.words import counted
from bot.store.blades.characters import AbilityRow, BladesCharacter

_STEPS = list(Step)
_GUIDE = Guide(
    {
        Step.PLAYBOOK: Question("Playbook", "Pick a playbook", longest=limits.NAME),
        Step.DOTS: Question("Dots", "Add your dots"),
        Step.ABILITY: Question("Ability", "Pick a special ability", "One; or a veteran's several"),
        Step.HERITAGE: Question("Heritage", "Where are your people from?"),
        Step.BACKGROUND: Question("Background", "What did you do before?"),
        Step.FRIEND: Question("Friend", "Who is your close friend?"),
        Step.RIVAL: Question("Rival", "Who is your rival?"),
        Step.VICE: Question("Vice", "What is your vice?"),
        Step.PURVEYOR: Question(
            "Purveyor", "Who supplies your vice?", "A name, then who they are", optional=True
        ),
        Step.ALIAS: Question("Alias", "What do they call you on the street?", optional=True),
        Step.LOOK: Question("Look", "What do you look like?", optional=True),
    },
    forms=(_STEPS[:3], _STEPS[3:8], _STEPS[8:]),
)


def has_steps_left(ctx: BladesContext, who: BladesCharacter) -> bool:
    return bool(_GUIDE.missing(_completed(ctx, who)))


def first_open_step(ctx: BladesContext, who: BladesCharacter) -> Report:
    return _question(ctx, who, _GUIDE.next_open(_completed(ctx, who)) or Step.PLAYBOOK)


@handler("builder.resume", "reads")
def resume(ctx: BladesContext, character_id: int) -> Report:
    return first_open_step(ctx, ctx.pressed_for(character_id))


@handler("builder.go", "reads")
def go(ctx: BladesContext, character_id: int, place: int) -> Report:
    return _show(ctx, ctx.pressed_for(character_id), place)


@handler("builder.pick")
def pick(ctx: BladesContext, character_id: int, step: Step, *picked: str) -> Report:
    who, place = ctx.pressed_for(character_id), _STEPS.index(step)
    if step == Step.DOTS:
        steps.add_dots(ctx, who, picked)
        return _saved(ctx, who, place if dots_left(ctx.sheet(who)) else place + 1)
    is_change = bool(steps.answers(ctx, who)[step]) or step == Step.PLAYBOOK
    for text in picked:
        if step == Step.ABILITY and len(ctx.own(who, AbilityRow)) > 1:
            # A first pick is replaced by a second, but a veteran's are added to.
            text = f"{steps.answers(ctx, who)[step]}, {text}"
        try:
            _answer(ctx, who, {step: text})
        except abilities.Unsettled as unsettled:
            asking = _question(ctx, who, step, unsettled.choices)
            return replace(asking, title="Which action is it for?", replaces=True)
    # Someone who came back to fill a gap is not asked again for what they have answered.
    following = None if is_change else _GUIDE.next_open(_completed(ctx, who), place + 1)
    later = place + 1 if is_change else len(_STEPS)
    return _saved(ctx, who, _STEPS.index(following) if following else later)


@handler("builder.clear")
def clear_dots(ctx: BladesContext, character_id: int, confirmed: bool = False) -> Report:
    who, place = ctx.pressed_for(character_id), _STEPS.index(Step.DOTS)
    if confirmed:
        steps.reset_dots(ctx, who)
        return _saved(ctx, who, place)
    now = _GUIDE.summary({Step.DOTS: steps.answers(ctx, who)[Step.DOTS]}, small=False)
    controls = [
        clear_dots.button("Clear them", who.id, True, style=Style.DANGER),
        go.button("Keep them", who.id, place),
    ]
    facts = [*now, Line("Only the playbook's own dots would stay.")]
    return Report(
        "Clear your dots?", facts, who.name, controls=controls, private=True, replaces=True
    )


@handler("builder.type", "form")
def open_form(ctx: BladesContext, character_id: int, step: Step) -> Form:
    who = ctx.pressed_for(character_id)
    fields, opened = _GUIDE.form_fields(step, steps.answers(ctx, who))
    example = example_line(ctx.content)
    fields = [replace(each, hint=example) if each.name == Step.DOTS else each for each in fields]
    return Form(who.name, typed.target(who.id, step, opened), fields)


@handler("builder.typed")
def typed(
    ctx: BladesContext, character_id: int, step: Step, opened: str = "", **texts: str
) -> Report:
    who = ctx.pressed_for(character_id)
    _answer(ctx, who, _GUIDE.retyped(step, opened, texts))
    answers = _completed(ctx, who)
    # An optional field that was left empty has been seen, and is not asked for again.
    answers |= {s: "-" for s, asked in _GUIDE.questions.items() if asked.optional and s in texts}
    following = _GUIDE.next_open(answers, _STEPS.index(step))
    return _saved(ctx, who, _STEPS.index(following) if following else len(_STEPS))


def _answer(ctx: BladesContext, who: BladesCharacter, texts: Mapping[Step, str]) -> None:
    for step, text in texts.items():
        steps.answer(ctx, who, step, text)
    now = steps.answers(ctx, who)
    ctx.tell(*_GUIDE.summary({step: now[step] or "none" for step in texts}, small=False))
    if Step.ABILITY in texts and (warning := ability_warning(ctx.sheet(who))):
        ctx.tell(Line(warning, "warning"))


def _completed(ctx: BladesContext, who: BladesCharacter) -> dict[Step, str]:
    """Return the answers, with none for the dots until they are all placed."""
    return steps.answers(ctx, who) | ({Step.DOTS: ""} if dots_left(ctx.sheet(who)) else {})


def _saved(ctx: BladesContext, who: BladesCharacter, place: int) -> Report:
    ctx.entry.headline = f"{who.name}: Sheet updated"
    report = _show(ctx, who, place)
    warnings = [f for f in ctx.take_facts() if isinstance(f, Line) and f.style == "warning"]
    report.facts = [*(each for each in warnings if each not in report.facts), *report.facts]
    return report


def _show(ctx: BladesContext, who: BladesCharacter, place: int) -> Report:
    """Replace the pressed message with the step at this place, or past the last with the end."""
    report = _question(ctx, who, _STEPS[place]) if 0 <= place < len(_STEPS) else _end(ctx, who)
    return replace(report, replaces=True)


def _question(
    ctx: BladesContext, who: BladesCharacter, step: Step, choices: Sequence[Choice] = ()
) -> Report:
    choices = (choices or steps.choices(ctx, who, step))[:MENU_SIZE]
    answers, left = steps.answers(ctx, who), dots_left(ctx.sheet(who))
    facts: list[Fact] = _GUIDE.summary(answers, small=True)
    if step == Step.DOTS:
        rule = f"{counted(left, 'dot')} left. An action starts with {MOST_STARTING_DOTS} at most."
        facts.insert(0, Line(rule if left else "All are placed."))
    most = min(left, len(choices)) if step == Step.DOTS else 1
    prompt = f"Pick up to {most}, for a dot each" if most > 1 else "Pick one"
    report = _GUIDE.ask(
        step,
        who.name,
        facts,
        [pick.menu(prompt, choices, who.id, step, most=most)] if choices else [],
        answered=bool(answers[step]),
        go=lambda other: go.target(who.id, _STEPS.index(other)),
        form=open_form.target(who.id, step),
        done=go.target(who.id, len(_STEPS)),
    )
    if step == Step.DOTS and answers[step]:
        report.controls = [*report.controls, clear_dots.button("Start again", who.id)]
    return replace(report, private=True)


def _end(ctx: BladesContext, who: BladesCharacter) -> Report:
    sheet, completed = ctx.sheet(who), _completed(ctx, who)
    warnings = (new_character_warning(sheet.dots, ctx.content), ability_warning(sheet))
    facts = [
        *_GUIDE.warn_of_missing(completed),
        *_GUIDE.summary(steps.answers(ctx, who), small=False),
        *(Line(each, "warning") for each in warnings if each),
    ]
    report = Report(
        f"{who.name} is ready",
        facts,
        tone=Tone.GOOD,
        controls=[*next_steps.for_caller(ctx), go.button("Change something", who.id, 0)],
        footer="Roll from the sheet's menu, or with /roll action.",
        private=True,
    )
    if missing := _GUIDE.missing(completed):
        carry_on = go.button("Carry on", who.id, _STEPS.index(missing[0]), style=Style.MAIN)
        report.title, report.tone = f"{who.name} has steps left", Tone.WAITING
        report.controls = [carry_on, *next_steps.for_caller(ctx)]
    return report
