"""The abilities that are in force for one character."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.rules.blades.effects import ALWAYS, Effects, effects
from bot.rules.blades.packs.content import Dots, Source
from bot.rules.blades.packs.vocabulary import Of, Procedure
from bot.rules.names import fold


@dataclass(frozen=True)
class HeldAbilities:
    owner_id: int
    # A pack knows these names on the sheet, which include the dots of crew abilities.
    recognised: tuple[Source, ...]
    # Teammates hold the first of these for everyone, and the crew holds the second.
    of_party: tuple[Source, ...]
    of_crew: tuple[Source, ...]

    @cached_property
    def own(self) -> tuple[Source, ...]:
        return tuple(source for source in self.recognised if source.ability.of == Of.CHARACTER)

    @cached_property
    def sources(self) -> tuple[Source, ...]:
        """List the character's abilities, those of teammates that help all, and the crew's."""
        own = {source.name for source in self.own}
        lent = (replace(s, owner_id=self.owner_id) for s in self.of_party if s.name not in own)
        return (*self.own, *lent, *self.of_crew)

    @cached_property
    def always(self) -> Effects:
        """Return the effects that hold for this character whatever they are doing."""
        return effects(ALWAYS, self.sources)

    @cached_property
    def given_dots(self) -> Dots:
        """Return the dots that crew abilities give, for as long as the crew has those abilities."""
        giving = [
            each.source.ability
            for each in self.always.applied
            if each.effect.rule == Procedure.EXTRA_DOT
        ]
        placed = [fold(source.choice) for source in self.recognised if source.ability in giving]
        return {action: placed.count(action) for action in placed}
