cmake_minimum_required(VERSION 3.25)
project(rowsight VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
include(cmake/dependencies.cmake)
include(cmake/resources.cmake)

# room(NAME LIBRARY...): the calling folder's sources as the library rowsight_NAME.
function(room name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  if(NOT sources)
    add_library(rowsight_${name} INTERFACE)
    target_link_libraries(rowsight_${name} INTERFACE ${ARGN})
    return()
  endif()
  add_library(rowsight_${name} STATIC ${sources})
  target_include_directories(rowsight_${name} PUBLIC
                             ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(rowsight_${name} PUBLIC ${ARGN})
endfunction()

# Each room may use only those before it.
set(rooms util model table reader query profile chart planner methods engine eval)
foreach(name ${rooms})
  add_subdirectory(src/${name})
endforeach()
add_subdirectory(apps/cli)

option(ROWSIGHT_TESTS "Define the test programs" ON)
if(ROWSIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
