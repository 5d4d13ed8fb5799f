"""A Blades campaign's context, which loads the frozen sheets for the rules and saves them back."""

from collections.abc import Sequence

from bot.play.blades.content import content_of, core_content
from bot.play.core import marks
from bot.play.core.campaign_context import CampaignContext
from bot.play.core.context import Context
from bot.play.core.lookup import wrong_game
from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.edition import EDITIONS, V03, Edition
from bot.rules.blades.packs import features
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.vocabulary import Feature
from bot.rules.blades.sheet import Sheet
from bot.rules.refusal import Refusal
from bot.store.base import Row
from bot.store.blades import loading
from bot.store.blades.characters import BladesCharacter, Rating
from bot.store.blades.crews import Crew
from bot.store.blades.loading import Own
from bot.store.blades.packs import CrewCounter


class BladesContext(CampaignContext[BladesCharacter]):
    character_class = BladesCharacter
    family = "Blades"

    @property
    def edition(self) -> Edition:
        return self.content.edition

    @property
    def content(self) -> Content:
        return self.derived("content", self._load_content)

    def require(self, feature: Feature, hint: str = "Nothing has changed.") -> None:
        if not self.content.has(feature):
            raise Refusal(f"This game has no {feature}. {hint}")

    def check_command(self, name: str) -> None:
        hint = ["The GM changes a Tier with /crew set."] if name == "crew tier" else []
        for feature in features.needed_by(name):
            self.require(feature, *hint)

    def crew(self) -> Crew:
        """Return the crew's row. Refuse if the campaign has no crew yet."""
        crew = loading.crew_row(self.session, self.campaign.id)
        if crew is None:
            make = marks.code("/crew create name:The Lampwicks")
            raise Refusal(f"That needs a crew, and there is none yet. Make one with {make}.")
        return self.rely_on(crew)

    def crew_sheet(self) -> CrewSheet:
        """Return the crew as it is now, or a blank sheet if there is none."""
        return self.derived("crew", self._load_crew)

    def sheet(self, who: BladesCharacter) -> Sheet:
        """Return the character as they are now. Only the first call sends a statement."""

        def load() -> Sheet:
            return loading.load_sheet(self.session, who, self.crew_sheet())

        # A draft is in no session, so its changes go unseen.
        return self.derived(who, load) if who in self.session else load()

    def party(self) -> list[Sheet]:
        """Return the sheets of the players' characters who have not retired."""
        players = self.player_characters()
        loading.load_own_rows(self.session, self.campaign.id, (who.id for who in players))
        crew = self.crew_sheet()
        return [loading.load_sheet(self.session, who, crew) for who in players]

    def present(self) -> list[BladesCharacter]:
        """Return the players' characters who are neither retired nor away."""
        return [who for who in self.player_characters() if not who.away]

    def save(self, *sheets: Sheet | CrewSheet) -> None:
        """Write what the rules gave back. A character's sheet does not save its `crew`."""
        for sheet in sheets:
            if isinstance(sheet, Sheet):
                self._save_sheet(sheet)
            else:
                self._save_crew(sheet)

    def own(self, who: BladesCharacter, cls: type[Own]) -> Sequence[Own]:
        """Return the rows of a character's ratings, abilities or items, oldest first."""
        return loading.own_rows(self.session, who, cls)

    def top_of(self, row: Row, column: str) -> int | None:
        if isinstance(row, BladesCharacter):
            return self.sheet(row).top(column)
        tops = {"heat": self.content.rules.heat_boxes, "xp": self.edition.crew_track}
        return tops[column] if isinstance(row, Crew) and column in tops else row.gauges[column][1]

    def _load_content(self) -> Content:
        return content_of(self.session, self.campaign.id, EDITIONS[self.campaign.game])

    def _load_crew(self) -> CrewSheet:
        return loading.load_crew(self.session, self.campaign.id, self.content)

    def _save_sheet(self, sheet: Sheet) -> None:
        who = self.peek(BladesCharacter, sheet.id)
        assert who is not None
        same_ratings = sheet.ratings == self.sheet(who).ratings
        _write(who, sheet, loading.SHEET_COLUMNS)
        if same_ratings:
            return
        rows = {row.name: row for row in self.own(who, Rating)}
        for name, value in sheet.ratings.items():
            if name not in rows:
                self.add(Rating(character_id=who.id, name=name, value=value))
            elif rows[name].value != value:
                rows[name].value = value

    def _save_crew(self, crew: CrewSheet) -> None:
        if crew.counts != self.crew_sheet().counts:
            rows = {row.name: row for row in self.all(CrewCounter)}
            for name, value in crew.counts.items():
                row = rows.get(name) or self.add(CrewCounter(name=name, value=value))
                row.value = value
        if crew.exists:
            _write(self.crew(), crew, loading.CREW_COLUMNS)


def _write(row: Row, sheet: Sheet | CrewSheet, columns: Sequence[str]) -> None:
    for column in columns:
        if getattr(row, column) != getattr(sheet, column):
            setattr(row, column, getattr(sheet, column))


def edition_at(ctx: Context) -> Edition:
    """Plain dice outside a Blades campaign follow the 0.3 notes."""
    return ctx.edition if isinstance(ctx, BladesContext) else V03


def content_at(ctx: Context) -> Content:
    """Outside a Blades campaign, the actions are the usual twelve."""
    return ctx.content if isinstance(ctx, BladesContext) else core_content(V03)


def sheet_at(ctx: Context, typed: str, *, needed: bool) -> BladesCharacter | None:
    """Find the character for a roll that works anywhere, if this is a Blades campaign."""
    if not isinstance(ctx, BladesContext):
        return None
    return ctx.named_character(typed) if typed or needed else ctx.active_character()


def without_sheet(ctx: Context, instead: str, example: str) -> Refusal:
    if isinstance(ctx, CampaignContext):
        return wrong_game(ctx, BladesContext.family, instead)
    return Refusal(
        f"There is no campaign here, so no sheet to read. Give the dice, as in "
        f"{marks.code(example)}, or start one in a server with {marks.code('/campaign create')}."
    )
