"""Reads a score's target, and keeps hidden names out of what the players see."""

import re
from collections.abc import Sequence

from bot.play.blades.context import BladesContext
from bot.rules import names
from bot.rules.hidden_names import telling_words
from bot.rules.refusal import require
from bot.store.blades.crews import Crew
from bot.store.blades.scores import Score
from bot.store.factions import Faction
from bot.store.npcs import Npc

# A name this long is not inside another word by chance.
_DISTINCT = 7


def read_target(ctx: BladesContext, typed: str) -> tuple[str, Faction | None]:
    try:
        faction = ctx.find(Faction, typed)
    except names.Missing as missing:
        # A mistyped faction would lose its Tier, and a hidden one would be named in public.
        require(
            not names.nearly_one_of(typed, ctx.names(Faction)),
            f"{missing} For a target that is no faction, word it differently.",
        )
        return names.clean_name(typed, "A target"), None
    return faction.name, faction


def target_of(ctx: BladesContext, score: Score | None) -> tuple[str, Faction | None]:
    if score is None:
        return "", None
    faction = ctx.peek(Faction, score.faction_id)
    if score.target and not faction:
        # A GM often adds the faction only once the score is under way.
        faction = ctx.first(Faction, folded=names.fold(score.target))
    return faction.name if faction else score.target, faction


def is_secret(ctx: BladesContext, text: str, faction: Faction | None = None) -> bool:
    """Say whether the target is a hidden faction, or the words hint at anyone hidden."""
    if faction:
        return faction.hidden
    hidden = [*ctx.all(Faction, hidden=True), *ctx.all(Npc, hidden=True)]
    words = _words(text)
    found = any(_holds(words, _words(each.name).removeprefix(" the")) for each in hidden)
    found = found or any(_is_symbols(each.name, text) for each in hidden)
    found = found or _has_part(ctx, words, [each.name for each in hidden])
    ctx.outbox.secret_options |= found
    return found


def _has_part(ctx: BladesContext, words: str, hidden: Sequence[str]) -> bool:
    """Say whether a word is part of a hidden name and of no public one."""
    shared = telling_words(words) & telling_words(" ".join(hidden))
    if not shared:
        return False
    known = [each.name for each in ctx.all(Faction, hidden=False)]
    known += [each.name for each in ctx.all(Npc, hidden=False)]
    known += [each.name for each in ctx.all(Crew)]
    known += [who.name for who in ctx.player_characters()]
    return bool(shared - telling_words(" ".join(known)))


def _holds(words: str, name: str) -> bool:
    """Look for a name as whole words, or anywhere if it is long or not in ASCII."""
    joined = name.replace(" ", "")
    if len(joined) >= _DISTINCT or not joined.isascii():
        return joined in words.replace(" ", "")
    return bool(joined) and name in words


def _is_symbols(name: str, text: str) -> bool:
    return not _words(name).strip() and names.fold(name) in names.fold(text)


def _words(text: str) -> str:
    """Put each word between spaces, so that only whole words match."""
    return " ".join(["", *map(names.fold, re.findall(r"\w+", text)), ""])
