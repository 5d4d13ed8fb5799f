"""The real bot, fed gateway payloads, with Discord's end of the wire replaced by a stopwatch.

SimCord keeps every message and watches every task, which would swamp the time and the memory
measured here. Nothing leaves the process.
"""

import asyncio
import itertools
import json
import random
import time
from dataclasses import dataclass
from datetime import UTC, datetime

import discord
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from bot.app import create_bot, load_extensions
from bot.hosting.interpreter import tune_python
from bot.settings import Settings

# An erasure looks for an id in every text, so this one is as long as a real one.
GUILD, GM = 10, 314_159_265_358_979_323
_COMMAND, _PRESS, _AUTOCOMPLETE, _FORM = 2, 3, 4, 5
_DEFERRED = (5, 6)
_BUTTON, _MENU, _TEXT_INPUT, _FILE_UPLOAD, _CHECKBOX = 2, 3, 4, 19, 23
_EPHEMERAL = 64
_ids = itertools.count(discord.utils.time_snowflake(datetime.now(UTC)))


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes


@dataclass(frozen=True)
class Member:
    id: int


_TYPES = {str: 3, int: 4, bool: 5, Member: 6, Upload: 11}


def _user(user_id):
    return {"id": user_id, "username": f"user{user_id}", "discriminator": "0", "avatar": None}


def _message(body):
    said = {"flags": body.get("flags", 0), "components": body.get("components", [])}
    return {"id": body.get("id") or next(_ids), "channel_id": 1, "type": 0, "content": "", **said}


def _components(part):
    yield part
    for key in ("accessory", "component"):
        if key in part:
            yield from _components(part[key])
    for inner in part.get("components", ()):
        yield from _components(inner)


class Call:
    """One interaction: when it was dispatched, first acknowledged, and finished."""

    def __init__(self):
        self.dispatched = time.perf_counter()
        self.acknowledged = self.ended = None
        self.tasks, self.bodies, self.files = [], [], []
        # The message that was pressed.
        self.source = None

    async def finished(self):
        """Once what follows the reply is done too."""
        await asyncio.gather(*self.tasks)
        assert self.acknowledged, "it was never answered"
        self.ended = time.perf_counter()
        return self

    @property
    def seconds(self):
        return self.ended - self.dispatched

    @property
    def text(self):
        return json.dumps(self.bodies, ensure_ascii=False)

    @property
    def is_refused(self):
        """A refusal is the only private reply in plain content."""
        said = (body.get("content") for body in self.bodies if body.get("flags", 0) & _EPHEMERAL)
        return any(words and "Posted" not in words for words in said)

    @property
    def form(self):
        return next((body for body in self.bodies if "custom_id" in body), None)

    def controls(self):
        """Each button and menu, with the body of its message."""
        parts = ((body, part) for body in self.bodies for part in _components(body))
        return [(body, part) for body, part in parts if part.get("type") in (_BUTTON, _MENU)]

    def says(self, words):
        """So that a refusal is never timed in place of the work."""
        assert words.lower() in self.text.lower(), f"no {words!r} in {self.text[:2000]}"
        return self

    def is_public(self):
        assert not self.bodies[0].get("flags", 0) & _EPHEMERAL, f"refused: {self.text[:2000]}"
        return self


class _Stopwatch(AsyncWebhookAdapter):
    def __init__(self):
        super().__init__()
        self.calls = {}

    async def request(self, route, *_session, payload=None, multipart=None, files=None, **_):
        now, body = time.perf_counter(), payload
        if multipart:
            body = json.loads(multipart[0]["value"])
        if body and (call := self.calls.get(route.webhook_token)):
            call.acknowledged = call.acknowledged or now
            said = body.get("data") or body
            if body.get("type") not in _DEFERRED and said.get("content") != "…":
                call.bodies.append(said)
                call.files += [Upload(file.filename, file.fp.read()) for file in files or ()]
        if not route.path.startswith("/interactions"):
            return _message({})
        return {"interaction": {"id": 1, "type": 2, "response_message_id": next(_ids)}}


