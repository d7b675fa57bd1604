room(planner rowsight_profile)
