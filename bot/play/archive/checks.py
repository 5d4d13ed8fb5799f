"""From parsed JSON to an archive that is whole and consistent, or a refusal that says where not."""

from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any

from pydantic import BaseModel, Field

from bot.play.archive import layout, shapes
from bot.play.archive.layout import Archive
from bot.play.archive.parser import BadFile, quoted
from bot.play.archive.shapes import Name, inside, shaped
from bot.play.core.cards import KINDS
from bot.play.core.game import GAMES
from bot.rules import limits
from bot.rules.words import listed
from bot.store.base import Row
from bot.store.campaigns import ChosenSetting, Member, Standing
from bot.store.cards import CardRow
from bot.store.journal import Values, references_of, tables_of


class _Campaign(BaseModel, extra="forbid", strict=True):
    name: Name
    game: str
    last_id: Annotated[int, Field(ge=layout.FIRST_ID - 1, le=limits.IMPORT_NUMBER)]


class _File(BaseModel, extra="forbid"):
    format: str
    version: int
    campaign: _Campaign
    tables: dict[str, list[Any]]
    history: list[Any]


def check(parsed: Any) -> Archive:
    """All that can be checked without a database. The rehearsal does the rest."""
    file = shaped(_File, _upgraded(parsed), "")
    campaign = file.campaign
    if campaign.game not in GAMES:
        known = listed(sorted(GAMES), "or")
        raise BadFile(f"the game must be {known}, not {quoted(campaign.game)}", "campaign.game")
    if sum(map(len, file.tables.values())) > limits.IMPORT_ROWS:
        raise BadFile(f"there are more than the limit of {limits.IMPORT_ROWS:,} rows", "tables")
    rows = {key: _table(campaign.game, key, given) for key, given in file.tables.items()}
    archive = Archive(campaign.name, campaign.game, campaign.last_id, rows, _history(file.history))
    _check_links(archive)
    return archive


def _upgraded(parsed: Any) -> dict[str, Any]:
    if not isinstance(parsed, dict) or parsed.get("format") != layout.FORMAT:
        raise BadFile("this is not a file from /campaign export", "format")
    version = parsed.get("version")
    if type(version) is not int or version < 1:
        raise BadFile(f"this should be a whole number from 1, not {quoted(version)}", "version")
    if version > layout.VERSION:
        raise BadFile(
            f"it comes from a newer Tickwright (version {quoted(version)}; this one reads up to "
            f"{layout.VERSION}). Ask whoever hosts the bot to update it",
            "version",
        )
    for older in range(version, layout.VERSION):
        if upgrade := layout.UPGRADES.get(older):
            try:
                upgrade(parsed)
            except (LookupError, TypeError, AttributeError, ValueError):
                raise BadFile(f"it is not laid out as version {older} was", "version") from None
    return parsed


def _table(game: str, key: str, given: list[Any]) -> list[Values]:
    place, cls = inside("tables", key), layout.kinds_of_row(game).get(key)
    if cls is None:
        raise BadFile(f"a {GAMES[game].title} campaign has no such table", place)
    if cls.most is not None and len(given) > cls.most:
        cause = f"a campaign holds {cls.most} {cls.noun}s at most, and this has {len(given):,}"
        raise BadFile(cause, place)
    return [_row(game, cls, row, f"{place}[{at}]") for at, row in enumerate(given)]


def _row(game: str, cls: type[Row], given: object, place: str) -> Values:
    row = vars(shaped(shapes.row_shape(cls), given, place))
    if cls is CardRow:
        row["state"] = _card_state(game, row, place)
    if cls is ChosenSetting:
        _check_setting(game, row, place)
    if cls is Member and row["standing"] != Standing.BARRED:
        cause = "a file holds only barred members; whoever imports it is the GM"
        raise BadFile(cause, f"{place}.standing")
    return row


def _card_state(game: str, row: Values, place: str) -> Values:
    kind = KINDS.get(row["kind"])
    if kind is None or not layout.belongs(kind, game):
        cause = f"a {GAMES[game].title} campaign has no card of the kind {quoted(row['kind'])}"
        raise BadFile(cause, f"{place}.kind")
    if unknown := sorted(row["state"].keys() - kind.model_fields.keys()):
        raise BadFile("there is no such key", inside(place, "state", unknown[0]))
    state = shaped(kind, row["state"], f"{place}.state").model_dump(mode="json")
    # Bounded again, for a number that was written as text.
    shaped(shapes.row_shape(CardRow), row | {"state": state}, place)
    return state


def _check_setting(game: str, row: Values, place: str) -> None:
    known = {setting.name: setting.values for setting in GAMES[game].settings}
    if row["name"] not in known:
        cause = f"{GAMES[game].title} has no setting called {quoted(row['name'])}"
        raise BadFile(cause, f"{place}.name")
    if row["value"] not in (values := known[row["name"]]):
        cause = f"{row['name']} can be {listed(values, 'or')}, not {quoted(row['value'])}"
        raise BadFile(cause, f"{place}.value")


def _check_links(archive: Archive) -> None:
    by_id: dict[int, tuple[type[Row], Values, str]] = {}
    for cls, row, place in archive.each_row():
        if row["id"] > archive.last_id:
            raise BadFile(f"{row['id']} is above campaign.last_id", f"{place}.id")
        if row["id"] in by_id:
            raise BadFile(f"{by_id[row['id']][2]} already has the id {row['id']}", f"{place}.id")
        by_id[row["id"]] = (cls, row, place)
    chains = TopologicalSorter[int]()
    for cls, row, place in by_id.values():
        for column, table in references_of(cls):
            if (wanted := row[column]) is None:
                continue
            if wanted not in by_id or table not in (t.name for t in tables_of(by_id[wanted][0])):
                raise BadFile(f"nothing in {table} has the id {wanted}", f"{place}.{column}")
            if column == cls.chain:
                chains.add(row["id"], wanted)
    try:
        chains.prepare()
    except CycleError as cycle:
        cls, _, place = by_id[cycle.args[1][0]]
        raise BadFile(f"this makes a cycle of {cls.noun}s", f"{place}.{cls.chain}") from None


def _history(given: list[Any]) -> list[Values]:
    entries: dict[int, Values] = {}
    for at, each in enumerate(given):
        place = f"history[{at}]"
        entry = vars(shaped(shapes.entry_shape(), each, place))
        if entries.setdefault(entry["number"], entry) is not entry:
            raise BadFile(f"there is already an entry #{entry['number']}", f"{place}.number")
    return [entries[number] for number in sorted(entries)]
