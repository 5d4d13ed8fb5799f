"""Exports and imports, as a GM makes them."""

import io
import json
import zipfile


def download(club, reply):
    """The reply's files, by name."""
    cdn = club.env.backend.cdn
    return {file.filename: cdn.get(file.url) for file in reply.messages[0].attachments}


def unzipped(content):
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as folder:
        return folder.read(folder.namelist()[0])


async def exported(gm, **options):
    """The campaign's file, as sent."""
    content, _ = download(gm.club, await gm.slash("campaign export", **options)).values()
    return content


async def document(gm, **options):
    return json.loads(unzipped(await exported(gm, **options)))


async def chronicle(gm):
    _, story = download(gm.club, await gm.slash("campaign export")).values()
    return story.decode()


def upload(gm, content, **options):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return gm.slash("campaign import", file=("campaign.json", content), **options)


def elsewhere(club):
    """The GM of a new server."""
    return club.another_server()[2]


async def round_trip(gm):
    """Assert that export, import, export gives the same bytes, and give the new GM."""
    other = elsewhere(gm.club)
    first = await exported(gm)
    await upload(other, first)
    assert unzipped(await exported(other)) == unzipped(first)
    return other
