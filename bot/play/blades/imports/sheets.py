"""Applies the text sections of a pasted or imported Blades sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import abilities, harm, items, numbers
from bot.play.core.facts import Line
from bot.play.core.sheet_reader import SheetReader, leave_out, or_left_out, put_words, texts
from bot.play.npcs import people
from bot.readers.blades import harms, layout
from bot.readers.cells import is_blank, number
from bot.readers.layout import Layout, Section
from bot.readers.name_lists import split_names, split_people
from bot.rules import limits, names
from bot.rules.blades import harm as harm_rules
from bot.rules.blades import rituals
from bot.rules.blades import sheet_line as rules
from bot.rules.blades.activities import Activity
from bot.rules.blades.downtime import check_activity
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.spellings import as_kept, recognised
from bot.rules.refusal import Refusal
from bot.rules.sheet_line import key
from bot.rules.words import shortened
from bot.store.blades.characters import AbilityRow, BladesCharacter
from bot.store.blades.loading import load_own_rows
from bot.store.npcs import TieKind

# `Mule: carries more`
_AFTER_AN_ABILITY = re.compile(r":\s|\s[-–—]\s")


class BladesSheetReader(SheetReader[BladesContext, BladesCharacter]):
    def layout(self, ctx: BladesContext, character: BladesCharacter | None) -> Layout:
        content = ctx.content
        fields = rules.fields(ctx.edition, content)
        words = content.wording.words if content.wording else {}
        usual = layout(
            numbers=[name for field in fields for name in (field.label, *field.aliases)],
            attributes=[content.label(attribute) for attribute in content.attributes],
            playbooks=[playbook.name for playbook in content.playbooks.values()],
            actions=[content.label(action) for action in content.actions],
        )
        return replace(
            usual, usual_words={each.lower(): word for word, own in words.items() for each in own}
        )

    def before_numbers(
        self, ctx: BladesContext, character: BladesCharacter, sections: Sequence[Section]
    ) -> None:
        for typed in texts(sections, "playbook")[:1]:
            known = ctx.content.playbook(typed)
            name = known.name if known else shortened(" ".join(typed.split()), limits.NAME)
            put_words(ctx, character, "playbook", [name])
        for name, text in _abilities(ctx, sections):
            with or_left_out(ctx, f"the ability {name}"):
                _keep_ability(ctx, character, name, text)
        for section in (each for each in sections if each.name == "boxes"):
            with or_left_out(ctx, f"{section.text} {section.label} boxes"):
                _set_own_boxes(ctx, character, section.label, section.text)

    def after_numbers(
        self, ctx: BladesContext, character: BladesCharacter, sections: Sequence[Section]
    ) -> None:
        aliases = [f"Alias: {text}" for text in texts(sections, "alias")]
        heritages = [f"Heritage: {text}" for text in texts(sections, "heritage")]
        put_words(ctx, character, "look", [*aliases, *texts(sections, "look")])
        put_words(ctx, character, "background", [*heritages, *texts(sections, "background")])
        for column in ("vice", "contacts", "xp_items"):
            put_words(ctx, character, column, texts(sections, column))
        with or_left_out(ctx, "some items"):
            _give_items(ctx, character, sections)
        with or_left_out(ctx, "the rituals"):
            _keep_rituals(ctx, character, "\n".join(texts(sections, "rituals")))
        for away in texts(sections, "away"):
            leave_out(ctx, f"Away: {away}")
        _name_traumas(ctx, character, texts(sections, "traumas"))
        _put_harm(ctx, character, [each for each in sections if each.name == "harm"])
        for section in (each for each in sections if each.name in tuple(TieKind) and each.text):
            kind, is_a_list = TieKind(section.name), section.label.lower().endswith("s")
            for text in split_people(section.text) if is_a_list else [section.text]:
                with or_left_out(ctx, f"the {kind} {text}"):
                    person, said = people.find_or_add(ctx, text)
                    if people.tie(ctx, character, kind, person) or said != person.name:
                        ctx.tell(Line(said, label=kind.capitalize(), secret=person.hidden))

    def preload(self, ctx: BladesContext, characters: Sequence[BladesCharacter]) -> None:
        load_own_rows(ctx.session, ctx.campaign.id, (who.id for who in characters))


def _abilities(ctx: BladesContext, sections: Sequence[Section]) -> Iterator[tuple[str, str]]:
    """Give each ability's name and text."""
    known = [ability.name for ability in ctx.content.abilities_of(Of.CHARACTER)]
    for section in sections:
        if section.name == "ability":
            yield section.label, section.text
        elif section.name == "abilities":
            for part in split_names(section.text, known):
                if ctx.content.recognise(part):
                    yield part, ""
                elif not is_blank(part):
                    name, *text = _AFTER_AN_ABILITY.split(part, maxsplit=1)
                    yield name, "".join(text)


