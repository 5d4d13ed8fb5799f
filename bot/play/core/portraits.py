"""An uploaded portrait is kept in its row as a `data:` address, since attachments expire."""

import base64
import binascii

_PREFIX = "data:image/jpeg;base64,"


def address_of(jpeg: bytes) -> str:
    return _PREFIX + base64.b64encode(jpeg).decode()


def picture_in(portrait: str) -> bytes | None:
    """None for a portrait that is a link, or empty."""
    if not portrait.startswith(_PREFIX):
        return None
    try:
        return base64.b64decode(portrait.removeprefix(_PREFIX), validate=True)
    except (binascii.Error, ValueError):
        return None
