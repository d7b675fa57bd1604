room(eval rowsight_engine)
