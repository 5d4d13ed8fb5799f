"""The secret vote. A ballot is shown only to whoever cast it, and is never told as a fact."""

from dataclasses import dataclass

from bot.play.blades.advancement.awards import award, awards, require_open
from bot.play.blades.table import BladesTable
from bot.play.core.facts import Line
from bot.play.core.pages import page_of
from bot.play.core.presses import press
from bot.play.core.report import MENU_SIZE, Choice, Control, Report, Result
from bot.rules.blades.advancement import VOTE_TICKS, vote_leaders
from bot.rules.refusal import require
from bot.rules.words import listed
from bot.store.blades.advancement import Award, Ballot, Reason
from bot.store.blades.characters import BladesCharacter

# A message holds five rows: these menus, the GM's own, and the page buttons.
_PAGE = 3


@dataclass(frozen=True)
class Count:
    """The vote on one character, while it is open."""

    who: BladesCharacter
    ballots: list[Ballot]
    # Those who have yet to vote.
    absent: list[BladesCharacter]
    # The attributes with the most votes.
    leaders: tuple[str, ...]


def voters(table: BladesTable) -> list[BladesCharacter]:
    """One character for each player."""
    oldest = {who.owner_id: who for who in reversed(table.player_characters()) if who.owner_id}
    return sorted(oldest.values(), key=lambda who: who.id)


def open_counts(table: BladesTable) -> list[Count]:
    if not table.edition.has_vote:
        return []
    settled = {each.character_id for each in table.all(Award, Award.reason == Reason.VOTE)}
    ballots, everyone, counts = table.all(Ballot), voters(table), []
    for who in table.player_characters():
        if who.id not in settled:
            cast = [ballot for ballot in ballots if ballot.character_id == who.id]
            done = {ballot.voter_id for ballot in cast}
            absent = [v for v in everyone if v.owner_id != who.owner_id and v.id not in done]
            leaders = vote_leaders((b.attribute for b in cast), list(table.content.attributes))
            counts.append(Count(who, cast, absent, leaders))
    return counts


def settle(table: BladesTable, count: Count, attribute: str) -> None:
    """Give a vote's ticks to this attribute, and keep undo from changing its ballots."""
    for ballot in count.ballots:
        table.rely_on(ballot, "attribute")
    award(table, count.who, Reason.VOTE, attribute, VOTE_TICKS)


@press("session.ballots", "reads")
def ballots(table: BladesTable, card_id: int, page: int = 1, voter_id: int = 0) -> Report:
    require_open(table, card_id)
    everyone = voters(table)
    voter = _voter(table, voter_id) if voter_id else next(filter(table.owns, everyone), None)
    table.require_player("vote")
    controls: list[Control] = []
    if table.is_gm and everyone:
        choices = [Choice(f"Vote for {v.name}'s player", v.id) for v in everyone[:MENU_SIZE]]
        controls.append(ballots.menu("GM: fill in for someone absent", choices, card_id, 1))
    if voter is None:
        return Report("The vote", controls=controls, private=True, replaces=True)
    theirs = [count for count in open_counts(table) if count.who.owner_id != voter.owner_id]
    shown = page_of(theirs, page, _PAGE, turn_page, card_id, voter.id)
    menus = [_ballot(table, card_id, page, voter, count) for count in shown.items]
    asked = "Which attribute did each embody best?" if menus else "There is no one left to vote on."
    return Report(
        "The vote",
        [*table.take_facts(), Line(asked)],
        voter.name,
        controls=[*menus, *controls, *shown.buttons],
        footer=shown.footer or "Nobody else sees your votes.",
        private=True,
        replaces=True,
    )


@press("session.ballots-page", "reads")
def turn_page(table: BladesTable, card_id: int, voter_id: int, page: int) -> Result | None:
    return ballots.function(table, card_id, page, voter_id)


def _voter(table: BladesTable, voter_id: int) -> BladesCharacter:
    voter = table.pressed_for(voter_id)
    require(voter in voters(table), "The players have changed. Press Vote on the card again.")
    return voter


def _ballot(
    table: BladesTable, card_id: int, page: int, voter: BladesCharacter, count: Count
) -> Control:
    # Even the GM, filling in, is not shown what a player chose.
    mine = [b.attribute for b in count.ballots if b.voter_id == voter.id and table.owns(voter)]
    choices = [
        Choice(f"{count.who.name}: {table.content.label(each)}", each, chosen=each in mine)
        for each in table.content.attributes
    ]
    voted = "" if voter in count.absent else " (voted)"
    return vote.menu(f"{count.who.name}{voted}", choices, card_id, page, voter.id, count.who.id)


@press("session.vote")
def vote(
    table: BladesTable,
    card_id: int,
    page: int,
    voter_id: int,
    character_id: int,
    attribute: str,
) -> Result | None:
    require_open(table, card_id).redraw(table)
    voter, count = _voter(table, voter_id), _count(table, character_id)
    require(count.who.owner_id != voter.owner_id, "The other players vote on your own character.")
    attribute = table.content.attribute(attribute)
    ballot = next((each for each in count.ballots if each.voter_id == voter.id), None)
    if ballot:
        ballot.attribute = attribute
    else:
        table.add(Ballot(character_id=character_id, voter_id=voter.id, attribute=attribute))
    count = _count(table, character_id)
    if not count.absent and len(count.leaders) == 1:
        settle(table, count, count.leaders[0])
    table.entry.headline = f"{voter.name} voted on {count.who.name}"
    return ballots.function(table, card_id, page, voter_id)


def _count(table: BladesTable, character_id: int) -> Count:
    who = table.get(BladesCharacter, character_id)
    require(not awards(table, who, Reason.VOTE), f"The vote on {who.name} is already settled.")
    counts = [count for count in open_counts(table) if count.who is who]
    require(counts, f"There is no vote on {who.name}.")
    return counts[0]


@press("session.ties", "reads")
def ties(table: BladesTable, card_id: int, page: int = 1) -> Report:
    require_open(table, card_id)
    table.require_gm("settle a vote")
    shown = page_of(open_counts(table), page, _PAGE + 1, ties, card_id)
    controls: list[Control] = []
    for count in shown.items:
        name, absent = count.who.name, listed(voter.name for voter in count.absent)
        choices = [Choice(f"{name}: {table.content.label(each)}", each) for each in count.leaders]
        prompt = f"{name}: no vote from {absent}" if absent else f"{name}: pick one"
        controls.append(decide.menu(prompt, choices, card_id, count.who.id))
    said = "Each menu holds the attributes in the lead." if controls else "Every vote is settled."
    return Report(
        "Settle the votes",
        [*table.take_facts(), Line(said)],
        controls=[*controls, *shown.buttons],
        footer=shown.footer,
        private=True,
        replaces=True,
    )


@press("session.decide")
def decide(table: BladesTable, card_id: int, character_id: int, attribute: str) -> Result | None:
    require_open(table, card_id).redraw(table)
    table.require_gm("settle a vote")
    count = _count(table, character_id)
    require(attribute in count.leaders, "More votes have come in. Press Settle votes again.")
    settle(table, count, attribute)
    table.entry.headline = f"Settled the vote on {count.who.name}"
    return ties.function(table, card_id)
