"""What the bot asks of Discord, counted under SimCord, whose clock can stand in for an evening."""

import json
import logging
import re
from contextlib import asynccontextmanager

from benchmarks.measure import Measure
from benchmarks.tables import url
from tests.club import open_club
from tests.dice import RandomDice
from tests.replies import raw_text

_SHEETS = {
    "Vex": "prowl 2, finesse 2, survey 1, tinker 1, sway 1",
    "Rook": "skirmish 2, wreck 2, prowl 1, hunt 1, command 1",
    "Moth": "attune 2, study 2, consort 2, sway 1",
    "Ida": "sway 2, consort 2, study 1, survey 1, hunt 1",
}
_CLOCKS = ("Perimeter", "Vault", "Alert")
# Seconds between two things that the table does, and between two taps of one person.
_TALK, _TAP = 20, 0.5
_EDIT = ("PATCH", "/channels/*/messages/*")


class Evening:
    """Four players, whose sheets, crew, party and board are all posted and kept current."""

    def __init__(self, club):
        self.club, self.gm, self.players = club, club.gm, {}

    async def then(self, interaction, pause=_TALK):
        reply = await interaction
        await self.club.env.advance_time(pause)
        return reply

    async def set_up(self):
        club, gm = self.club, self.gm
        await club.start("blades")
        await gm.slash("crew create", name="The Lampwicks")
        for name, sheet in _SHEETS.items():
            self.players[name] = await club.player(name, sheet)
        for clock in _CLOCKS:
            await gm.slash("clock create", name=clock, segments=24)
        for command in ("clock board", "party"):
            await self.then(gm.slash(command))

    async def play(self, rounds):
        then, gm = self.then, self.gm
        score = await then(gm.slash("score start", plan="stealth"))
        for seat in self.players.values():
            await then(seat.click(score, "Normal"), pause=3)
        for number in range(rounds):
            for place, (name, seat) in enumerate(self.players.items()):
                await self._turn(name, seat, _CLOCKS[number % 3], kind=(number + place) % 4)
            clock = await then(gm.slash("clock show", name="Alert"), pause=3)
            for label, pause in (("+1", _TAP), ("+1", _TAP), ("−1", _TALK)):
                await then(gm.click(clock, label), pause)
        await then(gm.fill(await then(gm.click(score, "Payoff")), noise="loud"))
        for seat in self.players.values():
            await then(seat.slash("downtime train", track="playbook"))
            await then(seat.slash("character show"))

    async def _turn(self, name, seat, clock, kind):
        """Of four rolls one is plain, one ticks a clock, one is pushed, and one has a price."""
        then, gm, action = self.then, self.gm, _SHEETS[name].split()[0]
        if kind == 2:
            card = await then(seat.slash("roll prepare", action=action), pause=5)
            await then(seat.click(card, "Push"), pause=3)
            await then(seat.click(card, "Roll"))
            return
        await then(
            seat.slash("roll action", action=action, **{"clock": clock} if kind == 1 else {})
        )
        if kind == 3:
            price = await then(gm.slash("consequence", character=name, kind="position"))
            await then(seat.click(price, "Take it"))


@asynccontextmanager
async def _evening(folder, name):
    logging.getLogger("discord").setLevel(logging.ERROR)
    async with open_club(url(folder, name), RandomDice(7)) as club:
        evening = Evening(club)
        await evening.set_up()
        club.env.http_requests.clear()
        yield evening


def _edited(club):
    """The id of the message in each edit that was tried by way of a channel."""
    edits = (each for each in club.env.http_requests if each.method == "PATCH")
    return [int(each.path.split("/")[-1]) for each in edits if each.path.startswith("/channels")]


def _note_renumbering(club):
    """Collect the edits, other than answers, without which a message would show a wrong number."""
    backend, edit, found = club.env.backend, club.env.backend.edit_message, []

    def noted(channel_id, message_id, *rest, **more):
        before = re.findall(r"\d+", raw_text(backend.get_message(channel_id, message_id)))
        edited, request = edit(channel_id, message_id, *rest, **more), club.env.http_requests[-1]
        if request.path.startswith("/channels") and re.findall(r"\d+", raw_text(edited)) != before:
            found.append(request)
        return edited

    backend.edit_message = noted
    return found


async def measure(folder, shrink):
    async with _evening(folder, "evening") as evening:
        club, backend = evening.club, evening.club.env.backend
        interactions, club.wire.uploaded = len(backend.interactions), 0
        renumbering = _note_renumbering(club)
        await evening.play(rounds=10 if shrink == 1 else 2)
        interactions = len(backend.interactions) - interactions
        requests = list(club.env.http_requests)
        detail = f"{len(requests)} / {interactions}; {len(renumbering)} edits change a number"
        sent = club.wire.uploaded + sum(len(json.dumps(each.json)) for each in requests)

        await club.restart()
        club.env.http_requests.clear()
        await evening.then(evening.gm.slash("note add", title="Dogs", text="Two, asleep."))
        after_restart = len(_edited(club))

        club.env.inject_error(*_EDIT, status=403, code=50001, times=None)
        for number in range(20):
            await evening.then(evening.gm.slash("clock tick", name="Alert", ticks=(-1) ** number))
        refused = len(_edited(club)) - after_restart
    return [
        Measure(
            "An evening: requests for each interaction",
            len(requests) / interactions,
            "×",
            at_most=1.4,
            detail=detail,
        ),
        Measure("That evening's bytes sent", sent / 1e6, " MB", at_most=1),
        Measure("Edits of unchanged messages after a restart", after_restart, "", at_most=0),
        Measure("Refused edits in one channel in an hour", refused, "", at_most=3),
    ]
