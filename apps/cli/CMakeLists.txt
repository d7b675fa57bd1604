find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rowsight ${sources})
target_compile_definitions(rowsight PRIVATE ROWSIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowsight PRIVATE rowsight_eval CLI11::CLI11)
# Arguments are parsed once, and optimising CLI11 would double the time of a first build's last step.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0)
