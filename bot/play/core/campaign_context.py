"""The context of one command in one campaign: its rows, settings, characters and rights."""

import re
from operator import attrgetter
from typing import Any, ClassVar, Generic, cast

from typing_extensions import TypeVar

from bot.play.core import marks
from bot.play.core.context import Context
from bot.play.core.facts import Line
from bot.play.core.game import Game
from bot.play.core.report import Ping
from bot.play.core.rows import N, Rows, Where
from bot.rules.refusal import Refusal
from bot.rules.settings import Setting
from bot.store.base import Row
from bot.store.campaigns import Campaign, Standing
from bot.store.characters import Character

# A bare `CampaignContext` is any game's.
C = TypeVar("C", bound=Character, default=Any)

_MENTION = re.compile(r"<@!?([1-9][0-9]{0,17}|[1-8][0-9]{18})>")


class CampaignContext(Rows, Generic[C]):
    """Each game has a subclass, and a command that asks for one works only in that game."""

    character_class: ClassVar[type[Character]] = Character
    family: ClassVar[str] = ""

    def __init__(self, ctx: Context, campaign: Campaign, game: Game[Any, C]) -> None:
        super().__init__(ctx, campaign)
        self.game = game

    @property
    def characters(self) -> type[C]:
        return cast(type[C], self.character_class)

    @property
    def settings(self) -> dict[str, str]:
        defaults = {setting.name: setting.default for setting in self.game.settings}
        return defaults | {chosen.name: chosen.value for chosen in self.campaign.settings}

    def setting(self, setting: Setting) -> str:
        chosen = (each.value for each in self.campaign.settings if each.name == setting.name)
        return next(chosen, setting.default)

    def top_of(self, row: Row, column: str) -> int | None:
        """Return the maximum of one of a row's gauges, which a game may vary from row to row."""
        return row.gauges[column][1]

    def check_command(self, name: str) -> None:
        """Refuse a command or a button for something that this campaign's game lacks."""

    def require_gm(self, to: str, hint: str = "") -> None:
        if not self.is_gm:
            raise Refusal(f"Only the GM can {to}. {hint}".strip())

    def require_player(self, to: str) -> None:
        if not self.is_gm and not self.active_character():
            raise Refusal(f"You need a character to {to}. {self._make_one()}")

    def owns(self, character: Character) -> bool:
        return character.owner_id == self.caller.user_id

    def active_character(self, owner_id: int | None = None) -> C | None:
        """Return the character that a member plays now. The member is by default the caller."""
        owner_id = owner_id or self.caller.user_id
        theirs = self.all(self.characters, owner_id=owner_id, retired=False)
        found = max(theirs, key=attrgetter("picked"), default=None)
        return self.rely_on(found) if found else None

    def find(self, cls: type[N], typed: str, *where: Where, exact: bool = False) -> N:
        """Find a row by name. For a character, a mention means that member's active one."""
        mention = _MENTION.fullmatch(typed.strip())
        if mention and issubclass(cls, Character) and not exact:
            theirs = self.active_character(int(mention[1]))
            if theirs is None:
                member = marks.member(int(mention[1]))
                raise Refusal(f"{member} has no character in {self.campaign.name}.")
            typed = theirs.name
        return super().find(cls, typed, *where, exact=exact)

    def named_character(self, typed: str = "", *, exact: bool = False) -> C:
        """Find anyone's character by name, or with no name the caller's active one."""
        if typed:
            return self.find(self.characters, typed, exact=exact)
        if active := self.active_character():
            return active
        if self.is_gm and self.count(self.characters):
            raise Refusal("You have no character of your own. Name one with the character option.")
        raise Refusal(f"You have no character in {self.campaign.name}. {self._make_one()}")

    def character(self, typed: str = "") -> C:
        """Find the character that a command acts as, and check that the caller may."""
        return self.act_as(self.named_character(typed))

    def pressed_for(self, character_id: int | None, *, even_retired: bool = False) -> C:
        """Load the character that a button acts as, and check that the caller may."""
        return self.act_as(self.get(self.characters, character_id), even_retired=even_retired)

    def act_as(self, character: C, *, even_retired: bool = False) -> C:
        """Check that the caller may act for this character. The GM may, and is shown doing so."""
        if not self.owns(character) and not self.is_gm:
            player = f"{marks.member(character.owner_id)} or " if character.owner_id else ""
            raise Refusal(f"Only {player}the GM can do that for {character.name}.")
        if not even_retired:
            require_in_play(character)
        if self.owns(character):
            self.rely_on(character, "owner_id")
        elif character.owner_id is not None:
            shown = Line(f"The GM acted for {character.name}.", "aside")
            if shown not in self.fact_log.told:
                self.tell(shown)
                self.fact_log.gm_acted_for.append(shown)
        return character

    def player_characters(self) -> list[C]:
        return list(self.all(self.characters, retired=False, npc=False))

    def ping(self, character: Character | None) -> Ping | None:
        """Return the ping for a character's player, or for None the GM. The caller gets none."""
        if character is not None and character.owner_id is not None:
            return None if self.owns(character) else Ping(character.owner_id)
        gms = [member for member in self.campaign.members if member.standing != Standing.BARRED]
        if self.is_gm or not gms:
            return None
        gm = min(gms, key=lambda member: (member.standing != Standing.GM, member.id))
        return Ping(gm.discord_id, role=gm.standing == Standing.GM_ROLE)

    def _make_one(self) -> str:
        example = f"/character create name:Vex sheet:{self.game.at(self).example_sheet}"
        return f"Make one like this: {marks.code(example)}"


def require_in_play(character: Character) -> None:
    if character.retired:
        raise Refusal(
            f"{character.name} has retired. Make another with /character create. The GM can "
            f"bring them back with {marks.code('/character retire retired:False')}."
        )
