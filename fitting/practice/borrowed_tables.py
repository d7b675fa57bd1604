"""Slices of public tables with real prose, which are not shipped: docs/reading.md names them."""

import csv
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Slice:
    file: str
    rows: slice
    columns: slice

    def write(self, data: Path, path: Path) -> Path:
        with (data / "longtables" / self.file).open(newline="", encoding="utf-8") as file:
            header, *rows = csv.reader(file)
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(row[self.columns] for row in [header, *rows[self.rows]])
        return path


SLICES = {
    "game_reports": Slice("source/nba_games.csv", slice(100, 150), slice(12)),
    "award_abstracts": Slice("source/nsf_awards.csv", slice(100, 150), slice(None)),
    "short_reviews": Slice("reviews/sentences.csv", slice(1300, 1420), slice(None)),
}
