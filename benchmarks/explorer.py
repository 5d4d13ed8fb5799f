"""Tries commands, then each control under their replies, and so on down, and times every step.

/undo takes every step back, so that each is timed more than once on the same rows.
"""

import inspect
import random
import sqlite3
import time
from collections import Counter
from dataclasses import dataclass
from functools import partial

from benchmarks import tables
from benchmarks.measure import counted_statements
from benchmarks.wire import Member
from bot.play.core.cards import KINDS
from bot.play.core.handlers import HANDLERS
from bot.ui.controls import read_custom_id
from bot.ui.messages import PICTURES
from bot.ui.pictures.clocks import clock_face
from bot.ui.pictures.dice import dice_rows

# `heavy.py` times these, which end a campaign or work on a whole file.
TIMED_ELSEWHERE = {
    *("/campaign export", "/campaign import", "campaign.delete", "privacy.erase"),
    "character.portrait",
}
_TYPED = {
    "sheet": ["stress +1", "wounds +1"],
    "expression": ["2d6+1"],
    "mix": ["solid 1"],
    "bonuses": ["force +1"],
    "text": ["Alert"],
    "harm": ["Cut"],
}
_IN_FORMS = {"faction": "Faction 0", "load": "1", "amount": "1"}
_OFTEN_NEEDED = ("action", "target", "skill", "character", "name", "mix")
_TRIES, _DEPTH, _REPEATS = 5, 7, 2
# A step that takes fewer seconds than this is not timed again.
_QUICK = 0.008


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    statements: int


class LoadedDice(random.Random):
    """Shows `faces` in turn while there are any, so that a situation gets the result it needs."""

    faces, drawn = (), 0

    def randint(self, low, high):
        self.drawn += 1
        if not self.faces:
            return super().randint(low, high)
        return min(self.faces[(self.drawn - 1) % len(self.faces)], high)


def every_press():
    """Map each kind of press to the function that answers it, which several cards may share."""
    found = {name: each.function for name, each in HANDLERS.items() if not name.startswith("card")}
    for kind, card in KINDS.items():
        for parent in reversed(card.__mro__):
            for name, method in vars(parent).items():
                if inspect.isfunction(method) and hasattr(method, "card_action"):
                    found[f"{kind} card: {name}"] = method
    # No message offers this, and it only refuses.
    del found["bbow-turn card: cancel"]
    return found


