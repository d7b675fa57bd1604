# The page and the API's description, as one generated source file.
set(web ${PROJECT_SOURCE_DIR}/web)
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/web.sh node build.js ${embedded}
  DEPENDS ${page_sources} ${web}/build.js ${web}/package-lock.json ${web}/tsconfig.json openapi.json
          ${PROJECT_SOURCE_DIR}/examples/orders.csv
  COMMENT "Building the web page")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(rowsight_server STATIC ${sources} ${embedded})
target_include_directories(rowsight_server PUBLIC ..)
# Nothing here is hot, and optimising it would double the time that it takes to compile.
target_compile_options(rowsight_server PRIVATE -O0)

# llama.cpp's build of cpp-httplib, whose header must see the definitions that it was built with.
# It stands before the engine, or the copy inside libllama-common would be taken.
find_library(httplib_file cpp-httplib HINTS ${LLAMA_BUILD}/vendor/cpp-httplib REQUIRED)
target_link_libraries(rowsight_server PUBLIC ${httplib_file} rowsight_authoring Threads::Threads)
target_include_directories(rowsight_server SYSTEM PRIVATE ${LLAMA_SOURCE}/vendor/cpp-httplib)
target_compile_definitions(
  rowsight_server PRIVATE CPPHTTPLIB_FORM_URL_ENCODED_PAYLOAD_MAX_LENGTH=1048576
                          CPPHTTPLIB_LISTEN_BACKLOG=512 CPPHTTPLIB_REQUEST_URI_MAX_LENGTH=32768
                          CPPHTTPLIB_TCP_NODELAY=1)
