"""Seeded draws of the kinds of value that exports hold. Options are written as "a|b|c"."""

import random
from datetime import date, datetime, timedelta

Row = dict[str, object]

FIRST_NAMES = (
    "Anna|Ben|Carla|David|Elena|Farid|Grace|Hugo|Ines|Jamal|Kate|Liam|Maya|Noah|Olga|Priya|Quinn|"
    "Rosa|Sam|Tomas"
)
LAST_NAMES = (
    "Adams|Becker|Chen|Diaz|Evans|Fischer|Gupta|Hansen|Ito|Jones|Kowalski|Lopez|Moreau|Novak|Okafor"
)


def pairing(index: int, left: str, right: str) -> tuple[str, str]:
    """One option from each list; no pair repeats until all have been used."""
    lefts, rights = left.split("|"), right.split("|")
    lap, place = divmod(index, len(lefts))
    return lefts[place], rights[(lap + place) % len(rights)]


def person(index: int) -> str:
    return " ".join(pairing(index, FIRST_NAMES, LAST_NAMES))


class Dice(random.Random):
    def rank(self, count: int) -> int:
        """A number below `count`; small ones are likelier, so that group sizes differ."""
        return self.choices(range(count), [1 / (place + 1.5) for place in range(count)])[0]

    def pick(self, options: str) -> str:
        choices = options.split("|")
        return choices[self.rank(len(choices))]

    def record(self, options: str) -> list[str]:
        """The fields of one option, separated by colons."""
        return self.pick(options).split(":")

    def two(self, options: str) -> tuple[str, str]:
        first = self.pick(options)
        return first, self.pick("|".join(o for o in options.split("|") if o != first))

    def flag(self, chance: float) -> int:
        return int(self.random() < chance)

    def yes_no(self, chance: float) -> str:
        return "Yes" if self.flag(chance) else "No"

    def blank(self, chance: float, value: object) -> object:
        return None if self.flag(chance) else value

    def amount(self, typical: float, spread: float = 0.5) -> float:
        return round(typical * self.lognormvariate(0, spread), 2)

    def whole(self, typical: float, spread: float = 0.5) -> int:
        return round(self.amount(typical, spread))

    def day(self, start: str, days: int) -> date:
        return self.after(date.fromisoformat(start), self.randrange(days))

    def after(self, day: date, days: int) -> date:
        return day + timedelta(days=days)

    def moment(self, start: str, days: int) -> datetime:
        """A time on one of the days, most often late in the morning."""
        seconds = int(self.triangular(6, 22, 10) * 3600)
        return datetime.fromisoformat(start) + timedelta(self.randrange(days), seconds)

    def clock(self) -> str:
        return f"{int(self.triangular(5, 23, 8)):02}:{self.randrange(0, 60, 5):02}"
