"""Builds a Blades pack from the entries of a book that the GM owns."""

import re
from collections.abc import Sequence
from typing import Any

from bot.readers.records import BookRecord, ClaimRecord, Part
from bot.rules import limits
from bot.rules.blades.claims import LAIR, grid_of_rows
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.format import Pack
from bot.rules.blades.packs.problems import read_part
from bot.rules.blades.packs.vocabulary import Of
from bot.rules.blades.spellings import claim_name, recognised
from bot.rules.names import fold
from bot.rules.sheet_line import key
from bot.rules.words import shortened

PACK_NAME = "Imported book"
_HOLDERS = {Part.ABILITY: Of.CHARACTER, Part.CREW_ABILITY: Of.CREW, Part.UPGRADE: Of.UPGRADE}
_PEOPLE = {Part.FRIEND: ("playbook", "friends"), Part.CONTACT: ("crew_type", "contacts")}
_LISTS = (Part.HERITAGES, Part.BACKGROUNDS, Part.VICES, Part.REPUTATIONS)
# These stand for choices that /advance and /crew cohort already offer.
_PLACEHOLDER = re.compile(r"(?i)veteran|cohort \d")

Table = dict[str, Any]


class Book:
    """Adds entries to the pack of earlier imports, so that files may come one at a time."""

    def __init__(self, earlier: Pack | None, content: Content) -> None:
        self.content = content
        self.unread: list[str] = []
        self.tables: Table = _written(earlier) if earlier else {"format": 1, "name": PACK_NAME}
        self.entries: dict[str, dict[str, Table]] = {
            table: {key(entry["name"]): entry for entry in self.tables.get(table, ())}
            for table in ("ability", "item", "playbook", "crew_type")
        }

    def with_records(self, records: Sequence[BookRecord]) -> Pack:
        # `Part` lists playbooks and crew types first, and other entries add themselves to those.
        for record in sorted(records, key=lambda each: list(Part).index(each.part)):
            self._add(record)
        filled = {table: list(each.values()) for table, each in self.entries.items() if each}
        return read_part(Pack, self.tables | filled)

    def _add(self, record: BookRecord) -> None:
        name = shortened(record.name, limits.NAME)
        if record.part is Part.PLAYBOOK:
            self._playbook(record)
        elif record.part is Part.CREW_TYPE:
            self._crew_type(record)
        elif record.part is Part.ITEM:
            self._item(record)
        elif record.part in _PEOPLE:
            table, column = _PEOPLE[record.part]
            if key(record.owner) in self.entries[table]:
                self._offer(table, record.owner, column, name)
            else:
                self.unread.append(f"{name}: the book has no {record.owner} yet")
        elif record.part in _LISTS:
            _append(self.tables.setdefault("lists", {}), record.part.value, name)
        elif not _PLACEHOLDER.fullmatch(name):
            boxes = {"boxes": record.number or 1} if record.part is Part.UPGRADE else {}
            name = self._ability(name, record.text, _HOLDERS[record.part], boxes)
            # A crew type's `upgrades` are those that it starts with, which a book doesn't mark.
            if name and record.owner and record.part is not Part.UPGRADE:
                table = "playbook" if record.part is Part.ABILITY else "crew_type"
                self._offer(table, record.owner, "abilities", name)

    def _define(self, table: str, name: str, text: str, values: Table) -> Table:
        if len(text) > limits.PACK_TEXT:
            self.unread.append(f"{name}: the text after its first {limits.PACK_TEXT:,} characters")
        entry = self.entries[table].setdefault(key(name), {"name": name})
        entry |= values | ({"text": shortened(text, limits.PACK_TEXT)} if text else {})
        return entry

    def _ability(self, name: str, text: str, holder: Of, values: Table) -> str:
        """Define an ability, and return its name. One that another pack has keeps its effects."""
        known = recognised(self.content, name, holder)
        if known and key(known.ability.name) not in self.entries["ability"]:
            return known.ability.name
        other = self.entries["ability"].get(key(name), {}).get("of")
        stored = self.content.abilities.get(key(name))
        if (other or (stored.of if stored else holder)) != holder:
            self.unread.append(f"{name}: another kind of ability has that name. Rename it")
            return ""
        return str(self._define("ability", name, text, {"of": holder.value, **values})["name"])

    def _item(self, record: BookRecord) -> None:
        name, known = record.name, self.content.items.get(key(record.name))
        if record.number is None and not known:
            self.unread.append(f"{name}: it has no load")
            return
        values = _written(known) if known else {}
        values |= {} if record.number is None else {"load": record.number}
        values |= {} if record.owner else {"common": True}
        self._define("item", name, record.text, values)
        if record.owner:
            self._offer("playbook", record.owner, "items", name)

    def _playbook(self, record: BookRecord) -> None:
        dots = {a: n for a, n in record.dots.items() if fold(a) in self.content.actions}
        self.unread += [f"{record.name}: its dots in {a}" for a in record.dots if a not in dots]
        labelled = {self.content.label(fold(action)): n for action, n in dots.items()}
        self._define("playbook", record.name, record.text, {"dots": labelled, "xp": record.xp})

    def _crew_type(self, record: BookRecord) -> None:
        values: Table = {"xp": record.xp}
        if any(claim.is_lair for claim in record.claims):
            values |= self._claim_map(record.claims)
        self._define("crew_type", record.name, record.text, values)

    def _claim_map(self, claims: Sequence[ClaimRecord]) -> Table:
        """Lay the claims out as a grid, and list the neighbours that have no path between them."""
        height, width = (max(each) + 1 for each in zip(*(c.place for c in claims), strict=True))
        rows = [["-"] * width for _ in range(height)]
        for claim in claims:
            name = LAIR if claim.is_lair else claim_name(self.content, claim.name)
            if not claim.is_lair and not recognised(self.content, claim.name, Of.CLAIM):
                self._ability(name, claim.text, Of.CLAIM, {})
            rows[claim.row][claim.column] = name
        grid = grid_of_rows(rows)
        places = {cell.name: claim.place for cell, claim in zip(grid.cells, claims, strict=True)}
        paths = {frozenset((claim.place, end)) for claim in claims for end in claim.paths}
        gaps = [ends for ends in grid.links if frozenset(map(places.get, ends)) not in paths]
        return {"claims": rows, "unlinked": gaps}

    def _offer(self, table: str, owner: str, column: str, name: str) -> None:
        """Add a name to a playbook's or crew type's list. Another pack's keeps what it had."""
        if key(owner) not in self.entries[table]:
            known = (
                self.content.playbook(owner)
                if table == "playbook"
                else self.content.crew_type(owner)
            )
            self.entries[table][key(owner)] = _written(known) if known else {"name": owner}
        _append(self.entries[table][key(owner)], column, name)


def _append(table: Table, column: str, name: str) -> None:
    names = table.setdefault(column, [])
    if key(name) not in map(key, names):
        names.append(name)


def _written(part: Any) -> Table:
    return dict(part.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True))
