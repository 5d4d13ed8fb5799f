"""Three claim maps of our own, for a GM who would rather not draw one."""

from typing import Literal

from bot.rules.blades.claims import LAIR, Cell, Layout

Starter = Literal["thieves", "smugglers", "cult"]

STARTER_MAPS = {
    "thieves": Layout(
        (
            Cell("Rooftop Run", 0, 0, 0, "+1d to Prowl when getting away"),
            Cell("Chimney Row", 0, 1, 1, turf=True),
            Cell("Key Cutter", 0, 2, 0, "Fine tools against any lock"),
            Cell("Deeds Office", 0, 4, 2, "Floor plans of any registered house"),
            Cell("Pawnshop", 1, 0, 1, "+1 coin when a score brings in goods"),
            Cell("Rag Market", 1, 1, 1, turf=True),
            Cell(LAIR, 1, 2),
            Cell("Servants' Agency", 1, 3, 0, "+1d to engagement on a deception plan"),
            Cell("Silver Street", 1, 4, 2, turf=True),
            Cell("Smelter's Shed", 2, 0, 1, "1 less heat when the loot is metal"),
            Cell("Dry Cistern", 2, 2, 0, "A place to hide that nobody searches"),
            Cell("Night Porters", 2, 3, 1, "+1d to Survey a guarded building"),
            Cell("Auction Rooms", 2, 4, 3, "+2 coin when the loot is one of a kind"),
        )
    ),
    "smugglers": Layout(
        (
            Cell("Signal Loft", 0, 0, 1, "Warning of any patrol on the water"),
            Cell("Eel Stairs", 0, 1, 1, turf=True),
            Cell("Toll Bridge", 0, 3, 2, "1 coin in every downtime"),
            Cell("Customs Desk", 0, 4, 3, "2 less heat when cargo has papers"),
            Cell("Boatyard", 1, 1, 0, "+1d to acquire or mend a vessel"),
            Cell(LAIR, 1, 2),
            Cell("Carters' Yard", 1, 3, 1, turf=True),
            Cell("Bonded Store", 1, 4, 1, "Cargo waits here unquestioned"),
            Cell("Outer Moorings", 2, 0, 2, turf=True),
            Cell("Tide Tunnel", 2, 1, 0, "+1d to engagement on a transport plan"),
            Cell("Cooperage", 2, 2, 0, "Fine false-bottomed barrels"),
            Cell("Pilots' Tavern", 2, 3, 1, "+1d to Consort with sailors"),
        )
    ),
    "cult": Layout(
        (
            Cell("Bell Tower", 0, 1, 2, "The faithful gather within the hour"),
            Cell("Orrery Attic", 0, 2, 0, "+1d to engagement on an occult plan"),
            Cell("Widow's Salon", 0, 3, 2, "+1d to Sway the rich and grieving"),
            Cell("Pilgrims' Lane", 1, 0, 1, turf=True),
            Cell("Soup Kitchen", 1, 1, 1, "+1d to reduce heat"),
            Cell(LAIR, 1, 2),
            Cell("Tract Press", 1, 3, 0, "+1 rep when a score is meant to be seen"),
            Cell("Scholars' Close", 1, 4, 1, turf=True),
            Cell("Fever Hospice", 2, 0, 1, "+1d to Recover"),
            Cell("Bone Cellar", 2, 2, 0, "+1d to Attune here"),
            Cell("Locked Library", 2, 4, 1, "+1d to Study a rite"),
            Cell("Paupers' Field", 3, 1, 1, turf=True),
            Cell("Drowned Chapel", 3, 2, 3, "What the cult serves can be heard here"),
        )
    ),
}
