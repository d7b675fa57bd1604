room(methods rowsight_planner)
