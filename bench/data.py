"""The labelled tables that the jobs draw on. docs/reading.md names their sources."""

import csv
from dataclasses import dataclass
from pathlib import Path

Row = dict[str, str]


@dataclass(frozen=True)
class Data:
    reviews: list[Row]
    bookings: list[Row]
    games: list[Row]


def load_data(folder: Path) -> Data:
    def rows(name: str) -> list[Row]:
        if not (folder / name).is_file():
            raise SystemExit(f"There is no {name} in {folder}; see docs/reading.md for the data.")
        with (folder / name).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    return Data(
        rows("reviews/sentences_labelled.csv"),
        rows("reviews/bookings_labelled.csv"),
        rows("source/nba_games.csv"),
    )
