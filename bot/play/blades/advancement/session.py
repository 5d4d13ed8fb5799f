"""The end of a game session: one public card, from which each player opens a private panel."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.play.blades.advancement import advances, awards, limit, votes
from bot.play.blades.advancement import crew as crew_advance
from bot.play.blades.context import BladesContext
from bot.play.blades.crew.sheet import xp_gauge
from bot.play.blades.help.next_steps import NEXT_SCORE
from bot.play.blades.sheet.away import NoticesAbsence
from bot.play.blades.sheet.numbers import reading
from bot.play.blades.tables import rolls as tables
from bot.play.core import waits
from bot.play.core.cards import card_action
from bot.play.core.facts import Fact, Line, Readings
from bot.play.core.handlers import handler
from bot.play.core.report import Button, RefusalWithButtons, Report, Style, Tone, dismissal
from bot.play.counters import values as counters
from bot.play.history import recaps, sessions
from bot.rules.blades.packs.content import PLAYBOOK, xp_field
from bot.rules.blades.packs.vocabulary import At
from bot.rules.counters import Resets
from bot.rules.refusal import require
from bot.rules.words import counted, listed
from bot.store.blades.advancement import Award, Ballot, CrewAward, Reason
from bot.store.blades.characters import BladesCharacter
from bot.store.blades.crews import Crew

_MOST_LISTED = 15


def end(ctx: BladesContext) -> Report:
    ctx.require_gm("end the game session")
    if last := SessionCard.latest(ctx):
        if last.is_open:
            raise RefusalWithButtons(
                "The last game session's card is still open; /pending shows it. Finish it first.",
                last.button("Finish", last.finish, True, style=Style.MAIN),
            )
        ctx.rely_on(last.row, "status")
    looking_back = recaps.in_brief(ctx)
    if last and last.owed_ids is None:
        # That card did not start the count again when it closed.
        limit.start_again(ctx)
    counters.reset(ctx, Resets.SESSION)
    owed_ids = (last and last.owed_ids) or frozenset()
    SessionCard(log=ctx.take_facts(), owed_ids=owed_ids).post(ctx)
    tables.offer(ctx, At.SESSION)
    ctx.entry.headline = f"Game session {sessions.end(ctx)} ends"
    return looking_back


@handler("session.end")
def end_pressed(ctx: BladesContext, number: int) -> Report:
    require(
        number == sessions.current(ctx),
        f"Game session {number} has already ended. To end the one under way, use /session end.",
    )
    return end(ctx)


def end_button(ctx: BladesContext, style: Style = Style.PLAIN) -> Button:
    return end_pressed.button("End the session", sessions.current(ctx), style=style)


class SessionCard(limit.OwesAdvances, NoticesAbsence):
    """An open card reads awards from rows, so that each person's ticks can be undone alone."""

    kind = limit.SESSION_CARD
    goes_stale = False
    shows_cancel = False

    # The players of these characters say that they met no xp item.
    unmarked_ids: frozenset[int] = frozenset()

    def view(self, ctx: BladesContext) -> Report:
        advance = [advances.mine.button("Advance", style=Style.ON)] if _can_advance(ctx) else []
        if self.is_done:
            onward = [*advance, NEXT_SCORE]
            return Report("The game session is over", self.log, tone=Tone.GOOD, controls=onward)
        controls = [awards.ticks.button("My ticks", self.id, style=Style.MAIN)]
        if ctx.crew_sheet().exists:
            controls.append(awards.crew_ticks.button("Crew ticks", self.id))
        if ctx.edition.has_vote:
            controls.insert(0, votes.ballots.button("Vote", self.id, style=Style.MAIN))
            controls.append(votes.ties.button("Settle votes", self.id))
        controls += [*advance, self.button("Finish", self.finish)]
        return Report(
            "End of the game session",
            [*_standing(ctx), *self.log],
            tone=Tone.WAITING,
            controls=controls,
            footer="The GM presses Finish when everyone is done.",
        )

    def waits_on(self, ctx: BladesContext) -> Sequence[BladesCharacter | None]:
        unmarked = self._yet_to_mark(ctx)
        absent = {voter.id for count in votes.open_counts(ctx) for voter in count.absent}
        late = [c for c in ctx.present() if c.id in absent or c in unmarked]
        return late or [None]

    def agreed(self, ctx: BladesContext) -> str:
        """Give no terms, since Finish checks the awards itself when it is pressed."""
        return ""

    def _yet_to_mark(self, ctx: BladesContext) -> list[BladesCharacter]:
        done = {each.character_id for each in ctx.all(Award) if each.reason != Reason.VOTE}
        done.update(self.unmarked_ids)
        return [who for who in ctx.present() if who.id not in done]

    @card_action()
    def met_none(self, ctx: BladesContext, character_id: int) -> Report:
        who = ctx.pressed_for(character_id)
        require(who.id not in self.unmarked_ids, f"{who.name} has already said so.")
        self.unmarked_ids |= {who.id}
        return ctx.report("No ticks", byline=who.name, tone=Tone.SPENT, private=True, replaces=True)

    def cancelled(self, ctx: BladesContext) -> None:
        ctx.delete_all([*ctx.all(Ballot), *ctx.all(Award), *ctx.all(CrewAward)])
        everyone = ctx.player_characters()
        owed = {who.id for who in everyone if advances.track_of(ctx, who, PLAYBOOK).is_ready}
        self.owed_ids = frozenset(owed | {ctx.crew().id} if crew_advance.is_ready(ctx) else owed)
        limit.start_again(ctx)

    @card_action()
    def finish(
        self, ctx: BladesContext, aside: bool = False, anyway: bool = False
    ) -> Report | None:
        """Finish the session. With `aside`, the button is under a refusal, which is replaced."""
        ctx.require_gm("finish the game session")
        counts = votes.open_counts(ctx)
        tied = [count.who.name for count in counts if len(count.leaders) > 1]
        late = [who.name for who in self._yet_to_mark(ctx)]
        if (tied or late) and not anyway:
            raise self._unfinished(tied, late)
        for count in counts:
            if len(count.leaders) == 1:
                votes.settle(ctx, count, count.leaders[0])
        ctx.take_facts()
        self.log = list(_standing(ctx, over=True))
        self.cancelled(ctx)
        self.close()
        ctx.entry.headline = "The game session is over"
        return dismissal("Finished") if aside else None

    def _unfinished(self, tied: list[str], late: list[str]) -> RefusalWithButtons:
        said, buttons = [], []
        if tied:
            said.append(
                f"The vote on {listed(tied, most=_MOST_LISTED)} is tied or empty, so you decide "
                "it. A vote that is left open gives no tick."
            )
            buttons.append(votes.ties.button("Settle votes", self.id, style=Style.MAIN))
        if late:
            have = "has" if len(late) == 1 else "have"
            said.append(f"{listed(late, most=_MOST_LISTED)} {have} marked no ticks yet.")
        return RefusalWithButtons(
            " ".join(said), *buttons, self.button("Finish anyway", self.finish, True, True)
        )


