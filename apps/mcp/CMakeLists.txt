add_library(rowsight_mcp STATIC bounded.cpp server.cpp tools.cpp)
target_include_directories(rowsight_mcp PUBLIC ${PROJECT_SOURCE_DIR}/apps)
target_link_libraries(rowsight_mcp PUBLIC rowsight_engine PRIVATE nlohmann_json::nlohmann_json)
# It only passes short messages on, and optimising the JSON library is slow.
target_compile_options(rowsight_mcp PRIVATE -Og)
