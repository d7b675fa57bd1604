room(profile rowsight_query)
