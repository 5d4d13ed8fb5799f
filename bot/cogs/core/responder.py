"""The one wrapper: runs an act, defers if late, sends the result, turns errors into replies."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.play.core import cards
from bot.play.core.acts import Act, Outcome, perform
from bot.play.core.caller import Caller
from bot.play.core.report import Result
from bot.play.core.seats import Repeated
from bot.play.core.table import Table
from bot.rules.dice import Rng
from bot.rules.refusal import Refusal
from bot.store.database import Database
from bot.store.faults import CommitUnknown, fault_of
from bot.ui import messages
from bot.ui.answers import Answer
from bot.ui.delivery import Delivery
from bot.ui.follower import Follower
from bot.ui.people import People
from bot.ui.presenters import Shown, shown

log = logging.getLogger(__name__)

# Discord waits three seconds for a first answer.
DEFER_AFTER = 1.5
# Seconds that stopping waits for answers under way.
FINISH_WITHIN = 20

_UNKNOWN = "I can't tell whether it was applied, so look at /log before you repeat it."


def caller_of(interaction: discord.Interaction) -> Caller:
    user, channel = interaction.user, interaction.channel
    at = interaction.created_at
    # Installed by a user alone, the bot can roll dice in a server but keeps nothing there.
    user_install = interaction.is_user_integration() and not interaction.is_guild_integration()
    if interaction.guild_id is None or user_install or channel is None:
        return Caller(user.id, interaction.id, at)
    thread = channel if isinstance(channel, discord.Thread) else None
    permissions = interaction.permissions
    return Caller(
        user.id,
        interaction.id,
        at,
        guild_id=interaction.guild_id,
        channel_id=thread.parent_id if thread else channel.id,
        category_id=getattr(thread.parent if thread else channel, "category_id", None),
        role_ids=frozenset(role.id for role in getattr(user, "roles", ())),
        manages_channels=permissions.manage_channels or permissions.administrator,
        manages_server=permissions.manage_guild or permissions.administrator,
        upload_limit=interaction.filesize_limit,
    )


class Responder:
    def __init__(self, client: discord.Client, database: Database, rng: Rng) -> None:
        self.database = database
        self._follower = Follower(client, database)
        self._rng = rng
        self._people = People()
        self._answering: set[asyncio.Task[object]] = set()

    async def perform(self, interaction: discord.Interaction, act: Act) -> Outcome:
        """Run an act for whoever sent the interaction, and send nothing."""
        return await perform(self.database, self._rng, caller_of(interaction), act)

    async def respond(
        self,
        interaction: discord.Interaction,
        read: Callable[[], Awaitable[Act]],
        *,
        defers: bool = True,
        discreet: bool = False,
        card: tuple[int, int] | None = None,
    ) -> None:
        """`read` turns the options into an act. A `discreet` answer is deferred privately.

        `card` is the campaign and the card whose button was pressed.
        """
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        self._people.meet(interaction)
        answer, outcome = Answer(interaction), None
        if defers:
            answer.defer_after(DEFER_AFTER, private=discreet)
        try:
            if refused_option := interaction.extras.get("refused"):
                raise refused_option
            act = await read()
            number = self._follower.number()
            outcome = await self.perform(interaction, act)
            if outcome.changed:
                number = self._follower.number(changed_campaign=outcome.campaign_id)
            card_id = card[1] if card else None
            await Delivery(answer, outcome, self.database, self._follower, number, card_id).run()
        except Repeated as repeated:
            await answer.repeated(messages.refusal(repeated))
        except Refusal as refused:
            await self._refuse(answer, refused, card)
        except Exception as error:
            await _apologise(answer, outcome, error)
            return
        finally:
            await answer.settle()
        if answer.failed:
            words = f"Discord would not take my reply. {_truth(outcome)}"
            await answer.last_word(words, or_directly=_applied(outcome))

    async def _refuse(self, answer: Answer, refused: Refusal, card: tuple[int, int] | None) -> None:
        outcome, number = Outcome(), self._follower.number()
        now: Shown | None = None
        if card:
            campaign_id, card_id = card

            def draw(table: Table[Any]) -> Result:
                return cards.draw(table, cards.Card.get(table, card_id))

            act = Act("card.redraw", draw, writes=False, campaign_id=campaign_id, suggests=True)
            try:
                outcome = await self.perform(answer.interaction, act)
                now = await shown(outcome.replies[0].result)
            except Refusal:
                pass  # The card is gone, or is not this person's to see.
            except Exception:
                log.exception("Could not redraw card %d after a refusal", card_id)
        delivery = Delivery(answer, outcome, self.database, self._follower, number)
        await delivery.refuse(messages.refusal(refused), now)

    async def close(self) -> None:
        """Let answers under way finish, so that nobody's applied command goes unanswered."""
        with suppress(TimeoutError):
            async with asyncio.timeout(FINISH_WITHIN):
                while others := self._answering - {asyncio.current_task()}:
                    await asyncio.wait(others)
        await self._follower.close()


async def _apologise(answer: Answer, outcome: Outcome | None, error: Exception) -> None:
    incident = secrets.token_hex(4)
    log.error("Error %s in interaction %d", incident, answer.interaction.id, exc_info=error)
    unknown = isinstance(error, CommitUnknown)
    fault = fault_of(error.__cause__ or error if unknown else error)
    cause = f": my database {fault}" if fault else ""
    truth = _UNKNOWN if unknown else _truth(outcome)
    await answer.last_word(
        f"Sorry, something went wrong on my side{cause} (error `{incident}`). {truth}",
        # Discord's own "did not respond" is true enough of a command that changed nothing.
        or_directly=unknown or _applied(outcome),
    )


def _applied(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.changed


def _truth(outcome: Outcome | None) -> str:
    if _applied(outcome):
        return "It was applied, so don't repeat it: /log and /pending show it."
    return "Nothing was changed."