def _keep_ability(ctx: BladesContext, who: BladesCharacter, typed: str, text: str) -> None:
    # The quotes keep the name as typed, since an import can't ask about a near miss.
    source = recognised(ctx.content, typed, Of.CHARACTER)
    name = abilities.settle(ctx.content, f'"{source.name if source else typed}"')
    text = shortened(text, limits.LONG_TEXT)
    if not abilities.has(ctx, who, name):
        source = abilities.keep(ctx, who, name, text)
        ctx.tell(Line(as_kept(typed, source, text), label="Ability"))
        if source:
            return
        known = (ability.name for ability in ctx.content.abilities_of(Of.CHARACTER))
        if meant := names.slip_for(name, known):
            ctx.tell(Line(f"{name} is kept as text only. Did you mean {meant}?", "warning"))
    elif text and not ctx.content.recognise(name):
        row = next(row for row in ctx.own(who, AbilityRow) if key(row.name) == key(name))
        if row.text != text:
            row.text = text
            ctx.tell(Line(text, label=name))


def _give_items(ctx: BladesContext, who: BladesCharacter, sections: Sequence[Section]) -> None:
    """An item that the character has keeps its load, unless the sheet gives another."""
    # With a colon, a line is one item even if its name has commas.
    singles = [
        f"{s.label.replace(':', ',')}: {' '.join(s.text.split())}"
        for s in sections
        if s.name == "item"
    ]
    text = "\n".join([*texts(sections, "items"), *singles])
    if not text:
        return
    loads = {key(item.name): item.load for item in items.own_items(ctx, who)}
    given = [
        item
        for item in rules.read_items(text, ctx.content)
        if key(item.name) not in loads
        or (f"{item.name} (" in text and item.load != loads[key(item.name)])
    ]
    if given:
        items.give(ctx, who, given)
        said = (f"{item.name} ({item.load}){item.text and ': '}{item.text}" for item in given)
        ctx.tell(Line(" · ".join(said), label="Items"))


def _set_own_boxes(ctx: BladesContext, who: BladesCharacter, track: str, boxes: str) -> None:
    """A sheet line gives a track's whole length, so the crew's boxes are added to these."""
    crews = (effect for source in ctx.crew_sheet().sources for effect in source.ability.effects)
    whole = number(boxes) + sum(getattr(effect, f"{track}_boxes", 0) for effect in crews)
    numbers.set_sheet(ctx, who, f"{track} boxes {whole}")


def _keep_rituals(ctx: BladesContext, who: BladesCharacter, text: str) -> None:
    known = rituals.known(ctx.sheet(who))
    if new := [each for each in rituals.read(text) if each not in known]:
        check_activity(Activity.RITUAL, ctx.edition)
        who.rituals = rituals.written([*known, *new])
        ctx.tell(Line(", ".join(map(str, new)), label="Rituals"))


def _name_traumas(ctx: BladesContext, who: BladesCharacter, said: Sequence[str]) -> None:
    named = [name for text in said for name in names.comma_list(text) if not is_blank(name)]
    if len(named) > who.traumas:
        try:
            numbers.set_sheet(ctx, who, f"traumas {len(named)}")
        except Refusal:
            leave_out(ctx, f"Traumas, which are more than the boxes: {', '.join(named)}")
            return
    put_words(ctx, who, "trauma_names", [shortened(name, limits.NAME) for name in named], "Traumas")


def _put_harm(ctx: BladesContext, who: BladesCharacter, sections: Sequence[Section]) -> None:
    """A sheet that speaks of harm lists all of it. This is no new harm, so nothing moves up."""
    slots: list[str | None] = [None] * len(harm_rules.SLOT_LEVELS)
    is_whole = True
    for level, text in (each for section in sections for each in harms(section)):
        levels = enumerate(harm_rules.SLOT_LEVELS)
        free = [slot for slot, each in levels if each == level and slots[slot] is None]
        if free and text:
            slots[free[0]] = shortened(text, limits.NOTE)
        else:
            why = f"there is no free slot of level {level}" if level else "it has no level"
            leave_out(ctx, f"the harm {text}, since {why}")
            is_whole = False
    had = [(each.level, each.text) for each in harm_rules.harms(who.harm_slots)]
    given = [(each.level, each.text) for each in harm_rules.harms(tuple(slots))]
    if sections and given != had and (given or is_whole):
        who.harm_slots = tuple(slots)
        ctx.tell(*harm.harm_lines(who, ctx.edition) or [Line("No harm")])
