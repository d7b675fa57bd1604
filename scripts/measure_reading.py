"""Measures how often the ai_* functions are right, through `rowsight sql --json`.

    ./run exec python scripts/measure_reading.py DATA --model HuggingFaceTB/SmolLM2-1.7B-Instruct

DATA holds reviews/ and source/, as docs/reading.md describes. Options that this script does not
know go to rowsight.
"""

import argparse
import csv
import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PROGRAM = Path(__file__).resolve().parents[1] / "build/bin/rowsight"
Row = dict[str, str]
Truth = Callable[[Row], bool]

SLOTS = {
    "people": "How many people is the booking for?",
    "date": "What date is the booking for?",
    "time": "What time is the booking for?",
    "first_name": "What is the customer's first name?",
    "last_name": "What is the customer's last name?",
}
GAME_PROPERTIES: dict[str, Truth] = {
    "Did the game go to overtime?": lambda game: game["overtimes"] != "0",
    "Was the game played on a Saturday?": lambda game: game["dayname"] == "Saturday",
    "Did the Celtics play in this game?": lambda game: (
        "Celtics" in game["home_team"] + game["away_team"]
    ),
    "Was the game played in California?": lambda game: game["state"] == "California",
    "Was the game stopped by a fire?": lambda game: False,
    "Is this about basketball?": lambda game: True,
}
DIRECTORATES = {
    "Is this about the earth, the oceans or the atmosphere?": "Geosciences",
    "Is this about computer science?": "Computer",
    "Is this about biology?": "Biological",
}


@dataclass
class Bench:
    data: Path
    offset: int
    options: list[str]

    def rows(self, name: str) -> list[Row]:
        with (self.data / name).open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))[self.offset :]

    def read(self, function: str, argument: str | list[str], texts: list[str]) -> list[Any]:
        """One value for each text. The program sees no column that holds the truth."""
        words = [argument] if isinstance(argument, str) else argument
        literal = ", ".join("'" + word.replace("'", "''") + "'" for word in words)
        literal = literal if isinstance(argument, str) else f"[{literal}]"
        with tempfile.TemporaryDirectory() as folder:
            table = Path(folder) / "rows.csv"
            with table.open("w", newline="", encoding="utf-8") as file:
                csv.writer(file).writerows([("id", "text"), *enumerate(texts)])
            query = f"SELECT list({function}(text, {literal}) ORDER BY id)::JSON::VARCHAR FROM t"
            command = [str(PROGRAM), "sql", str(table), query, "--json", *self.options]
            answer = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)
        if "error" in answer:
            raise SystemExit(answer["error"]["message"])
        return list(json.loads(answer["rows"][0][0]))

    def filter(self, question: str, rows: list[Row], column: str, truth: Truth) -> None:
        verdicts = self.read("ai_filter", question, [row[column] for row in rows])
        pairs = list(zip(verdicts, map(truth, rows), strict=True))
        hits, true, said = pairs.count((True, True)), sum(map(truth, rows)), verdicts.count(True)
        f1 = f"{2 * hits / (true + said):.2f}" if true else "-"
        right = share([verdict == fact for verdict, fact in pairs])
        print(f"{question} right {right}, F1 {f1} ({true} true, {said} said)", flush=True)


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)}/{len(outcomes)} = {sum(outcomes) / max(len(outcomes), 1):.1%}"


def plain(span: str | None) -> str:
    return " ".join(re.findall(r"[^\W\d]+|\d+", (span or "").lower()))


def nested(span: str, label: str) -> bool:
    """Whether one holds the other, as "8 people" does "8", or both are empty."""
    return span == label or f" {span} " in f" {label} " or f" {label} " in f" {span} "


def sentiment(bench: Bench, count: int) -> None:
    rows = bench.rows("reviews/sentences_labelled.csv")[:count]
    bench.filter("Is this review positive?", rows, "text", lambda r: r["sentiment"] == "positive")


def topics(bench: Bench, count: int) -> None:
    sites = {"film": "imdb", "restaurant": "yelp", "electronic product": "amazon"}
    rows = bench.rows("reviews/sentences_labelled.csv")[:count]
    labels = bench.read("ai_classify", list(sites), [row["text"] for row in rows])
    right = [sites.get(label) == row["site"] for label, row in zip(labels, rows, strict=True)]
    print(f"{list(sites)} right {share(right)}", flush=True)


def slots(bench: Bench, count: int) -> None:
    rows = bench.rows("reviews/bookings_labelled.csv")[:count]
    for slot, question in SLOTS.items():
        spans = bench.read("ai_extract", question, [row["text"] for row in rows])
        pairs = [(plain(span), plain(row[slot])) for span, row in zip(spans, rows, strict=True)]
        print(
            f"{slot}: nested {share([nested(*pair) for pair in pairs])},",
            f"exact {share([span == label for span, label in pairs])},",
            f"found {share([nested(span, label) for span, label in pairs if label])},",
            f"NULL where lacking {share([not span for span, label in pairs if not label])}",
            flush=True,
        )


def scores(bench: Bench, count: int) -> None:
    games = bench.rows("source/nba_games.csv")[:count]
    outcomes = []
    for side, pick in (("winning", max), ("losing", min)):
        question = f"How many points did the {side} team score?"
        numbers = bench.read("ai_number", question, [game["summary"] for game in games])
        points = [pick(int(game["home_points"]), int(game["away_points"])) for game in games]
        outcomes.append([got == wanted for got, wanted in zip(numbers, points, strict=True)])
        print(f"{question} right {share(outcomes[-1])}", flush=True)
    print(f"Both right {share([all(pair) for pair in zip(*outcomes, strict=True)])}", flush=True)


def games(bench: Bench, count: int) -> None:
    """Overtime is rare, so the file's last overtime games join the sample: one for every five."""
    rows = bench.rows("source/nba_games.csv")
    overtime = [game for game in rows[count:] if game["overtimes"] != "0"]
    for question, truth in GAME_PROPERTIES.items():
        bench.filter(question, rows[:count] + overtime[::-1][: count // 5], "summary", truth)


def awards(bench: Bench, count: int) -> None:
    """Equally many awards from each directorate that is asked about, and from all others."""
    rows = bench.rows("source/nsf_awards.csv")
    groups: dict[str, list[Row]] = {name: [] for name in [*DIRECTORATES.values(), ""]}
    for row in rows:
        groups[next(name for name in groups if name in row["directorate"])].append(row)
    sample = [row for group in groups.values() for row in group[: count // len(groups)]]
    for question, name in DIRECTORATES.items():
        bench.filter(question, sample, "abstract", groups[name].__contains__)


JOBS = {sentiment: 300, topics: 60, slots: 100, scores: 40, games: 40, awards: 20}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", nargs="+", choices=[job.__name__ for job in JOBS])
    parser.add_argument("--rows", type=int, help="sample size, in place of each job's own")
    parser.add_argument("--offset", type=int, default=0, help="rows to skip in each file")
    arguments, options = parser.parse_known_args()
    bench = Bench(arguments.data, arguments.offset, options)
    for job, count in JOBS.items():
        if not arguments.only or job.__name__ in arguments.only:
            job(bench, arguments.rows or count)


if __name__ == "__main__":
    main()
