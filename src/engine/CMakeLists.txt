room(engine rowsight_methods)
