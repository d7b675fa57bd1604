room(chart rowsight_util)

find_program(resvg_file resvg)
set_property(SOURCE png.cpp APPEND PROPERTY COMPILE_DEFINITIONS ROWSIGHT_RESVG="${resvg_file}")
