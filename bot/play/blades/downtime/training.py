"""Training a track."""

from bot.play.blades.advancement.spending import advance_buttons
from bot.play.blades.crew.upgrades import has_training
from bot.play.blades.downtime.request import Ready, Request
from bot.play.blades.sheet.numbers import mark
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Fact
from bot.play.core.report import Report, Tone
from bot.rules.blades import advancement
from bot.rules.blades.advancement import Track
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.downtime import ActivityTaken


def check(table: BladesTable, who: BladesCharacter, request: Request) -> Ready:
    track = request.track
    assert track is not None
    taken = table.all(ActivityTaken, ActivityTaken.character_id == who.id)
    done = [Track(each.track) for each in taken if each.track]
    ticks = advancement.train(track, has_training(table, track), done)

    def train(_taken: ActivityTaken, cost: list[Fact]) -> Report:
        mark(table, who, track.field, ticks)
        facts, controls = [*table.take_facts(), *cost], advance_buttons(table, who)
        return Report(f"{track.label} trained", facts, who.name, Tone.GOOD, controls=controls)

    return train