class Explorer:
    def __init__(self, gm, dice, file):
        self.gm, self.dice, self.random = gm, dice, random.Random(1)
        self.db = sqlite3.connect(file)
        self.costs, self.undos, self._explored = {}, [], set()
        self._tried, self._layouts, self._presser = Counter(), set(), gm

    async def try_commands(self, commands):
        """Try each command until it works, with options that autocomplete offers."""
        for command in commands:
            for attempt in range(_TRIES):
                if command.name not in self._explored:
                    options = await self._options(command, attempt)
                    act = partial(self.gm.slash, command.name, **options)
                    if not (await self._step(f"/{command.name}", act, 0)).is_refused:
                        self._explored.add(command.name)

    async def play(self, situation):
        """Play a situation's steps in order, and press everything under the last one's reply."""
        mark, call = self._last_entry(), None
        for step in situation:
            seat, self.dice.faces = self.gm.wire.seat(step.guild, step.user), step.faces
            if step.name.startswith("/"):
                name, act = step.name, partial(seat.slash, step.name[1:], **step.options)
            elif step.name == "form":
                if not call.form:
                    break
                name, typed = self._kind(call.form), partial(self._typed, **step.options)
                act = partial(seat.submit, call, typed)
            elif found := self._find(call, step):
                name, act = step.name, partial(seat.use, *found)
            else:
                # This edition has no such button.
                break
            call = await self._time(name, act)
        else:
            self._tried.clear()
            self._presser = self.gm.wire.seat(situation[-1].guild)
            await self._press_everything(call, 1, is_new=True)
        self.dice.faces, self._presser = (), self.gm
        await self._undo_to(mark)

    def _find(self, call, step):
        if (arguments := step.options.get("arguments")) is not None:
            (pinned,) = self.db.execute("SELECT max(message_id) FROM pins").fetchone()
            message = {"id": pinned} if step.name == "read-all" else {}
            return message, self._button(step.name, arguments)
        wanted = step.options.get("label", "")
        for body, control in call.controls():
            if self._kind(control) == step.name:
                choices = [c for c in control.get("options", [control]) if wanted in c["label"]]
                if choices:
                    return body, control | {"options": choices}
        return None

    def _button(self, name, arguments):
        """Build a handler's button, or the newest card's. "{Vex}" stands for that id."""
        kind, _, action = name.partition(" card: ")
        ids = dict(self.db.execute("SELECT name, id FROM characters WHERE campaign_id = 1"))
        ids |= self.db.execute("SELECT kind, max(id) FROM cards WHERE campaign_id = 1 GROUP BY 1")
        if action:
            opens = every_press()[name].card_action.form
            name, arguments = (
                "card.form" if opens else "card",
                (ids[kind], f"{action}~", *arguments),
            )
        custom_id = ":".join(map(str, ("tw", 1, name, *arguments)))
        return {"type": 2, "custom_id": custom_id.format_map(ids)}

    async def _step(self, name, act, depth):
        mark = self._last_entry()
        call = await self._time(name, act)
        if depth < _DEPTH:
            await self._press_everything(call, depth + 1)
        await self._undo_to(mark)
        return call

    async def _time(self, name, act):
        """Keep a step's best time, since the first also pays for compiling its statements."""
        mark, self.dice.drawn = self._last_entry(), 0
        call, best = await timed(act)
        if call.is_refused or name in self.costs:
            return call
        for _ in range(_REPEATS):
            if best.seconds < _QUICK:
                break
            await self._undo_to(mark)
            self.dice.drawn = 0
            repeated, cost = await timed(act)
            if repeated.is_refused:
                break
            call, best = repeated, min(best, cost, key=lambda each: each.seconds)
        self.costs[name] = best
        return call

    async def _press_everything(self, call, depth, *, is_new=False):
        """Press what is not timed yet, and on a new layout the rest too, for where it leads."""
        if form := call.form:
            if self._is_wanted(name := self._kind(form)):
                await self._step(name, partial(self._presser.submit, call, self._typed), depth)
            return
        controls = [(self._kind(each), body, each) for body, each in call.controls()]
        controls = [each for each in controls if each[0] not in TIMED_ELSEWHERE]
        layout = frozenset(name for name, *_ in controls)
        is_new, pressed = is_new or layout not in self._layouts, set()
        self._layouts.add(layout)
        for name, body, control in controls:
            if not control.get("disabled") and (
                self._is_wanted(name) or (is_new and name not in pressed)
            ):
                pressed.add(name)
                await self._step(name, partial(self._presser.use, body, control), depth)

    def _is_wanted(self, name):
        self._tried[name] += 1
        return name not in self.costs and self._tried[name] <= _TRIES

    def _kind(self, control):
        pressed = read_custom_id(control["custom_id"])
        if pressed.handler not in ("card", "card.form"):
            return pressed.handler
        card_id, action, *_ = pressed.arguments
        found = self.db.execute(
            "SELECT kind FROM cards WHERE campaign_id = ? AND id = ?",
            [pressed.campaign_id, card_id],
        ).fetchone()
        return f"{found[0] if found else 'a'} card: {action.partition('~')[0]}"

    def _typed(self, field, **given):
        if text := (_IN_FORMS | given).get(field["custom_id"]):
            return text
        return field.get("value") or self.random.choice(["1", "Alert"]) * field["required"]

    async def _options(self, command, attempt):
        options = {}
        for each in command.options:
            likely = attempt and (each.name in _OFTEN_NEEDED or self.random.random() < attempt / 10)
            if each.takes not in ("Role", "Upload") and (each.required or likely):
                options[each.name] = await self._value(command, each, options)
        return options

    async def _value(self, command, option, others):
        if option.autocompletes:
            call = await self.gm.slash(command.name, option.name, **others, **{option.name: ""})
            if offered := call.bodies[0].get("choices"):
                return self.random.choice(offered)["value"]
        plain = {"int": 1, "bool": False, "Person": Member(tables.PLAYER)}
        if option.takes in plain:
            return plain[option.takes]
        return self.random.choice(option.choices or _TYPED.get(option.name, ["Lantern"]))

    def _last_entry(self):
        live = "SELECT number FROM entries WHERE campaign_id = 1 AND status = 'live'"
        return self.db.execute(f"{live} ORDER BY number DESC LIMIT 1").fetchone()[0]

    async def _undo_to(self, mark):
        while (last := self._last_entry()) > mark:
            _, cost = await timed(partial(self.gm.slash, "undo", entry=str(last)))
            if self._last_entry() == last:
                return
            self.undos.append(cost)


async def timed(act):
    """Time all that an interaction does, after its reply too, with no large picture cached."""
    for key in [key for key in PICTURES if key[0] not in (dice_rows, clock_face)]:
        del PICTURES[key]
    with counted_statements() as statements:
        start, cpu = time.perf_counter(), time.process_time()
        call = await act()
        seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    return call, Cost(seconds, cpu, len(statements))
