"""Serves SimCord's page with one script of ours, since the page runs only its own origin's."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

from aiohttp import ClientSession, web
from yarl import URL

_SCRIPT = "follow.js"
# SimCord's own limit on a request, which may carry files.
_LARGEST_REQUEST = 27 * 1024 * 1024
# Each of these changes one piece of text in one of SimCord's files.
_CHANGES = {
    "/": ("</body>", f'<script src="/{_SCRIPT}"></script></body>'),
    # The page keeps a menu's last pick after its message is edited, and sends nothing for the same
    # pick again. With this, a menu that is closed shows what the bot last sent, as in Discord.
    "/selects.js": (
        "if (draftValue(key) === undefined) {",
        'if (scope.startsWith("message") && dropdown?.key !== key) '
        "options.onReconcileDraft?.(key, optionDefaults(entries));"
        "if (draftValue(key) === undefined) {",
    ),
}
# aiohttp writes these afresh for each leg.
_NOT_PASSED_ON = {"host", "origin", "content-length", "transfer-encoding", "connection"}


@asynccontextmanager
async def following_replies(page_url: str, port: int | None = None) -> AsyncIterator[str]:
    """Pass requests on to SimCord's page from a loopback port, and yield the page's new address."""
    page = URL(page_url)

    async def script(_: web.Request) -> web.Response:
        body = (files(__package__) / _SCRIPT).read_bytes()
        return web.Response(body=body, content_type="text/javascript")

    async def pass_on(request: web.Request) -> web.Response:
        # SimCord would refuse other sites by these two headers, but it no longer sees them.
        origin = request.headers.get("Origin", "null")
        is_ours = origin in ("null", f"http://{request.host}")
        if request.url.host not in ("127.0.0.1", "localhost") or not is_ours:
            raise web.HTTPForbidden()
        sent = {k: v for k, v in request.headers.items() if k.lower() not in _NOT_PASSED_ON}
        target = page.with_path(request.path).with_query(request.query)
        data = await request.read()
        async with client.request(request.method, target, headers=sent, data=data) as answer:
            body = await answer.read()
        if request.path in _CHANGES:
            body = body.decode().replace(*_CHANGES[request.path]).encode()
        headers = {k: v for k, v in answer.headers.items() if k.lower() not in _NOT_PASSED_ON}
        return web.Response(body=body, status=answer.status, headers=headers)

    app = web.Application(client_max_size=_LARGEST_REQUEST)
    app.add_routes([web.get(f"/{_SCRIPT}", script), web.route("*", "/{path:.*}", pass_on)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    async with ClientSession() as client:
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", port or 0).start()
            yield str(page.with_port(runner.addresses[0][1]))
        finally:
            await runner.cleanup()
