"""Times every command and every kind of press, in a new campaign and in a very large one."""

import statistics
from contextlib import closing

from benchmarks import situations, tables
from benchmarks.explorer import TIMED_ELSEWHERE, Cost, Explorer, LoadedDice, every_press, timed
from benchmarks.measure import Measure
from benchmarks.wire import Wire
from bot.play.core.game import GAMES
from tests.tree import COMMANDS

# Chance options would change who plays where, so only a situation tries these.
_NOT_BY_CHANCE = {"campaign create", "campaign channel", "campaign kick", "undo"}
# Each of these works on every faction, every NPC or the whole history.
_BULK = (
    *("/campaign stats", "/privacy show", "/find", "find.page", "/faction turn", "faction.turn"),
    *("bbow.fight.start-all", "bbow.fight.npcs.leave", "/campaign new-day"),
)


async def costs_of(folder, game, size, only=""):
    """Return each cost by name, and a tick's. `only` picks commands by how their names begin."""
    name, context = f"costs-{game}-{size}", GAMES[game].context_class
    commands = [
        command
        for command in COMMANDS.values()
        if command.name not in _NOT_BY_CHANCE
        and f"/{command.name}" not in TIMED_ELSEWHERE
        and command.name.startswith(only)
        and issubclass(context, command.needs)
    ]
    async with Wire(tables.url(folder, name), dice := LoadedDice(7)) as wire:
        # Redrawing other messages is measured with the commands a second.
        wire.bot.responder.updater.burst_seconds = 3_600
        gm, ticks = wire.seat(), []
        await tables.set_a_full_table(gm, game, size)
        plays, explorer = tables.Plays(gm), Explorer(gm, dice, folder / f"{name}.db")

        async def play(scripts):
            for situation in scripts:
                if situation[0].name.removeprefix("/").startswith(only):
                    await explorer.play(situation)
                    ticks.append((await timed(plays.tick))[1])

        with closing(explorer.db):
            await play(situations.of(game))
            for stage in tables.STAGES[context.family]:
                for command, options in stage:
                    await gm.slash(command, **options)
                await explorer.try_commands(commands)
                ticks += [(await timed(plays.tick))[1] for _ in range(20)]
            await play(situations.elsewhere(game))
    # An undo's cost depends on its step, and each is timed only once.
    undos = sorted(explorer.undos, key=lambda cost: cost.seconds)
    explorer.costs["/undo"] = undos[len(undos) * 9 // 10]
    seconds = statistics.median(tick.seconds for tick in ticks)
    cpu_seconds = statistics.median(tick.cpu_seconds for tick in ticks)
    return explorer.costs, Cost(seconds, cpu_seconds, ticks[-1].statements)


def not_among(names):
    """List what was never timed. An action that several cards inherit counts as one."""
    presses = every_press()
    reached = {presses[name] for name in {*names, *TIMED_ELSEWHERE} if name in presses}
    commands = {f"/{name}" for name in COMMANDS} - {*names, *TIMED_ELSEWHERE}
    return sorted([*commands, *(name for name in presses if presses[name] not in reached)])


async def measure(folder, shrink, listing=None):
    found, listed, seen = [], [], set()
    for size in ("new", "huge") if shrink == 1 else ("new",):
        rows = []
        for game in GAMES:
            costs, tick = await costs_of(folder, game, size, "" if shrink == 1 else "clock")
            rows += [
                (cost.seconds / tick.seconds, name, game, cost) for name, cost in costs.items()
            ]
        rows.sort(key=lambda row: -row[0])
        ratio, name, game, _ = next(row for row in rows if not row[1].startswith(_BULK))
        over = sum(row[0] > 5 and not row[1].startswith(_BULK) for row in rows)
        found.append(
            Measure(
                f"The slowest command or press in a {size} campaign, against a tick",
                ratio,
                "×",
                at_most=5,
                detail=f"`{name}` in {game}; {over} of {len(rows)} are over",
            )
        )
        here = {name for _, name, *_ in rows}
        listed.append(_table(size, rows, not_among(here)))
        seen |= here
    if shrink == 1:
        title = "Commands and kinds of press that were never timed"
        found.append(Measure(title, len(not_among(seen)), "", at_most=0))
    if listing:
        listing.write_text("\n".join(listed), encoding="utf-8")
    return found


def _table(size, rows, missed):
    lines = [f"## A {size} campaign\n", "| Step | Game | Ticks | ms | CPU ms | Statements |"]
    lines.append("|---" * 6 + "|")
    for ratio, name, game, cost in rows:
        times = f"{cost.seconds * 1000:.1f} | {cost.cpu_seconds * 1000:.1f}"
        lines.append(f"| `{name}` | {game} | {ratio:.1f} | {times} | {cost.statements} |")
    return "\n".join([*lines, "", f"Not timed: {', '.join(missed) or 'none'}.", ""])
