"""`tickwright check-pack` gives the verdict of `/pack add`, with no Discord or database."""

from collections.abc import Sequence
from pathlib import Path

from bot.hosting.config import Failure
from bot.packs import CORE, shipped_text
from bot.play.blades.content import checked, parsed
from bot.play.blades.packs.differences import contents
from bot.readers.packs import read_upload
from bot.rules import limits
from bot.rules.blades.edition import EDITIONS
from bot.rules.names import fold
from bot.rules.refusal import Refusal, require


def check_packs(files: Sequence[Path], game: str) -> str:
    """Add each file in turn to a new campaign's packs."""
    texts, said = {fold(CORE): shipped_text(CORE)}, []
    for file in files:
        try:
            require(
                file.stat().st_size <= limits.PACK_BYTES,
                f"That file is over the limit of {limits.PACK_BYTES >> 10} KiB.",
            )
            text = read_upload(file.read_bytes())
            pack = parsed(text)
            texts[fold(pack.name)] = text
            checked(list(texts.values()), text, EDITIONS[game])
        except OSError as error:
            raise Failure(f"{file} can't be read: {error.strerror}.") from None
        except Refusal as refusal:
            raise Failure(f"{file}: {refusal}") from None
        said.append(f"{file}: {pack.name} can be used. It has {contents(pack)}.")
    return "\n".join(said)
