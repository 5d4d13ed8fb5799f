"""What /help says of Blades."""

from bot.rules.blades.edition import Edition

_ACTIVITIES = {
    "vice": "clear stress",
    "recover": "heal harm",
    "acquire": "get an asset; /crew spend uses it up",
    "heat": "lie low",
    "project": "work on a project clock",
    "gather": "gather information",
    "train": "mark xp",
}


def guide(edition: Edition) -> dict[str, list[tuple[str, str]]]:
    return {
        "Rolling": [
            ("/roll action action:prowl", "roll at once; options add a push, assist or bargain"),
            ("/roll prepare action:prowl", "a card that the table fills in before the roll"),
            ("/roll group action:prowl", "lead a group action that others join"),
            ("/roll setup action:sway", "set a teammate up"),
            ("/roll fortune dice:2", "leave it to luck"),
            ("/odds action action:prowl", "the chances, privately"),
        ],
        "Consequences": [
            ("/consequence", "the GM deals one; buttons under each roll do it faster"),
            ("/resist", "resist your open consequence, or anything else"),
            ("/stress amount:2", "mark stress; a negative amount clears it"),
            ("/harm add", "mark harm by hand; /harm clear removes it"),
        ],
        "A score": [
            ("/score start", "the plan, and each player's load"),
            ("/roll engagement", "how it opens"),
            ("/score item name:Rope", "declare an item"),
            ("/flashback amount:1", "pay for a flashback"),
            ("/score payoff", "end it: rep, coin, heat, then the entanglement"),
        ],
        "Between scores": [
            ("/downtime status", "who has activities left"),
            *((f"/downtime {activity}", _ACTIVITIES[activity]) for activity in edition.activities),
            ("/session end", "ticks for everyone, and a recap"),
            ("/advance", "spend a full track"),
        ],
        "Crew and city": [
            ("/crew create", "then /crew show for its sheet"),
            ("/crew coin", "move coin between crew, character and stash"),
            ("/crew tier", "rise a Tier"),
            ("/faction add", "then /faction turn to advance their projects"),
            ("/claim layout", "start a claim map; /claim map draws it"),
        ],
    }
