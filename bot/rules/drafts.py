"""A character who has been asked for, and is not yet made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Draft:
    """What `/character create` was given. Each game refuses the options of another."""

    name: str
    owner_id: int | None
    sheet: str = ""
    playbook: str = ""
    bloodline: str = ""
    abilities: str = ""
