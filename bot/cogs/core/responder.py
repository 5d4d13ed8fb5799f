"""Runs each request, defers if it is late, sends its result, and turns errors into replies."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, cast

import discord

from bot.cogs.core.callers import caller_of
from bot.play.campaigns import reach
from bot.play.core import card_messages, cards, panels
from bot.play.core.dispatch import Outcome, Request, perform
from bot.play.core.follow import Reply
from bot.play.core.lookup import Repeated
from bot.play.core.report import Panel, Report, Result
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal
from bot.store.database import Database
from bot.store.faults import CommitUnknown, fault_of
from bot.ui import messages, text
from bot.ui.access import is_member
from bot.ui.answers import Answer
from bot.ui.delivery import Delivery
from bot.ui.mentions import Mentions
from bot.ui.presenters import Shown, shown
from bot.ui.updater import MessageUpdater

log = logging.getLogger(__name__)

# Discord waits three seconds for a first answer.
DEFER_AFTER = 1.5
# After this many seconds the person is told that the work is under way.
REASSURE_AFTER = 2
# One member may have this many commands under way in one server.
MOST_UNDER_WAY = 20
# The queue may hold this many seconds of work. An interaction can be answered for 900.
LONGEST_QUEUE = 600
# Stopping waits this many seconds for the answers under way.
FINISH_WITHIN = 20

_UNKNOWN = "I can't tell whether it was applied, so look at /log before you repeat it."


class Busy(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(f"{why} Nothing was changed.")


@dataclass(frozen=True)
class Source:
    """What the message that was pressed shows."""

    campaign_id: int
    card_id: int | None
    panel: Panel | None

    def draw(self, ctx: Any) -> Report:
        if self.panel:
            return panels.draw(ctx, self.panel)
        return card_messages.draw(ctx, cards.Card.get(ctx, self.card_id))


class Responder:
    def __init__(self, client: discord.Client, database: Database, rng: Rng) -> None:
        self.database = database
        self.mentions = Mentions()
        self.updater = MessageUpdater(client, database)
        self._rng = rng
        self._answering: set[asyncio.Task[object]] = set()
        # This counts the commands under way, by server and member.
        self._under_way: Counter[tuple[int | None, int]] = Counter()
        # The GMs of these campaigns have been told that the bot's user is missing.
        self._invited: set[int] = set()

    async def perform(self, interaction: discord.Interaction, request: Request) -> Outcome:
        """Run a request for whoever sent the interaction, and send nothing."""
        return await perform(self.database, self._rng, caller_of(interaction), request)

    def answer_to(self, interaction: discord.Interaction) -> Answer:
        if "answer" not in interaction.extras:
            editor = self.updater.editor
            editor.access.observe(interaction)
            interaction.extras["answer"] = Answer(interaction, editor.access)
        answer: Answer = interaction.extras["answer"]
        return answer

    async def look_up(self, interaction: discord.Interaction, request: Request) -> Result | None:
        """Run a read that resolves an option. Return None if the command will fail anyway."""
        # Whether the answer is a secret is not known yet.
        self.answer_to(interaction).defer_after(DEFER_AFTER, private=True)
        with self._admitted(interaction):
            try:
                return (await self.perform(interaction, request)).replies[0].result
            except Refusal:
                return None
            except Exception as error:
                interaction.extras.setdefault("refused", error)
                return None

    async def respond(
        self,
        interaction: discord.Interaction,
        read: Callable[[], Awaitable[Request]],
        *,
        defers: bool = True,
        discreet: bool = False,
        source: Source | None = None,
    ) -> None:
        """Run the request that `read` builds, and reply. A `discreet` one is deferred privately."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        self.mentions.meet(interaction)
        answer, outcome = self.answer_to(interaction), None
        if defers:
            answer.defer_after(DEFER_AFTER, private=discreet)
            answer.reassure_after(REASSURE_AFTER)
        try:
            if refused_option := interaction.extras.get("refused"):
                raise refused_option
            with self._admitted(interaction):
                request = await read()
                number = self.updater.number()
                outcome = await self.perform(interaction, request)
            if outcome.changed:
                number = self.updater.number(changed_campaign=outcome.campaign_id)
            if source and source.panel and not outcome.form:
                await self._redraw_panel(interaction, source, outcome)
            card_id = source.card_id if source else None
            await Delivery(answer, outcome, self.database, self.updater, number, card_id).run()
            await self._invite(answer, outcome)
        except Repeated as repeated:
            await answer.repeated(messages.refusal(repeated))
        except Busy as busy:
            await answer.send(messages.refusal(busy))
        except Refusal as refused:
            await self._refuse(answer, refused, source)
        except Exception as error:
            await _apologise(answer, outcome, error)
            return
        finally:
            await answer.finish()
            del interaction.extras["answer"]
            if not (outcome and outcome.written):
                self.updater.editor.resume(interaction.channel_id or 0)
        if answer.failed:
            words = text.markdown(f"Discord would not take my reply. {_truth(outcome)}")
            await answer.last_word(words, or_directly=_applied(outcome))

    @contextmanager
    def _admitted(self, interaction: discord.Interaction) -> Iterator[None]:
        member = (interaction.guild_id, interaction.user.id)
        if self._under_way[member] >= MOST_UNDER_WAY:
            raise Busy(f"You have {MOST_UNDER_WAY} commands under way. Wait for their answers.")
        if self.database.backlog() > LONGEST_QUEUE:
            raise Busy("I have more to do than I could answer in time. Try in a few minutes.")
        self._under_way[member] += 1
        try:
            yield
        finally:
            self._under_way[member] -= 1
            if not self._under_way[member]:
                del self._under_way[member]

    async def _invite(self, answer: Answer, outcome: Outcome) -> None:
        if outcome.form or not outcome.is_gm or outcome.campaign_id in self._invited:
            return
        if is_member(answer.interaction) or not (caller := caller_of(answer.interaction)).invite:
            return
        self._invited.add(outcome.campaign_id)
        if report := await reach.invitation(self.database, caller, outcome.campaign_id):
            await answer.send(*await messages.render(outcome.campaign_id, Shown(report)))

    async def _refuse(self, answer: Answer, refused: Refusal, source: Source | None) -> None:
        number = self.updater.number()
        outcome, now = await self._draw(answer.interaction, source)
        if source and source.panel and now and not panels.has_changed(source.panel, now):
            now = None
        delivery = Delivery(answer, outcome, self.database, self.updater, number)
        await delivery.refuse(messages.refusal(refused), await shown(now) if now else None)

    async def _redraw_panel(
        self, interaction: discord.Interaction, source: Source, outcome: Outcome
    ) -> None:
        """Make the outcome bring the pressed panel up to date."""
        _, now = await self._draw(interaction, source)
        if not (now and source.panel):
            return
        first = outcome.replies[0].result if outcome.replies else None
        if isinstance(first, Report) and panels.is_replaced_by(first):
            outcome.replies[0] = replace(outcome.replies[0], result=panels.carried_over(first, now))
        elif panels.has_changed(source.panel, now):
            outcome.replies.insert(0, Reply(now))

    async def _draw(
        self, interaction: discord.Interaction, source: Source | None
    ) -> tuple[Outcome, Report | None]:
        """Draw the pressed card or panel as it is now."""
        if source and (source.card_id or source.panel):
            request = Request(
                "redraw", source.draw, writes=False, campaign_id=source.campaign_id, suggests=True
            )
            try:
                outcome = await self.perform(interaction, request)
                return outcome, cast(Report, outcome.replies[0].result)
            except Refusal:
                pass  # The card is gone, or is not this person's to see.
            except Exception:
                log.exception("Could not draw %s again", source)
        return Outcome(), None

    async def close(self) -> None:
        """Let answers under way finish, so that nobody's applied command goes unanswered."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                while others := self._answering - {asyncio.current_task()}:
                    await asyncio.wait(others)
        await self.updater.close()


async def _apologise(answer: Answer, outcome: Outcome | None, error: Exception) -> None:
    incident = secrets.token_hex(4)
    log.error("Error %s in interaction %d", incident, answer.interaction.id, exc_info=error)
    unknown = isinstance(error, CommitUnknown)
    fault = fault_of(error.__cause__ or error if unknown else error)
    cause = f": my database {fault}" if fault else ""
    truth = _UNKNOWN if unknown else _truth(outcome)
    await answer.last_word(
        f"Sorry, something went wrong on my side{cause} (error `{incident}`). "
        + text.markdown(truth),
        # Discord's own "did not respond" is true enough of a command that changed nothing.
        or_directly=unknown or _applied(outcome),
    )


def _applied(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.changed


def _truth(outcome: Outcome | None) -> str:
    if _applied(outcome):
        return "It was applied, so don't repeat it: /log and /pending show it."
    return "Nothing was changed."
