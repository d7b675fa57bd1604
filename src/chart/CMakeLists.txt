room(chart rowsight_util)