def _can_advance(ctx: BladesContext) -> bool:
    everyone = ctx.player_characters()
    return crew_advance.is_ready(ctx) or any(advances.ready_tracks(ctx, c) for c in everyone)


def _standing(ctx: BladesContext, *, over: bool = False) -> Iterator[Fact]:
    # A finished card is never drawn again, so it says only what stays true.
    can_advance = "earned an advance in" if over else "can /advance"
    everyone, given, content = ctx.player_characters(), ctx.all(Award), ctx.content
    counts = {count.who.id: count for count in votes.open_counts(ctx)}
    for who in everyone[:_MOST_LISTED]:
        theirs = [each for each in given if each.character_id == who.id]
        steps = _steps(ctx, theirs, None if over else counts.get(who.id))
        nothing = "away" if who.away else "no ticks" if over else "no ticks yet"
        yield Line(" · ".join(steps) or nothing, label=who.name)
        if marked := [
            track for track in content.tracks if any(each.track == track for each in theirs)
        ]:
            yield Readings(tuple(reading(ctx, who, xp_field(track)) for track in marked))
        if ready := [content.label(track) for track in advances.ready_tracks(ctx, who)]:
            yield Line(f"{who.name} {can_advance} {listed(ready, 'or')}.", "strong")
    if len(everyone) > _MOST_LISTED:
        yield Line(f"And {len(everyone) - _MOST_LISTED} more.", "aside")
    if crew := ctx.first(Crew):
        # An advance may have emptied the track since, so these are not shown as its change.
        marked_now = ctx.count(CrewAward)
        yield replace(xp_gauge(ctx, crew), why=f"{marked_now} marked" if marked_now else "")
        if crew_advance.is_ready(ctx):
            yield Line(f"The crew {'earned an advance' if over else 'can /advance'}.", "strong")


def _steps(ctx: BladesContext, theirs: list[Award], count: votes.Count | None) -> list[str]:
    """List one character's awards so far. An open vote shows only who has yet to vote."""
    steps = []
    if count and count.absent:
        steps.append(f"no vote yet from {waits.named(count.absent)}")
    elif count:
        steps.append("the GM settles the vote")
    words = {Reason.VOTE: "the others voted", Reason.PICK: "picked"}
    steps += [
        f"{word} {ctx.content.label(each.track)}"
        for reason, word in words.items()
        for each in theirs
        if each.reason == reason
    ]
    if items := sum(each.reason == Reason.ITEM for each in theirs):
        steps.append(counted(items, "item tick"))
    return steps
