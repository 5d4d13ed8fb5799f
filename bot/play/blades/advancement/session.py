"""The end of a game session: one public card, from which each player opens a private panel."""

from collections.abc import Iterator, Sequence

from bot.play.blades.advancement import awards, votes
from bot.play.blades.advancement import crew as crew_advance
from bot.play.blades.advancement.advances import ready_tracks
from bot.play.blades.advancement.recap import recap
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.sheet.numbers import gauge
from bot.play.blades.table import BladesTable
from bot.play.core.cards import Card, verb
from bot.play.core.facts import Fact, Line, Readings
from bot.play.core.report import Report, Stuck, Style, Tone
from bot.rules.blades.advancement import Track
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
    looking_back = recap(table)
    for taken in table.all(PlaybookAdvance):
        table.delete(taken)
    if crew := table.first(Crew):
        table.rely_on(crew, "advances").advances = 0
    SessionCard().post(table)
    table.entry.headline = "The game session ends"
    return looking_back


class SessionCard(Card):
    """While it is open it reads rows, so that each person's ticks can be undone alone."""

    kind = "session"
    family = "Blades"
    shows_cancel = False

    def view(self, table: BladesTable) -> Report:
        if self.is_done:
            return Report("The game session is over", self.log, tone=Tone.GOOD)
        controls = [awards.ticks.button("My ticks", self.id, style=Style.MAIN)]
        if table.first(Crew):
            controls.append(awards.crew_ticks.button("Crew ticks", self.id))
        if table.edition.has_vote:
            controls.insert(0, votes.ballots.button("Vote", self.id, style=Style.MAIN))
            controls.append(votes.ties.button("Settle votes", self.id))
        controls.append(self.button("Finish", self.finish))
        return Report(
            "End of the game session",
            list(_standing(table)),
            tone=Tone.WAITING,
            controls=controls,
            footer="The GM presses Finish when everyone is done.",
        )

    def waits_on(self, table: BladesTable) -> Sequence[BladesCharacter | None]:
        unmarked = _yet_to_mark(table)
        absent = {voter.id for count in votes.open_counts(table) for voter in count.absent}
        late = [c for c in table.player_characters() if c.id in absent or c in unmarked]
        return [*late, None]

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
        late = [who.name for who in _yet_to_mark(table)]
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
        return Report("Finished", tone=Tone.SPENT, private=True, replaces=True) if aside else None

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


def _yet_to_mark(table: BladesTable) -> list[BladesCharacter]:
    begun = {each.character_id for each in table.all(Award, Award.reason != Reason.VOTE)}
    return [who for who in table.player_characters() if who.id not in begun]


def _standing(table: BladesTable, *, over: bool = False) -> Iterator[Fact]:
    # A finished card is never drawn again, so it says only what stays true.
    can_advance = "earned an advance in" if over else "can /advance"
    everyone, given = table.player_characters(), table.all(Award)
    counts = {count.who.id: count for count in votes.open_counts(table)}
    for who in everyone[:_MOST_LISTED]:
        theirs = [each for each in given if each.character_id == who.id]
        steps = _steps(theirs, None if over else counts.get(who.id))
        yield Line(" · ".join(steps) or ("no ticks" if over else "no ticks yet"), label=who.name)
        if marked := [track for track in Track if any(each.track == track for each in theirs)]:
            yield Readings(tuple(gauge(who, track.field, table.edition) for track in marked))
        if ready := [track.label for track in ready_tracks(table, who)]:
            yield Line(f"{who.name} {can_advance} {listed(ready, 'or')}.", "strong")
    if len(everyone) > _MOST_LISTED:
        yield Line(f"And {len(everyone) - _MOST_LISTED} more.", "aside")
    if crew := table.first(Crew):
        yield xp_gauge(table, crew, table.count(CrewAward))
        if crew_advance.is_ready(table):
            yield Line(f"The crew {'earned an advance' if over else 'can /advance'}.", "strong")


def _steps(theirs: list[Award], count: votes.Count | None) -> list[str]:
    """What one character has had so far. Of an open vote, only how many have voted."""
    steps = []
    if count and count.absent:
        steps.append(f"votes {len(count.ballots)}/{len(count.ballots) + len(count.absent)}")
    elif count:
        steps.append("the GM settles the vote")
    words = {Reason.VOTE: "the others voted", Reason.PICK: "picked"}
    steps += [
        f"{word} {Track(each.track).label}"
        for reason, word in words.items()
        for each in theirs
        if each.reason == reason
    ]
    if items := sum(each.reason == Reason.ITEM for each in theirs):
        steps.append(counted(items, "item tick"))
    return steps
