"""The front door: the real bot under SimCord, a real database, and scripted dice.

Every interaction made here must be answered and must use exactly the dice that were scripted.
"""

from contextlib import asynccontextmanager
from functools import cache

import discord
import pytest
from simcord.results import ResponseMessage
from sqlalchemy import select

from bot.store.schema import metadata
from tests.bots import RunningBot, new_bot
from tests.dice import ScriptedDice
from tests.replies import BUTTON, MENU, Reply, is_report, plain, raw_text

__all__ = ["BUTTON", "MENU", "Reply", "plain", "raw_text"]


class Seat:
    """One member at the table. Its verbs fail on a refusal; expect one with `refused`."""

    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id = actor.id

    def at(self, channel):
        return Seat(self.club, self.actor, channel)

    async def steps_away(self):
        """Let enough time pass that a GM is pinged again."""
        await self.club.env.advance_time(6 * 60)

    async def slash(self, name, /, faces=(), **options):
        given = {key: getattr(value, "actor", value) for key, value in options.items()}
        return await self.answer(self.actor.slash(self.channel, name, **given), faces)

    async def long_press(self, member, name):
        """A command of the menu on a member."""
        return await self.answer(self.actor.context_menu(self.channel, name, member.actor))

    async def click(self, reply, label, faces=()):
        return await self.answer(self.clicking(reply, label), faces)

    def clicking(self, reply, label):
        """A click that is not yet made, for `Club.at_once`."""
        found = [pair for pair in reply.controls(BUTTON) if pair[1]["label"] == label]
        assert found, f"no {label!r} among {reply.buttons}"
        message, button = found[0]
        return self.actor.click(message, custom_id=button["custom_id"])

    async def pick(self, reply, *labels, menu="", faces=()):
        """Choose the options whose labels start with `labels`."""
        message, control = reply.menu(menu)
        values = []
        for label in labels:
            found = [o["value"] for o in control["options"] if o["label"].startswith(label)]
            assert found, f"no {label!r} among {reply.choices(menu)}"
            values.append(found[0])
        # Until its message is edited, a menu sends nothing for the same choice again.
        picked = (self.id, message.id, self.club.wire.edits[message.id], *values)
        assert picked not in self.club.picked, "the menu was not reset"
        self.club.picked.add(picked)
        picking = self.actor.select(message, values, custom_id=control["custom_id"])
        return await self.answer(picking, faces, source=(message.id, raw_text(message)))

    async def fill(self, reply, faces=(), **fields):
        """Submit a form. A field that is not named keeps what it was opened with."""
        for name, value in fields.items():
            if isinstance(value, str) and "options" in reply.blanks[name]:
                fields[name] = [value]
        kept = {name: value for name, value in reply.fields.items() if value}
        values = {reply.blanks[name]["custom_id"]: value for name, value in (kept | fields).items()}
        return await self.answer(self.actor.submit_modal(reply.result, values), faces)

    async def offers(self, name, option, typed="", /, **others):
        """The values that autocomplete offers."""
        return list((await self.labelled(name, option, typed, **others)).values())

    async def labelled(self, name, option, typed="", /, **others):
        """Those values by their labels, checked against Discord's limits."""
        choices = await self.actor.autocomplete(self.channel, name, option, typed, **others)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and 0 < len(c["value"]) <= 100 for c in choices)
        return {choice["name"]: choice["value"] for choice in choices}

    async def answer(self, interaction, faces=(), source=None):
        """`source` is the id and text of a message that may be edited only to reset its menu."""
        dice = self.club.dice
        dice.faces.extend(faces)
        reply = Reply(self.club, await interaction)
        if len(found := reply.messages) > 1 and (found[0].id, raw_text(found[0])) == source:
            reply.skipped = 1
        assert reply.result.acknowledged
        unused, dice.faces = list(dice.faces), type(dice.faces)()
        bare = (m.content for m in reply.messages if m.ephemeral and not is_report(m))
        if any("Posted" not in words for words in bare):
            raise Refused(reply)
        assert not unused, f"scripted dice were not rolled: {unused}\n{reply.text}"
        return reply


class Refused(AssertionError):
    def __init__(self, reply):
        super().__init__(f"refused: {reply.text}")
        self.reply = reply


