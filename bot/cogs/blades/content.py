"""Options that name what a campaign's packs hold. They are text, and play matches them again."""

from collections.abc import Iterable

from discord.app_commands import Transform

from bot.cogs.core.suggestions import Completer, one_more
from bot.cogs.core.transformers import Others, Suggested
from bot.play.blades.context import BladesContext, content_at, sheet_at
from bot.play.blades.sheet.effects import effects_for
from bot.play.core.context import Context
from bot.rules import limits
from bot.rules.blades import ratings
from bot.rules.blades.packs.vocabulary import Of, On
from bot.rules.blades.sheet import text_only
from bot.store.blades.scores import Score

USE = "Abilities on offer to use, with commas between"
_WHOLE_CREW = (On.ENGAGEMENT, On.PAYOFF, On.ENTANGLEMENT, On.PRISON)


def in_blades(complete: Completer) -> Completer:
    """Offer nothing outside a Blades campaign, for a command that also works there."""
    return lambda ctx, others: complete(ctx, others) if isinstance(ctx, BladesContext) else ()


def _actions(ctx: Context, others: Others) -> Iterable[tuple[str, str]]:
    """List the actions, best first and with their dots if there is a sheet to read."""
    content, who = content_at(ctx), sheet_at(ctx, others.get("character") or "", needed=False)
    if who is None or not isinstance(ctx, BladesContext):
        return [(content.label(action), action) for action in content.actions]
    return [
        (f"{content.label(action)} {dots}", action)
        for action, dots in ratings.best_first(ctx.sheet(who))
    ]


def _attributes(ctx: Context, _others: Others) -> Iterable[tuple[str, str]]:
    content = content_at(ctx)
    return [(content.label(attribute), attribute) for attribute in content.attributes]


def _tracks(ctx: Context, _others: Others) -> Iterable[tuple[str, str]]:
    content = content_at(ctx)
    return [(content.label(track), track) for track in content.tracks]


def _regions(ctx: Context, _others: Others) -> Iterable[str]:
    return content_at(ctx).rules.regions


@in_blades
def _playbooks(ctx: BladesContext, _others: Others) -> Iterable[str]:
    return [playbook.name for playbook in ctx.content.playbooks.values()]


@in_blades
def _abilities(ctx: BladesContext, others: Others) -> Iterable[str]:
    playbook = ctx.content.playbook(others.get("playbook") or "")
    every = (ability.name for ability in ctx.content.abilities_of(Of.CHARACTER))
    return one_more(others.get("abilities"), [*(playbook.abilities if playbook else ()), *every])


def offers_on(*on: On) -> Suggested:
    """Make the transformer of a `use` option: `use: Transform[str, offers_on(On.ACTION)]`."""

    @in_blades
    def complete(ctx: BladesContext, others: Others) -> Iterable[str]:
        who = None
        if on[0] not in _WHOLE_CREW:
            who = sheet_at(ctx, others.get("character") or "", needed=False)
        content, score = ctx.content, ctx.first(Score)
        found = effects_for(
            ctx,
            who,
            *on,
            action=content.rollable(others["action"]) if others.get("action") else None,
            attribute=content.attribute(others["attribute"]) if others.get("attribute") else None,
            position=others.get("position"),
            plan=others.get("plan") or (score.plan if score else None),
        )
        named = text_only(ctx.crew_sheet(), [ctx.sheet(who)] if who else ctx.party())
        return one_more(others.get("use"), [*(each.name for each in found.offered), *named])

    return Suggested(complete)


ActionName = Transform[str, Suggested(_actions, longest=limits.NAME)]
AttributeName = Transform[str, Suggested(_attributes, longest=limits.NAME)]
TrackName = Transform[str, Suggested(_tracks, longest=limits.NAME)]
PlaybookName = Transform[str, Suggested(_playbooks, longest=limits.NAME)]
AbilityList = Transform[str, Suggested(_abilities)]
RegionName = Transform[str, Suggested(_regions)]
