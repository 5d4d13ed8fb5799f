"""The end of a game session: one public card, from which each player opens a private panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.advancement import advances, awards, votes
from bot.play.blades.advancement import crew as crew_advance
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.next_steps import NEXT_SCORE
from bot.play.blades.sheet import counters
from bot.play.blades.sheet.numbers import reading
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, Readings
from bot.play.core.presses import press
from bot.play.core.report import Button, Report, Stuck, Style, Tone, dismissal
from bot.play.history import recaps, sessions
from bot.rules.blades.packs.content import xp_field
from bot.rules.blades.packs.vocabulary import Resets
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.advancement import Award, Ballot, CrewAward, PlaybookAdvance, Reason
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew

_MOST_LISTED = 15


def end(table: BladesTable) -> Report:
    table.require_gm("end the game session")
    if last := SessionCard.latest(table):
        if last.is_open:
            raise Stuck(
                "The last game session's card is still open; /pending shows it. Finish it first.",
                last.button("Finish", last.finish, True, style=Style.MAIN),
            )
        table.rely_on(last.row, "status")
    looking_back = recaps.in_brief(table)
    for taken in table.all(PlaybookAdvance):
        table.delete(taken)
    if crew := table.first(Crew):
        table.rely_on(crew, "advances").advances = 0
    counters.reset(table, Resets.SESSION)
    SessionCard(log=table.take_facts()).post(table)
    table.entry.headline = f"Game session {sessions.end(table)} ends"
    return looking_back


@press("session.end")
def end_pressed(table: BladesTable, number: int) -> Report:
    require(
        number == sessions.current(table),
        f"Game session {number} has already ended. To end the one under way, use /session end.",
    )
    return end(table)


def end_button(table: BladesTable, style: Style = Style.PLAIN) -> Button:
    return end_pressed.button("End the session", sessions.current(table), style=style)


class SessionCard(Card):
    """While it is open it reads rows, so that each person's ticks can be undone alone."""

    kind = "session"
    family = "Blades"
    shows_cancel = False

    # Those who say that they met no xp item.
    unmarked_ids: frozenset[int] = frozenset()

    def view(self, table: BladesTable) -> Report:
        advance = [advances.mine.button("Advance", style=Style.ON)] if _can_advance(table) else []
        if self.is_done:
            onward = [*advance, NEXT_SCORE]
            return Report("The game session is over", self.log, tone=Tone.GOOD, controls=onward)
        controls = [awards.ticks.button("My ticks", self.id, style=Style.MAIN)]
        if table.first(Crew):
            controls.append(awards.crew_ticks.button("Crew ticks", self.id))
        if table.edition.has_vote:
            controls.insert(0, votes.ballots.button("Vote", self.id, style=Style.MAIN))
            controls.append(votes.ties.button("Settle votes", self.id))
        controls += [*advance, self.button("Finish", self.finish)]
        return Report(
            "End of the game session",
            [*_standing(table), *self.log],
            tone=Tone.WAITING,
            controls=controls,
            footer="The GM presses Finish when everyone is done.",
        )

    def waits_on(self, table: BladesTable) -> Sequence[BladesCharacter | None]:
        unmarked = self._yet_to_mark(table)
        absent = {voter.id for count in votes.open_counts(table) for voter in count.absent}
        late = [c for c in table.player_characters() if c.id in absent or c in unmarked]
        return late or [None]

    def agreed(self, table: BladesTable) -> str:
        """Finish looks at how things stand when it is pressed, and asks if anyone is late."""
        return ""

    def _yet_to_mark(self, table: BladesTable) -> list[BladesCharacter]:
        done = {each.character_id for each in table.all(Award, Award.reason != Reason.VOTE)}
        done.update(self.unmarked_ids)
        return [who for who in table.player_characters() if who.id not in done and not who.away]

    @verb()
    def met_none(self, table: BladesTable, character_id: int) -> Report:
        who = table.pressed_for(character_id)
        require(who.id not in self.unmarked_ids, f"{who.name} has already said so.")
        self.unmarked_ids |= {who.id}
        return table.report(
            "No ticks", byline=who.name, tone=Tone.SPENT, private=True, replaces=True
        )

    def cancelled(self, table: BladesTable) -> None:
        for row in (*table.all(Ballot), *table.all(Award), *table.all(CrewAward)):
            table.delete(row)

    @verb()
    def finish(
        self, table: BladesTable, aside: bool = False, anyway: bool = False
    ) -> Report | None:
        """`aside` says that it was pressed under a refusal, which must then go."""
        table.require_gm("finish the game session")
        counts = votes.open_counts(table)
        tied = [count.who.name for count in counts if len(count.leaders) > 1]
        late = [who.name for who in self._yet_to_mark(table)]
        if (tied or late) and not anyway:
            raise self._unfinished(tied, late)
        for count in counts:
            if len(count.leaders) == 1:
                votes.settle(table, count, count.leaders[0])
        table.take_facts()
        self.log = list(_standing(table, over=True))
        self.cancelled(table)
        self.close()
        table.entry.headline = "The game session is over"
        return dismissal("Finished") if aside else None

    def _unfinished(self, tied: list[str], late: list[str]) -> Stuck:
        said, buttons = [], []
        if tied:
            said.append(
                f"The vote on {listed(tied[:_MOST_LISTED])} is tied or empty, so you decide it."
            )
            buttons.append(votes.ties.button("Settle votes", self.id, style=Style.MAIN))
        if late:
            have = "has" if len(late) == 1 else "have"
            said.append(f"{listed(late[:_MOST_LISTED])} {have} marked no ticks yet.")
        return Stuck(
            " ".join(said), *buttons, self.button("Finish anyway", self.finish, True, True)
        )


