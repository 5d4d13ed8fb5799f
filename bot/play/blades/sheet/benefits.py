"""What the crew's abilities, upgrades and claims do to the sheets."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from bot.play.blades.context import BladesContext
from bot.play.blades.sheet import abilities
from bot.play.blades.standing import watching_hold
from bot.play.core import marks
from bot.play.core.facts import Line
from bot.rules.blades.packs import prose
from bot.rules.blades.packs.content import Source
from bot.rules.blades.packs.format import Ability
from bot.rules.blades.packs.vocabulary import Of
from bot.store.blades.characters import BladesCharacter


@contextmanager
def watching_benefits(ctx: BladesContext) -> Iterator[None]:
    """Tell each track and cap that the enclosed change to upgrades or claims has moved."""
    everyone, cap = ctx.all(BladesCharacter), ctx.crew_sheet().coin_cap
    were_full = {who.id for who in everyone if _is_spent(ctx, who)}
    with watching_hold(ctx), ExitStack() as sheets:
        for who in reversed(ctx.player_characters()):
            sheets.enter_context(abilities.watching_sizes(ctx, who))
        yield
    if (crew := ctx.crew_sheet()).exists and crew.coin_cap != cap:
        ctx.tell(Line(f"The crew can keep {crew.coin_cap} coin, and has {crew.coin}."))
    for who in everyone:
        was, now = who.id in were_full, _is_spent(ctx, who)
        retire = f"/character retire character:{who.name}"
        if who.retired and was and not now:
            back = marks.code(f"{retire} retired:False")
            ctx.tell(Line(f"{who.name} has a trauma box to spare now, and can return: {back}"))
        elif not who.retired and now and not was:
            said = f"{who.name} has no trauma box left. If they retire: {marks.code(retire)}"
            ctx.tell(Line(said, "warning"))


def explain(ability: Ability | None, text: str) -> list[Line]:
    """Say what an ability does, in the GM's words and the pack's, and if the bot applies it."""
    texts = dict.fromkeys(filter(None, (text, ability.text if ability else "")))
    status = prose.status(ability) if ability else prose.TEXT_ONLY
    lines = [*map(Line, texts), Line(status, "working")]
    if ability and ability.dot_actions:
        lines.append(Line("Each player presses Place a dot on /character show.", "working"))
    return lines


def known_claim(ctx: BladesContext, name: str) -> Source | None:
    source = ctx.content.recognise(name)
    return source if source and source.ability.of == Of.CLAIM else None


def _is_spent(ctx: BladesContext, who: BladesCharacter) -> bool:
    return bool(who.traumas) and who.traumas >= ctx.sheet(who).sizes.trauma_boxes
