"""One handful of dice: thrown, then rerolled, exploded, kept and dropped."""

from dataclasses import dataclass

from bot.rules.dice import Rng
from bot.rules.notation.tree import Dice, Drop, Explode, Keep, Reroll


@dataclass(slots=True)
class Die:
    face: int
    dropped: bool = False
    exploded: bool = False


Pool = list[Die]


@dataclass(slots=True)
class Thrower:
    """Throws every pool of one roll. `spare` is how many dice explosions may still add."""

    rng: Rng
    spare: int
    capped: bool = False

    def throw(self, dice: Dice) -> Pool:
        """Every die that was drawn, with the dropped ones marked."""
        pool = [self._die(dice) for _ in range(dice.count)]
        for modifier in dice.modifiers:
            match modifier:
                case Keep(count, highest):
                    _drop(_ranked(pool, highest)[count:])
                case Drop(count, highest):
                    _drop(_ranked(pool, highest)[:count])
                case Reroll(faces):
                    pool = self._rerolled(pool, dice, faces)
                case Explode():
                    self._explode(pool, dice)
        return pool

    def _die(self, dice: Dice) -> Die:
        return Die(self.rng.randint(1, dice.sides) + dice.lowest - 1)

    def _rerolled(self, pool: Pool, dice: Dice, faces: frozenset[int]) -> Pool:
        # A reroll replaces a die, so it takes nothing from the dice limit.
        after = []
        for die in pool:
            after.append(die)
            if not die.dropped and die.face in faces:
                die.dropped = True
                after.append(self._die(dice))
        return after

    def _explode(self, pool: Pool, dice: Dice) -> None:
        # The loop reaches the dice that it appends, so those explode in their turn.
        for die in pool:
            if die.dropped or die.face != dice.highest:
                continue
            if not self.spare:
                self.capped = True
                return
            self.spare -= 1
            die.exploded = True
            pool.append(self._die(dice))


def _ranked(pool: Pool, highest_first: bool) -> Pool:
    counting = [die for die in pool if not die.dropped]
    return sorted(counting, key=lambda die: die.face, reverse=highest_first)


def _drop(dice: Pool) -> None:
    for die in dice:
        die.dropped = True
