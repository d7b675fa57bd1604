room(methods rowsight_planner rowsight_chart)
# Follow-ups only handle a few short strings, so they are built for a quick build.
file(GLOB follow_up_sources CONFIGURE_DEPENDS follow_up/*.cpp)
set_source_files_properties(${follow_up_sources} PROPERTIES COMPILE_OPTIONS -Og)
