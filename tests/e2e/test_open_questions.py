"""Open questions, through the built program."""

COMMENTS = {
    "noise": [
        "Traffic roared past our window the whole night through.",
        "The bar downstairs was so loud that we could not sleep.",
        "Thin walls, so we heard every noise from the next room.",
    ],
    "dirt": [
        "The bathroom was filthy, with hair in the sink.",
        "Stained sheets and a thick layer of dust on the shelves.",
        "Nobody had cleaned the room before we arrived there.",
    ],
    "praise": [
        "A wonderful stay, and we will gladly come back.",
        "Lovely view of the harbour from a very comfortable bed.",
    ],
}


def test_complaints_are_grouped_into_counted_themes(rowsight, tmp_path, tested_model):
    lines = [f'"{text}"' for texts in COMMENTS.values() for text in texts]
    (tmp_path / "stays.csv").write_text("\n".join(["comment", *lines]) + "\n")
    model = ("--model", tested_model)
    answer = rowsight.json("ask", "stays.csv", "What do people complain about?", *model)
    assert answer["columns"] == ["theme", "rows", "example"]
    assert sum(count for _, count, _ in answer["rows"]) == 6
    assert any(
        "nois" in theme and example in COMMENTS["noise"] for theme, _, example in answer["rows"]
    )
    assert all(row["quote"] in lines[row["row"] - 1] for row in answer["evidence"])
    assert rowsight.json("sql", "stays.csv", answer["sql"], *model)["rows"] == answer["rows"]


def test_a_computed_column_needs_no_model(rowsight, tmp_path):
    (tmp_path / "staff.csv").write_text("name,age\nAda King,36\nBen Okoye,41\n")
    question = "Add a column with the surname"
    result = rowsight("ask", "staff.csv", question, "--format", "csv", "--model", "./absent.gguf")
    assert result.stdout == "name,age,surname\nAda King,36,King\nBen Okoye,41,Okoye\n"
