"""What real Discord does and SimCord does not: requests take time, and the bot may be shut out."""

import asyncio
import re
import time
from collections import Counter
from fnmatch import fnmatch
from types import SimpleNamespace

import aiohttp
import discord
from simcord.http import router
from simcord.http.client import FakeHTTPClient, FakeWebhookAdapter

_MISSING_ACCESS, _INVALID_BODY, _UPLOADS_OFF = 50001, 50035, 400001
_COMPONENTS_V2 = 1 << 15


class Wire:
    """Stands between one bot and its simulated Discord."""

    def __init__(self, env):
        self.env = env
        self.reset()
        backend = env.backend
        backend.wire = self
        self._emit, backend.emit = backend.emit, self._pass_on
        self._edit, backend.edit_message = backend.edit_message, self._count_edit

    def reset(self):
        # How often each message has been edited.
        self.edits = Counter()
        # The content of each edited message when it was sent, and the users whom that pinged.
        self.as_sent = {}
        # Whether the test has let requests or interactions overlap.
        self.is_racing = False
        self.uploaded = 0
        # How many uploads have been refused, or None while they are allowed.
        self.refused_uploads = None
        # Whether an edit may keep a picture that the message holds, and how many were refused.
        self.keeps_pictures, self.refused_keeping = True, 0
        # Whether the connection is lost during each edit.
        self.drops_edits = False
        self._overtaking = None
        self._delays = []
        self._held = None
        self._lacking = {}

    def delay(self, method, path, *seconds):
        """The next requests that match take this long to arrive, so later ones overtake them."""
        self.is_racing = True
        self._delays += [(method, path, each) for each in seconds]

    def deny(self, channel, *permissions):
        """Commands still work in a channel that the bot can't view, but no request to it does."""
        self._lacking[channel.id] = discord.Permissions(**dict.fromkeys(permissions, True))
        if "view_channel" in permissions:
            path = f"/channels/{channel.id}/*"
            self.env.inject_error("*", path, status=403, code=_MISSING_ACCESS, times=None)

    def allow(self, channel):
        del self._lacking[channel.id]
        self.env.backend.faults.clear()

    def refuse_uploads(self, status=403, code=_UPLOADS_OFF):
        """Uploads are switched off for the server, which no permission shows."""
        self.refused_uploads, self._upload_refusal = 0, (status, code)

    def without_bot_user(self, guild, *channels):
        """The app has commands in this server, which is never in the bot's cache."""
        bot = self.env.bot
        bot._connection._remove_guild(bot.get_guild(guild.id))
        for channel in channels:
            self.deny(channel, "view_channel")

    async def at_once(self, *interactions):
        """Deliver these interactions together, and give their results once all are answered."""
        self._held, self.is_racing = [], True
        try:
            results = [await interaction for interaction in interactions]
        finally:
            held, self._held = self._held, None
        with self.env._bot_scope():
            for payload in held:
                self._emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        return results

    async def overtake(self, request, first, second):
        """Hold a request that `first` causes until `second`, sent meanwhile, has been answered."""
        self._held, self.is_racing = [], True
        await second
        self._overtaking, self._held = (*request, self._held[0], asyncio.Event()), None
        await first

    async def travel(self, route, files):
        path = route.url.removeprefix(route.BASE)
        if files and self.refused_uploads is not None:
            self.refused_uploads += 1
            raise _refusal(*self._upload_refusal)
        if self.drops_edits and route.method == "PATCH":
            raise aiohttp.ServerDisconnectedError
        self.uploaded += sum(len(file.fp.getvalue()) for file in files or ())
        if self._overtaking:
            method, pattern, payload, answered = self._overtaking
            if payload["token"] in path:
                self._overtaking = None
                answered.set()
            elif fnmatch(route.method, method) and fnmatch(path, pattern):
                self._emit("INTERACTION_CREATE", payload)
                await answered.wait()
        for delay in self._delays:
            method, pattern, seconds = delay
            if fnmatch(route.method, method) and fnmatch(path, pattern):
                self._delays.remove(delay)
                # A timer would wait for SimCord's clock, which waits for the bot.
                await asyncio.to_thread(time.sleep, seconds)
                return

    def check_pictures(self, body):
        """`attachment://` finds a kept file only if the edit lists its name as well as its id."""
        said = body.get("data") or body
        listed = said.get("attachments") or ()
        # A new file's id is its place in the request.
        names = {
            each.get("filename") for each in listed if self.keeps_pictures or int(each["id"]) < 10
        }
        if not names.issuperset(re.findall(r"'url': 'attachment://([^']+)", str(said))):
            self.refused_keeping += 1
            raise _refusal(400, _INVALID_BODY)

    def _pass_on(self, event, payload, *rest, **more):
        if event == "INTERACTION_CREATE":
            _unlist_pictures(payload.get("message"))
            if lacking := self._lacking.get(int(payload["channel_id"])):
                payload["app_permissions"] = str(int(payload["app_permissions"]) & ~lacking.value)
            if self._held is not None:
                self._held.append(payload)
                return
        self._emit(event, payload, *rest, **more)

    def _count_edit(self, channel_id, message_id, *rest, **more):
        before = self.env.backend.get_message(channel_id, message_id)
        self.as_sent.setdefault(message_id, (before.content, before.ping_user_ids))
        edited = self._edit(channel_id, message_id, *rest, **more)
        self.edits[message_id] += 1
        return edited


def _refusal(status, code):
    response = SimpleNamespace(status=status, reason="Refused")
    return discord.HTTPException(response, {"code": code, "message": "Refused"})


def _unlist_pictures(message):
    """A message's `attachments` leave out the files that its components show."""
    if isinstance(message, dict) and message.get("flags", 0) & _COMPONENTS_V2:
        message["attachments"] = []


def _over_the_wire(request):
    async def delayed(transport, route, *rest, **more):
        if wire := getattr(transport.backend, "wire", None):
            await wire.travel(route, more.get("files"))
            form = more.get("form") or more.get("multipart")
            body = router.parse_form(form, [])[0] if form else more.get("json", more.get("payload"))
            if isinstance(body, dict):
                wire.check_pictures(body)
        answer = await request(transport, route, *rest, **more)
        if isinstance(answer, dict):
            _unlist_pictures(answer.get("resource", {}).get("message", answer))
        return answer

    return delayed


for _transport in (FakeHTTPClient, FakeWebhookAdapter):
    _transport.request = _over_the_wire(_transport.request)
