room(query rowsight_table rowsight_reader)
