"""Who runs a campaign, and who is barred from it."""

from typing import Any

from bot.play.core import marks
from bot.play.core.caller import Person, Role
from bot.play.core.facts import Line
from bot.play.core.report import Report
from bot.play.core.table import Table
from bot.rules.refusal import require
from bot.store.campaigns import Member, Standing


def mention(member: Member) -> str:
    return (marks.role if member.standing == Standing.GM_ROLE else marks.member)(member.discord_id)


def change_gm(table: Table[Any], person: Person | None, role: Role | None, remove: bool) -> Report:
    require(
        table.is_gm or table.caller.manages_server,
        "Only the GM, or someone with Manage Server, can change who is GM.",
    )
    require(person or role, "Name a member or a role.")
    if person:
        require(not person.bot, "A bot can't be a GM.")
        _set_gm(table, Member(discord_id=person.id, standing=Standing.GM), remove)
    if role:
        require(role.id != table.guild_id, "Everyone as GM would leave no secrets. Pick a role.")
        _set_gm(table, Member(discord_id=role.id, standing=Standing.GM_ROLE), remove)
        if not remove and not role.pingable:
            way_on = "In Server Settings, allow anyone to mention it."
            table.tell(
                Line(f"I can't ping that role when a card waits on the GM. {way_on}", "warning")
            )
    left = table.all(Member, Member.standing != Standing.BARRED)
    require(left, "That would leave the campaign with no GM. Add another first.")
    if remove:
        table.rely_on(left[0])
    return table.report("GMs changed", byline=table.campaign.name)


def _set_gm(table: Table[Any], gm: Member, remove: bool) -> None:
    known = table.first(Member, Member.discord_id == gm.discord_id)
    already = known is not None and known.standing == gm.standing
    require(already == remove, f"{mention(gm)} is {'already' if already else 'not'} a GM.")
    if known:
        table.delete(known)
    if not remove:
        table.add(gm)
    table.tell(Line(f"{mention(gm)} is {'no longer' if remove else 'now'} a GM."))


def kick(table: Table[Any], person: Person, lift: bool) -> Report:
    table.require_gm("bar a member")
    who = marks.member(person.id)
    known = table.first(Member, Member.discord_id == person.id)
    if lift:
        require(known and known.standing == Standing.BARRED, f"{who} is not barred.")
        assert known is not None
        table.delete(known)
        table.tell(Line(f"{who} may play again."))
        return table.report("Bar lifted", byline=table.campaign.name)
    require(person.id != table.caller.user_id, "You can't bar yourself.")
    require(not known or known.standing != Standing.BARRED, f"{who} is already barred.")
    require(not known, f"{who} is a GM. Remove them with /campaign gm first.")
    table.add(Member(discord_id=person.id, standing=Standing.BARRED))
    table.tell(Line(f"{who} can no longer play. Their characters are kept."))
    return table.report(
        "Member barred", byline=table.campaign.name, footer="The lift option lets them back."
    )
