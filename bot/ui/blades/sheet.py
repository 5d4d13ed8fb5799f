"""A Blades character's sheet."""

from collections.abc import Iterator

from bot.play.blades.characters import Sheet
from bot.play.blades.sheet.harm import armour_gauges, harm_lines
from bot.play.blades.sheet.numbers import gauge
from bot.play.core import marks
from bot.play.core.facts import Fact, Gauge, Line, Readings
from bot.play.core.report import Report, Section
from bot.rules.blades.actions import Attribute, attribute_rating
from bot.rules.blades.advancement import Track
from bot.rules.blades.score import Load
from bot.rules.blades.vice import vice_level
from bot.rules.names import comma_list
from bot.store.blades.characters import BladesCharacter
from bot.ui.presenters import Shown

_WORDS = ("look", "background", "vice", "abilities", "items", "contacts", "xp_items")


def lay_out(sheet: Sheet) -> Shown:
    who, edition = sheet.character, sheet.edition
    tracks = [track.field for track in Track]
    if edition.has_desperate_ticks:
        tracks.append("desperate_xp")
    sections = [_attribute(who, attribute) for attribute in Attribute]
    sections.append(
        Section("Advancement", [Readings(tuple(gauge(who, t, edition) for t in tracks))])
    )
    sections += [
        Section(column.replace("_", " ").capitalize(), [Line(text)])
        for column in _WORDS
        if (text := getattr(who, column))
    ]
    player = Line(f"Played by {marks.member(who.owner_id) if who.owner_id else 'the GM'}", "aside")
    report = Report(
        who.name,
        [*sheet.remarks, *_condition(sheet), player],
        byline=" · ".join(filter(None, (who.playbook, "Retired" if who.retired else ""))),
        sections=sections,
        controls=sheet.controls,
        footer="" if who.retired else "Pick an action below, or use /roll action.",
    )
    return Shown(report, portrait=who.portrait)


def _condition(sheet: Sheet) -> Iterator[Fact]:
    who, edition = sheet.character, sheet.edition
    if who.away:
        yield Line(who.away, label="Away")
    yield gauge(who, "stress", edition)
    trauma = gauge(who, "traumas", edition)
    yield Gauge(trauma.label, trauma.value, trauma.top, why=", ".join(comma_list(who.trauma_names)))
    yield from (harms := harm_lines(who, edition))
    if harms or who.healing:
        yield gauge(who, "healing", edition)
    others = [
        *armour_gauges(who, edition),
        gauge(who, "coin", edition),
        gauge(who, "stash", edition),
    ]
    if not edition.vice_is_rolled:
        others.append(Gauge("Vice level", vice_level(who.traumas, who.vice_level)))
    yield Readings(tuple(others))
    if who.load:
        carrying = ", ".join([who.load, *who.declared.splitlines()])
        yield Gauge("Load", who.carried, Load(who.load).limit, why=carrying)
    if who.engagement_die:
        yield Line("+1d on the next action roll, from the engagement.")
    if who.worse_position:
        yield Line("The next action roll starts one position worse.", "warning")


def _attribute(who: BladesCharacter, attribute: Attribute) -> Section:
    dots = who.dots
    rated = [f"{a.label} {dots[a]} {'●' * dots[a]}" for a in attribute.actions if dots[a]]
    row = Line(" · ".join(rated)) if rated else Line("No dots", "aside")
    return Section(f"{attribute.label} {attribute_rating(attribute, dots)}", [row])
