"""Each ai_* function once, with the tested model."""

import csv

import pytest

NOTES = [
    "The kettle broke after a week, and I want my $45 back.",
    "Lovely lamp, thank you! Regards, Priya Nair",
    "Both chairs are sturdy and I am very happy with them.",
]
REPORT = (
    "The committee met in the village hall on Monday evening. "
    "The minutes of the last meeting were read and approved without changes. "
    "Repairs to the footbridge will begin once the river has dropped. "
    "The council has granted $1.2 million for the new library. "
    "Several residents asked for the bus to run later at weekends, and the clerk will write to "
    "the operator. The summer fair needs more volunteers, above all for the car park. "
    "The allotment waiting list has grown again since the spring. "
    "The meeting closed shortly before nine, and tea was served."
)


@pytest.fixture
def select(rowsight, tested_model, tmp_path):
    def run(expression, texts):
        with (tmp_path / "notes.csv").open("w", newline="") as file:
            csv.writer(file).writerows([("id", "note"), *enumerate(texts)])
        query = f"SELECT {expression} FROM t"
        answer = rowsight.json("sql", "notes.csv", query, "--model", tested_model)
        return [row[0] for row in answer["rows"]]

    return run


def test_filter_takes_a_claim(select):
    assert select("ai_filter(note, 'asks for a refund')", NOTES) == [True, False, False]


def test_score_ranks(select):
    unhappy, *happy = select("ai_score(note, 'Is the customer satisfied?')", NOTES)
    assert 0 <= unhappy < min(happy) <= 1


def test_extract_is_null_where_the_text_does_not_say(select):
    names = select("ai_extract(note, 'What is the name of the writer?')", NOTES)
    assert names == [None, "Priya Nair", None]


def test_number_from_a_long_text(select):
    assert select("ai_number(note, 'How much was granted for the library?')", [REPORT]) == [1.2e6]


def test_classify_with_labels_that_begin_alike(select):
    labels = select("ai_classify(note, ['customer complaint', 'customer praise'])", NOTES)
    assert labels == ["customer complaint", "customer praise", "customer praise"]


def test_summarize(select):
    (summary,) = select("ai_summarize(note, 'What went wrong?')", NOTES)
    assert "kettle" in summary.lower()
