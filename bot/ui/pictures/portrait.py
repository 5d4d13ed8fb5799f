"""A small copy of an uploaded picture, without what else its file held, such as where it was."""

from io import BytesIO

from PIL import Image, ImageOps

from bot.rules.refusal import Refusal, require
from bot.ui.pictures.canvas import GROUND

# Discord shows it at about 85 points.
_SIDES, _QUALITIES = (192, 160, 96), (85, 70, 50)
# Bounds the memory. A JPEG is read at an eighth of its size, so any camera's will do.
_MOST_PIXELS = 9_000_000


def small_copy(upload: bytes, most_bytes: int) -> bytes:
    picture = _opened(upload)
    for side in _SIDES:
        picture.thumbnail((side, side))
        for quality in _QUALITIES:
            picture.save(jpeg := BytesIO(), "JPEG", quality=quality, optimize=True)
            if jpeg.tell() <= most_bytes:
                return jpeg.getvalue()
    raise Refusal("That picture would not shrink enough. Try another.")


def _opened(upload: bytes) -> Image.Image:
    too_large = f"That picture has over {_MOST_PIXELS // 10**6} million pixels. Send a smaller one."
    box = (_SIDES[0], _SIDES[0])
    try:
        with Image.open(BytesIO(upload), formats=("JPEG", "PNG", "WEBP", "GIF")) as picture:
            picture.draft("RGB", box)
            require(picture.width * picture.height <= _MOST_PIXELS, too_large)
            ImageOps.exif_transpose(picture, in_place=True)
            small = picture.convert("RGBA")
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise Refusal("That is not a picture that I can read: a JPEG, PNG, WebP or GIF.") from None
    small.thumbnail(box)
    flat = Image.new("RGB", small.size, GROUND)
    flat.paste(small, mask=small)
    return flat
