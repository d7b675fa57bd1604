find_package(CLI11 REQUIRED)
find_library(LIBEDIT edit REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(rowsight ${sources})
target_compile_definitions(rowsight PRIVATE ROWSIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(rowsight PRIVATE rowsight_mcp ${LIBEDIT})
target_link_libraries(rowsight PRIVATE rowsight_server rowsight_authoring CLI11::CLI11)
# Arguments are parsed once, and optimising CLI11 would double the time of a first build's last step.
set_source_files_properties(command.cpp PROPERTIES COMPILE_OPTIONS -O0)
set_source_files_properties(chat_command.cpp completion_command.cpp line_reader.cpp mcp_command.cpp
                            PROPERTIES COMPILE_OPTIONS -Og)
