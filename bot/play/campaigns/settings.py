"""A campaign's settings, and its days."""

from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.handlers import handler
from bot.play.core.report import Report
from bot.rules import names, sheet_line
from bot.rules.refusal import Refusal
from bot.rules.settings import Setting
from bot.rules.words import listed
from bot.store.campaigns import ChosenSetting


def named(ctx: CampaignContext, typed: str) -> Setting:
    for setting in ctx.game.settings:
        if sheet_line.key(setting.name) == sheet_line.key(typed):
            return setting
    known = [(setting.name, setting) for setting in ctx.game.settings]
    hint = f"{ctx.game.title} has {listed(marks.code(name) for name, _ in known)}."
    return names.match(typed, known, "setting", hint=hint)


def describe(setting: Setting, value: str) -> Line:
    return Line(f"{marks.code(setting.name)} is {marks.code(value)}: {setting.meaning(value)}.")


@handler("campaign.setting")
def change(ctx: CampaignContext, name: str, typed: str) -> Report:
    ctx.require_gm("change a setting")
    setting = named(ctx, name)
    value = next((v for v in setting.values if sheet_line.key(v) == sheet_line.key(typed)), None)
    if value is None:
        options = (f"{marks.code(value)} ({meaning})" for value, meaning in setting.meanings)
        raise Refusal(f"{marks.code(setting.name)} can be {listed(options, 'or')}.")
    if chosen := ctx.first(ChosenSetting, name=setting.name):
        chosen.value = value
    else:
        ctx.add(ChosenSetting(name=setting.name, value=value))
    ctx.tell(describe(setting, value))
    return ctx.report("Setting changed", byline=ctx.campaign.name)


def new_day(ctx: CampaignContext) -> Report:
    ctx.require_gm("end the day")
    ctx.game.new_day(ctx)
    return ctx.report("A new day", byline=ctx.campaign.name)
