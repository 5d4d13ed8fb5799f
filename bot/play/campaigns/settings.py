"""A campaign's settings, and its days."""

from typing import Any

from bot.play.core import marks
from bot.play.core.facts import Line
from bot.play.core.presses import press
from bot.play.core.report import Report
from bot.play.core.table import Table
from bot.rules import names, sheet_line
from bot.rules.refusal import Refusal
from bot.rules.settings import Setting
from bot.rules.words import listed
from bot.store.campaigns import ChosenSetting


def named(table: Table[Any], typed: str) -> Setting:
    for setting in table.game.settings:
        if sheet_line.key(setting.name) == sheet_line.key(typed):
            return setting
    known = [(setting.name, setting) for setting in table.game.settings]
    way_on = f"{table.game.title} has {listed(marks.code(name) for name, _ in known)}."
    return names.match(typed, known, "setting", way_on=way_on)


def describe(setting: Setting, value: str) -> Line:
    return Line(f"{marks.code(setting.name)} is {marks.code(value)}: {setting.meaning(value)}.")


def change(table: Table[Any], name: str, typed: str) -> Report:
    table.require_gm("change a setting")
    setting = named(table, name)
    value = next((v for v in setting.values if sheet_line.key(v) == sheet_line.key(typed)), None)
    if value is None:
        options = (f"{marks.code(value)} ({meaning})" for value, meaning in setting.meanings)
        raise Refusal(f"{marks.code(setting.name)} can be {listed(options, 'or')}.")
    if chosen := table.first(ChosenSetting, ChosenSetting.name == setting.name):
        chosen.value = value
    else:
        table.add(ChosenSetting(name=setting.name, value=value))
    table.tell(describe(setting, value))
    return table.report("Setting changed", byline=table.campaign.name)


switch = press("campaign.setting")(change)


def new_day(table: Table[Any]) -> Report:
    table.require_gm("end the day")
    table.game.new_day(table)
    return table.report("A new day", byline=table.campaign.name)
