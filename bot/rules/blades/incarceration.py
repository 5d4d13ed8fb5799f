"""Someone goes to prison for the crew, and rolls its Tier."""

from dataclasses import dataclass, replace

from bot.rules.blades.crew import CrewSheet
from bot.rules.blades.edition import Edition
from bot.rules.blades.effects import NO_EFFECTS, Effects
from bot.rules.blades.packs.content import Content
from bot.rules.blades.packs.vocabulary import Of, On, Procedure
from bot.rules.blades.pool import Band, ByBand, check_pool
from bot.rules.blades.sums import Sum
from bot.rules.refusal import require
from bot.rules.status import HELPED

WANTED_CLEARED = 1
# A sentence's length goes by the wanted level.
TERMS = ("a few weeks", "a month or two", "several months", "a year or two", "life, or the gallows")


@dataclass(frozen=True)
class Sentence:
    headline: str
    trauma: bool = False
    prison_claim: bool = False
    # The crew gains this status with one faction.
    status: int = 0
    rep: int = 0
    spared_by: str = ""


SENTENCES = ByBand(
    Sentence("Prison leaves its mark", trauma=True),
    Sentence("The time passes quietly"),
    Sentence("They make friends inside", prison_claim=True, status=HELPED),
    Sentence("They come out a legend", prison_claim=True, status=HELPED, rep=3),
)


# A prison claim has an effect on time in prison, or one of these.
_FROM_INSIDE = (Procedure.CHEAPER_TIER, Procedure.NO_PRISON_TRAUMA, Procedure.SHORTER_SENTENCE)


@dataclass(frozen=True)
class Incarceration:
    """Everything about a stay in prison that is known before the roll."""

    # The crew has had its heat cleared, and its wanted level lowered.
    crew: CrewSheet
    pool: Sum
    term: str
    # This names whatever spares the prisoner a trauma.
    protection: str

    def sentence(self, band: Band) -> Sentence:
        sentence = SENTENCES[band]
        if sentence.trauma and self.protection:
            return Sentence("Hard time, and no trauma", spared_by=self.protection)
        return sentence


def require_prison(edition: Edition) -> None:
    require(
        edition.has_incarceration,
        f"There is no prison rule in {edition.title}. Set the crew's heat and wanted by hand.",
    )


def incarcerate(crew: CrewSheet, found: Effects = NO_EFFECTS) -> Incarceration:
    require_prison(crew.edition)
    found.check()
    pool = found.pool(Sum.of("Tier", crew.standing.tier))
    check_pool(pool.total)
    parole, protection = found.by(Procedure.SHORTER_SENTENCE), found.by(Procedure.NO_PRISON_TRAUMA)
    term = TERMS[max(0, crew.wanted - found.count(Procedure.SHORTER_SENTENCE))]
    return Incarceration(
        replace(crew, heat=0, wanted=max(0, crew.wanted - WANTED_CLEARED)),
        pool,
        f"{term} ({parole})" if parole else term,
        protection,
    )


def prison_claims(content: Content) -> list[str]:
    return [
        claim.name
        for claim in content.abilities_of(Of.CLAIM)
        if any(On.PRISON in effect.on or effect.rule in _FROM_INSIDE for effect in claim.effects)
    ]
