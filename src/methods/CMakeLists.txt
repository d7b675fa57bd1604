room(methods rowsight_planner rowsight_chart)