class Wire:
    def __init__(self, url, rng=None):
        settings = Settings.model_construct(database_url=url)
        self.bot = create_bot(settings, rng=rng or random.Random(7))
        self.uploads = {}
        self._stopwatch = _Stopwatch()
        # Interactions are answered through the adapter, and other messages edited through this.
        self.bot.http.request = self._stopwatch.request
        self.bot.http.get_from_cdn = self._download

    async def __aenter__(self):
        await self.bot.__aenter__()
        await self.bot.database.open()
        await load_extensions(self.bot)
        tune_python()
        state = self.bot._connection
        state.user = discord.ClientUser(state=state, data=_user(1))
        return self

    async def __aexit__(self, *_):
        await self.bot.close()

    async def redrawn(self):
        """Once every pinned sheet and open card is up to date."""
        await self.bot.responder.updater.flush()

    def seat(self, guild=GUILD, user=GM):
        if self.bot.get_guild(guild) is None:
            everyone = {"id": guild, "name": "@everyone"}
            self.bot._connection._add_guild_from_data({"id": guild, "roles": [everyone]})
        return Seat(self, guild, user)

    def dispatch(self, payload):
        async_context.set(self._stopwatch)
        call, loop = Call(), asyncio.get_running_loop()
        call.source = payload.get("message")
        calls, token = self._stopwatch.calls, payload["token"]
        calls[token] = call

        def note_task(loop, coroutine, **options):
            call.tasks.append(asyncio.Task(coroutine, loop=loop, **options))
            return call.tasks[-1]

        loop.set_task_factory(note_task)
        self.bot._connection.parse_interaction_create(payload)
        loop.set_task_factory(None)
        asyncio.gather(*call.tasks).add_done_callback(lambda _: calls.pop(token))
        return call

    async def _download(self, url):
        return self.uploads.pop(url)


@dataclass(frozen=True)
class Seat:
    """A member, with every permission, in a server's one channel."""

    wire: Wire
    guild: int
    user: int

    def send(self, command, /, focused=None, **options):
        root, *rest = command.split()
        given, attachments, users = [], {}, {}
        for name, value in options.items():
            option = {"name": name, "type": _TYPES[type(value)], "focused": name == focused}
            if isinstance(value, Upload):
                value = self._attach(value, attachments)
            elif isinstance(value, Member):
                value = str(value.id)
                users[value] = _user(value)
            given.append(option | {"value": value})
        nested = [{"name": rest[0], "type": 1, "options": given}] if rest else given
        data = {"id": 2, "name": root, "type": 1, "options": nested}
        data["resolved"] = {"attachments": attachments, "users": users}
        return self._dispatch(_AUTOCOMPLETE if focused else _COMMAND, data)

    async def slash(self, command, /, focused=None, **options):
        return await self.send(command, focused, **options).finished()

    async def press(self, call, label):
        """The first button whose label begins so."""
        found = (pair for pair in call.controls() if pair[1].get("label", "").startswith(label))
        return await self.use(*next(found))

    async def use(self, body, control):
        """Press a button, or pick as many of a menu's first choices as it needs."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        if control["type"] == _MENU:
            needed = control.get("min_values") or 1
            data["values"] = [each["value"] for each in control["options"][:needed]]
        return await self._dispatch(_PRESS, data, message=_message(body)).finished()

    async def submit(self, call, typed, file=None):
        """Send a form. `typed` gives the text for a field, and a menu keeps its choice."""
        rows, attachments = [], {}
        for field in (row["component"] for row in call.form["components"]):
            answer = {"type": field["type"], "custom_id": field["custom_id"]}
            if field["type"] == _TEXT_INPUT:
                answer["value"] = typed(field)
            elif field["type"] == _CHECKBOX:
                answer["value"] = field.get("default", False)
            elif field["type"] == _FILE_UPLOAD and file:
                answer["values"] = [self._attach(file, attachments)]
            else:
                options = field.get("options", [])
                chosen = [each for each in options if each.get("default")]
                needed = options[: field.get("min_values", 0)]
                answer["values"] = [each["value"] for each in chosen or needed]
            rows.append({"type": 18, "component": answer})
        data = {"custom_id": call.form["custom_id"], "components": rows}
        data["resolved"] = {"attachments": attachments}
        source = {"message": call.source} if call.source else {}
        return await self._dispatch(_FORM, data, **source).finished()

    def _attach(self, file, attachments):
        number = str(next(_ids))
        attachments[number] = {"id": number, "url": number, "proxy_url": number}
        attachments[number] |= {"filename": file.name, "size": len(file.content)}
        self.wire.uploads[number] = file.content
        return number

    def _dispatch(self, kind, data, **more):
        number, everything = next(_ids), str(discord.Permissions.all().value)
        return self.wire.dispatch(
            {
                "id": number,
                "application_id": 1,
                "type": kind,
                "token": str(number),
                "version": 1,
                "attachment_size_limit": 10 << 20,
                "app_permissions": everything,
                "guild_id": self.guild,
                "channel": {"id": self.guild + 1, "type": 0, "name": "table", "position": 0},
                "member": {
                    "user": _user(self.user),
                    "roles": [],
                    "flags": 0,
                    "permissions": everything,
                },
                "data": data,
                **more,
            }
        )
