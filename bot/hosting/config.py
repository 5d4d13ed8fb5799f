"""Loads the settings for a command, and says in one sentence what is wrong with them."""

from pathlib import Path

from dotenv.parser import parse_stream
from pydantic import ValidationError
from rapidfuzz import fuzz, process

from bot.settings import Settings, encoding_of

_NAMES = [name.upper() for name in Settings.model_fields]
_NEAR_MISS = 88


class Failure(Exception):
    """Ends a command with one plain sentence."""


def load_settings() -> Settings:
    try:
        settings = Settings()
        _check_lines(Path(".env"), settings)
    except ValidationError as error:
        raise Failure("; ".join(dict.fromkeys(_problems(error))) + ".") from None
    except UnicodeError:
        raise Failure("Can't read .env as text, so save it again as UTF-8.") from None
    except OSError as error:
        raise Failure(f"Can't read .env: {error.strerror}.") from None
    return settings


def token_of(settings: Settings) -> str:
    if settings.discord_token is None:
        raise Failure("DISCORD_TOKEN is not set, so put your bot's token in .env.")
    return settings.discord_token.get_secret_value()


def _problems(error: ValidationError) -> list[str]:
    problems = []
    for each in error.errors():
        name = str(each["loc"][0]).upper() if each["loc"] else ""
        ours = each["type"] == "value_error"
        words = str(each["ctx"]["error"]) if ours else "must be a whole number above 0"
        problems.append(f"{name} {words}".strip())
    return problems


def _check_lines(file: Path, settings: Settings) -> None:
    """A DATABASE_URL that went unread would start the bot on an empty database."""
    if not file.is_file():
        return
    with file.open(encoding=encoding_of(file)) as stream:
        lines = list(parse_stream(stream))
    unset = [name for name in _NAMES if name.lower() not in settings.model_fields_set]
    for line in lines:
        # The line itself is never quoted, since it may be the token.
        written = line.original.string
        number = line.original.line + written[: -len(written.lstrip())].count("\n")
        if line.error or (line.key and line.value is None):
            raise Failure(f"Line {number} of .env is not of the form NAME=value.")
        key = (line.key or "").upper()
        near = process.extractOne(key, unset, scorer=fuzz.ratio, score_cutoff=_NEAR_MISS)
        if near and key not in _NAMES:
            raise Failure(f"Line {number} of .env sets {line.key}, which should be {near[0]}.")
