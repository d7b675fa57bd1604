room(reader rowsight_model)