def _can_advance(table: BladesTable) -> bool:
    everyone = table.player_characters()
    return crew_advance.is_ready(table) or any(advances.ready_tracks(table, c) for c in everyone)


def _standing(table: BladesTable, *, over: bool = False) -> Iterator[Fact]:
    # A finished card is never drawn again, so it says only what stays true.
    can_advance = "earned an advance in" if over else "can /advance"
    everyone, given, content = table.player_characters(), table.all(Award), table.content
    counts = {count.who.id: count for count in votes.open_counts(table)}
    for who in everyone[:_MOST_LISTED]:
        theirs = [each for each in given if each.character_id == who.id]
        steps = _steps(table, theirs, None if over else counts.get(who.id))
        yield Line(" · ".join(steps) or ("no ticks" if over else "no ticks yet"), label=who.name)
        if marked := [
            track for track in content.tracks if any(each.track == track for each in theirs)
        ]:
            yield Readings(tuple(reading(table, who, xp_field(track)) for track in marked))
        if ready := [content.label(track) for track in advances.ready_tracks(table, who)]:
            yield Line(f"{who.name} {can_advance} {listed(ready, 'or')}.", "strong")
    if len(everyone) > _MOST_LISTED:
        yield Line(f"And {len(everyone) - _MOST_LISTED} more.", "aside")
    if crew := table.first(Crew):
        # An advance may have emptied the track since, so these are not shown as its change.
        marked_now = table.count(CrewAward)
        yield replace(xp_gauge(table, crew), why=f"{marked_now} marked" if marked_now else "")
        if crew_advance.is_ready(table):
            yield Line(f"The crew {'earned an advance' if over else 'can /advance'}.", "strong")


def _steps(table: BladesTable, theirs: list[Award], count: votes.Count | None) -> list[str]:
    """What one character has had so far. Of an open vote, only how many have voted."""
    steps = []
    if count and count.absent:
        steps.append(f"votes {len(count.ballots)}/{len(count.ballots) + len(count.absent)}")
    elif count:
        steps.append("the GM settles the vote")
    words = {Reason.VOTE: "the others voted", Reason.PICK: "picked"}
    steps += [
        f"{word} {table.content.label(each.track)}"
        for reason, word in words.items()
        for each in theirs
        if each.reason == reason
    ]
    if items := sum(each.reason == Reason.ITEM for each in theirs):
        steps.append(counted(items, "item tick"))
    return steps
