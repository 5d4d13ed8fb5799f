"""Who runs a campaign, and who is barred from it."""

from bot.play.core import marks
from bot.play.core.caller import Person, Role
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.rules.refusal import require
from bot.store.campaigns import Member, Standing


def mention(member: Member) -> str:
    return (marks.role if member.standing == Standing.GM_ROLE else marks.member)(member.discord_id)


def change_gm(
    ctx: CampaignContext, person: Person | None, role: Role | None, remove: bool
) -> Report:
    require(
        ctx.is_gm or ctx.caller.manages_server,
        "Only the GM, or someone with Manage Server, can change who is GM.",
    )
    require(person or role, "Name a member or a role.")
    if person:
        require(not person.bot, "A bot can't be a GM.")
        _set_gm(ctx, Member(discord_id=person.id, standing=Standing.GM), remove)
    if role:
        require(role.id != ctx.guild_id, "Everyone as GM would leave no secrets. Pick a role.")
        _set_gm(ctx, Member(discord_id=role.id, standing=Standing.GM_ROLE), remove)
        if not remove and not role.pingable:
            hint = "In Server Settings, allow anyone to mention it."
            ctx.tell(Line(f"I can't ping that role when a card waits on the GM. {hint}", "warning"))
    left = ctx.all(Member, Member.standing != Standing.BARRED)
    require(left, "That would leave the campaign with no GM. Add another first.")
    if remove:
        ctx.rely_on(left[0])
    return ctx.report("GMs changed", byline=ctx.campaign.name)


def _set_gm(ctx: CampaignContext, gm: Member, remove: bool) -> None:
    known = ctx.first(Member, discord_id=gm.discord_id)
    already = known is not None and known.standing == gm.standing
    require(already == remove, f"{mention(gm)} is {'already' if already else 'not'} a GM.")
    if known:
        ctx.delete(known)
    if not remove:
        ctx.add(gm)
    ctx.tell(Line(f"{mention(gm)} is {'no longer' if remove else 'now'} a GM."))


def kick(ctx: CampaignContext, person: Person, lift: bool) -> Report:
    ctx.require_gm("bar a member")
    who = marks.member(person.id)
    known = ctx.first(Member, discord_id=person.id)
    if lift:
        require(known and known.standing == Standing.BARRED, f"{who} is not barred.")
        assert known is not None
        ctx.delete(known)
        ctx.tell(Line(f"{who} may play again."))
        return ctx.report("Bar lifted", byline=ctx.campaign.name)
    require(person.id != ctx.caller.user_id, "You can't bar yourself.")
    require(not known or known.standing != Standing.BARRED, f"{who} is already barred.")
    require(not known, f"{who} is a GM. Remove them with /campaign gm first.")
    ctx.add(Member(discord_id=person.id, standing=Standing.BARRED))
    ctx.tell(Line(f"{who} can no longer play. Their characters are kept."))
    return ctx.report(
        "Member barred", byline=ctx.campaign.name, footer="The lift option lets them back."
    )