class Club:
    """One server, with a channel and a GM who may manage it."""

    def __init__(self, running):
        self.env, self.bot, self.wire = running.env, running.bot, running.wire
        self.dice, self.url, self.database = running.dice, running.url, running.database
        self.picked = set()
        self.guild, self.channel, self.gm = self.another_server()

    def another_server(self):
        guild = self.env.create_guild()
        channel = guild.create_text_channel("table")
        rights = discord.Permissions(manage_channels=True, manage_guild=True)
        host = guild.create_role("Host", permissions=rights)
        gm = guild.add_member(self.env.create_user("gm"), roles=[host])
        return guild, channel, Seat(self, gm, channel)

    def member(self, name, **rights):
        roles = [self.guild.create_role(name, permissions=discord.Permissions(**rights))]
        actor = self.guild.add_member(self.env.create_user(name), roles=roles if rights else [])
        return Seat(self, actor, self.channel)

    async def start(self, game):
        return await self.gm.slash("campaign create", name="Ash and Tallow", game=game)

    async def player(self, name, sheet, **options):
        seat = self.member(name.lower())
        await seat.slash("character create", name=name, sheet=sheet, **options)
        return seat

    async def restart(self):
        old, self.bot = self.bot, new_bot(self.url, self.dice)
        await self.env.restart_bot(self.bot)
        await old.close()

    async def posted_long_ago(self, buttons):
        """A message of the bot's with these labels and ids, which it has no memory of."""
        view = discord.ui.View(timeout=None)
        for label, custom_id in buttons.items():
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id))
        view.stop()
        sent = await self.bot.get_channel(self.channel.id).send("An old card", view=view)
        message = ResponseMessage(self.env, self.env.backend.get_message(sent.channel.id, sent.id))
        return Reply.of(self, message)

    def last_reply(self):
        """The channel's newest public message."""
        newest = self.env.backend.get_message(self.channel.id, self.channel.last_message.id)
        return Reply.of(self, ResponseMessage(self.env, newest))

    async def at_once(self, *interactions):
        """Replies to clicks or an actor's commands that all reach the bot in the same instant."""
        return [Reply(self, result) for result in await self.wire.at_once(*interactions)]

    async def refused(self, interaction, *phrases):
        """Assert a private refusal that says `phrases`, and that nothing at all was stored."""
        before = await self.dump(history=True)
        with pytest.raises(Refused) as refusal:
            await interaction
        reply = refusal.value.reply
        assert reply.private
        assert "something went wrong" not in reply
        assert await self.dump(history=True) == before
        return reply.says(*phrases)

    async def execute(self, statement):
        """Change the server's rows as another process would."""
        await self.database.execute(statement, guild_id=self.guild.id)

    async def dump(self, history=False):
        """Every stored row. Without `history`, only the state that undo must restore."""
        return await self.database.read(lambda session: dump(session, history))

    def seen_by_all(self):
        """The channel as a passer-by reads it."""
        onlooker = self.guild.add_member(self.env.create_user("onlooker"))
        return plain("\n".join(map(raw_text, self.channel.history(viewer=onlooker))))


def dump(session, history=False):
    run = session.connection().execute
    queries = _dump_queries(history)
    return {name: [dict(row) for row in run(query).mappings()] for name, query in queries.items()}


@cache
def _dump_queries(history):
    # Reading the GM's inbox, and noting where a message went, change nothing in the game.
    def is_state(column):
        if history:
            return column.name not in ("unheard_from", "bot_seen", "version")
        untracked = ("last_id", "channel_id", "message_id", "unheard_from", "bot_seen", "version")
        return column.name not in untracked and column.info.get("journalled", True)

    skipped = ("pins", "posted_digests") if history else ("pins", "posted_digests", "entries")
    return {
        name: select(*filter(is_state, table.columns)).order_by(*table.primary_key)
        for name, table in metadata().tables.items()
        if name not in skipped
    }


@asynccontextmanager
async def open_club(url, dice=None):
    """Open a club with a bot of its own. The `club` fixture is much quicker."""
    running = RunningBot(url, dice or ScriptedDice())
    await running.env.start()
    try:
        yield Club(running)
    finally:
        await running.stop()
    running.env.raise_errors()
