"""/help and /rules, for this campaign's game and settings."""

from collections.abc import Callable, Mapping, Sequence

from bot.play import first_steps
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.facts import Line
from bot.play.core.game import GAMES, Game
from bot.play.core.handlers import handler
from bot.play.core.lookup import offered_games
from bot.play.core.report import MENU_SIZE, Choice, Report, Section
from bot.rules import clocks, names
from bot.rules.reference import Source, Topic
from bot.rules.sheet_line import key
from bot.rules.words import listed

NOTICE = (
    "This work is based on Blades in the Dark (found at http://www.bladesinthedark.com/), product "
    "of One Seven Design, developed and authored by John Harper, and licensed for our use under "
    "the Creative Commons Attribution 3.0 Unported license "
    "(http://creativecommons.org/licenses/by/3.0/)."
)
_START, _LICENCE = "Getting started", "Licence"
_SHARED = {
    "Dice": (
        ("/roll dice expression:4d6kh3 + 2", "keep (kh, kl) or drop (dh, dl) dice"),
        ("/roll dice expression:3d6! + 2d8r1", "explode; reroll once. Also d% and dF"),
        ("/roll dice expression:6x 4d6k3 # stats", "repeat, with a comment"),
        ("/roll dice expression:6d10>=7", "count successes"),
        ("/roll dice expression:d20 + 5 adv", "the better of two; dis is the worse"),
        ("/roll dice expression:8d6 save:Fireball", "keep it, and then roll it by name"),
        ("/campaign stats", "are the dice fair?"),
    ),
    "Clocks": (
        ("/clock create name:Alarm segments:6 kind:danger", "with buttons that tick it"),
        ("/clock create name:Vault after:Perimeter", "locked until the other fills"),
        ("/clock create name:Chase rival:Escape", "a race"),
        ("/clock create name:Traitor hidden:True", "only the GM sees it"),
        ("/clock board", "one picture that keeps itself current"),
    ),
    "People and notes": (
        ("/npc create name:Mother Tallow", "a person, with a text and a secret"),
        ("/note add title:The vault", "anyone may write one"),
        ("/find text:vault", "search people, notes, clocks and the log"),
        ("/recap", "a game session, told as a story"),
    ),
    "Characters": (
        ("/character show", "your sheet"),
        ("/character set", "change any number on it"),
        ("/character edit", "change its words"),
        ("/character switch", "pick which of yours you play"),
        ("/party", "everyone at a glance, kept current"),
        ("/import", "read a spreadsheet, a Foundry actor or a pasted sheet"),
    ),
    "Mistakes and history": (
        ("/undo", "take back your last command; the GM can take back any"),
        ("/log", "what happened, and who did it"),
        ("/pending", "the cards that wait on someone"),
        ("/privacy show", "what is kept about you"),
    ),
    "Campaigns": (
        ("/campaign show", "its GMs, channels and settings"),
        ("/campaign channel", "play a campaign in this channel too"),
        ("/campaign gm", "share the GM's seat"),
        ("/campaign session", "set the number of the game session under way"),
        ("/campaign setting", "house rules"),
        ("/campaign export", "a copy to keep"),
    ),
}


def _game(ctx: Context, named: str = "") -> Game:
    if isinstance(ctx, CampaignContext) and named in ("", ctx.game.key):
        return ctx.game.at(ctx)
    return GAMES[named] if named else offered_games(ctx)[0]


def _guide(ctx: Context) -> Mapping[str, Sequence[tuple[str, str]]]:
    return {**_game(ctx).guide, **_SHARED}


def help_topics(ctx: Context) -> list[str]:
    return [_START, *_guide(ctx), _LICENCE]


def help_choices(ctx: Context) -> list[str]:
    return list(map(_wording(ctx), help_topics(ctx)))


@handler("help", "reads")
def show_help(ctx: Context, typed: str = "") -> Report:
    topics = help_topics(ctx)
    texts = {name: [" ".join(line) for line in lines] for name, lines in _guide(ctx).items()}
    topic = _topic(ctx, typed, topics, "help topic", texts) if typed else _START
    if topic == _START:
        report = first_steps.next_step(ctx)
        report.footer = NOTICE if _game(ctx).context_class.family == "Blades" else ""
    elif topic == _LICENCE:
        report = Report(
            topic, [Line("This notice covers the Blades rules in the bot."), Line(NOTICE)]
        )
    else:
        facts = [Line(f"{marks.code(how)} {why}") for how, why in _guide(ctx)[topic]]
        report = Report(topic, facts, footer="/rules explains the rules.")
    choices = [Choice(name, name, chosen=name == topic) for name in topics]
    report.controls = [*report.controls, show_help.menu("More help", choices)]
    if topic != _START:
        report.byline = _game(ctx).title
    else:
        report.byline = (
            f"{topic} · {_game(ctx).title}" if isinstance(ctx, CampaignContext) else topic
        )
    report.private = report.replaces = True
    return report


def rule_topics(ctx: Context, game_key: str = "") -> dict[str, Topic]:
    game = _game(ctx, game_key)
    settings = {setting.name: setting.default for setting in game.settings}
    if isinstance(ctx, CampaignContext) and ctx.game.key == game.key:
        settings = ctx.settings
    return {topic.name: topic for topic in (*game.topics(settings), clocks.TOPIC)}


def rule_choices(ctx: Context, game_key: str) -> list[str]:
    return list(map(_wording(ctx), rule_topics(ctx, game_key)))


@handler("rules", "reads")
def show_rules(ctx: Context, game_key: str = "", typed: str = "") -> Report:
    game, topics = _game(ctx, game_key), rule_topics(ctx, game_key)
    texts = {name: [rule.text for rule in each.rules] for name, each in topics.items()}
    topic = topics[_topic(ctx, typed, list(topics), "rules topic", texts)] if typed else None
    choices = [Choice(name, name) for name in topics][:MENU_SIZE]
    report = Report(
        topic.name if topic else "Rules",
        byline=game.title,
        controls=[show_rules.menu("Pick a topic", choices, game.key)],
        private=True,
        replaces=True,
    )
    if topic is None:
        report.facts = [Line(" · ".join(topics))]
        return report
    report.sections = [
        Section(source, lines)
        for source in Source
        if (lines := [Line(rule.text) for rule in topic.rules if rule.source is source])
    ]
    report.footer = "  ".join(topic.commands)
    return report


def _wording(ctx: Context) -> Callable[[str], str]:
    """A topic's value has the game's words too, since a reply never rewords what was typed."""
    return (isinstance(ctx, CampaignContext) and ctx.game.wording(ctx)) or str


def _topic(
    ctx: Context, typed: str, known: list[str], noun: str, texts: Mapping[str, list[str]]
) -> str:
    """Find a topic by its name or a word of it, or else the one that uses the word most."""
    if typed in known:
        return typed
    say = _wording(ctx)
    try:
        hint = f"There are {listed(known)}."
        return names.match(typed, ((say(name), name) for name in known), noun, hint=hint)
    except names.Missing:
        word = key(typed)
        uses = {
            name: sum(key(say(line)).count(word) for line in lines) for name, lines in texts.items()
        }
        found = [name for name in known if word and word in key(f"{name} {say(name)}")]
        found += sorted(filter(uses.get, uses), key=lambda name: -uses[name])
        if not found or not word:
            raise
        return found[0]
