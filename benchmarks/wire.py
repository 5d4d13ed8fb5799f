"""The real bot, fed gateway payloads, with Discord's end of the wire replaced by a stopwatch.

SimCord keeps every message and watches every task, which would swamp the time and the memory
measured here. Nothing leaves the process.
"""

import asyncio
import itertools
import json
import random
import time
from datetime import UTC, datetime

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.app import create_bot, load_extensions
from bot.settings import Settings

GUILD, CHANNEL, GM = 10, 20, 30
_TYPES = {str: 3, int: 4, bool: 5}
_DEFERRED = 5
_ids = itertools.count(discord.utils.time_snowflake(datetime.now(UTC)))


def _user(user_id):
    return {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}


class Call:
    """One interaction: when it was dispatched, first acknowledged, and answered."""

    def __init__(self):
        self.dispatched = time.perf_counter()
        self.acknowledged = None
        self.answered = asyncio.get_running_loop().create_future()
        self.body = None

    async def seconds(self):
        taken = await self.answered - self.dispatched
        assert self.body.get("embeds") or self.body.get("choices"), f"refused: {self.body}"
        return taken


class _Stopwatch(AsyncWebhookAdapter):
    def __init__(self):
        super().__init__()
        self.calls = {}

    async def request(self, route, *_session, payload=None, multipart=None, **_):
        now, body = time.perf_counter(), payload
        if multipart:
            body = json.loads(multipart[0]["value"])
        call = self.calls.get(route.webhook_token)
        if call and body:
            call.acknowledged = call.acknowledged or now
            said = body.get("data", body)
            if body.get("type") != _DEFERRED and said.get("content") != "…":
                call.body = said
                self.calls.pop(route.webhook_token).answered.set_result(now)
        message = {"id": next(_ids), "channel_id": CHANNEL, "type": 0, "content": ""}
        if not route.path.startswith("/interactions"):
            return message
        return {"interaction": {"id": 1, "type": 2, "response_message_id": message["id"]}}


class Wire:
    def __init__(self, url):
        self.url = url
        self.bot = create_bot(Settings.model_construct(database_url=url), rng=random.Random(7))
        self._stopwatch = _Stopwatch()
        # Interactions are answered through the adapter, and other messages edited through this.
        self.bot.http.request = self._stopwatch.request

    async def __aenter__(self):
        await self.bot.__aenter__()
        await self.bot.database.open()
        await load_extensions(self.bot)
        state = self.bot._connection
        state.user = discord.ClientUser(state=state, data=_user(1))
        state._add_guild_from_data({"id": GUILD, "roles": [{"id": GUILD, "name": "@everyone"}]})
        return self

    async def __aexit__(self, *_):
        await self.bot.close()

    def dispatch(self, command, focused=None, **options):
        root, *rest = command.split()
        given = [
            {"name": name, "type": _TYPES[type(value)], "value": value, "focused": name == focused}
            for name, value in options.items()
        ]
        nested = [{"name": rest[0], "type": 1, "options": given}] if rest else given
        number = next(_ids)
        payload = {
            "id": number,
            "application_id": 1,
            "type": 4 if focused else 2,
            "token": str(number),
            "version": 1,
            "attachment_size_limit": 10 << 20,
            "guild_id": GUILD,
            "channel": {"id": CHANNEL, "type": 0, "name": "table", "position": 0},
            "member": {"user": _user(GM), "roles": [], "flags": 0, "permissions": "8"},
            "data": {"id": 2, "name": root, "type": 1, "options": nested},
        }
        async_context.set(self._stopwatch)
        call = self._stopwatch.calls[str(number)] = Call()
        self.bot._connection.parse_interaction_create(payload)
        return call

    async def slash(self, command, focused=None, **options):
        """Seconds from dispatch to reply. It returns once what follows the reply is done too."""
        before = asyncio.all_tasks()
        call = self.dispatch(command, focused, **options)
        await asyncio.gather(*asyncio.all_tasks() - before)
        return await call.seconds()

    async def set_the_table(self):
        await self.slash("campaign create", name="Ash and Tallow", game="blades-0.3")
        for name in ("Rook", "Moth", "Vex"):
            await self.slash("character create", name=name, sheet="prowl 2, finesse 2, sway 1")
        for name in ("Perimeter", "Vault", "Alert", "Dawn", "Dogs"):
            await self.slash("clock create", name=name, segments=8, filled=2)
