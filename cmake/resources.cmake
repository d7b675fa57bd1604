# Compiles text files into the program, where `resource(path)` finds them.
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/prompts/*.txt
     ${PROJECT_SOURCE_DIR}/src/*.sql ${PROJECT_SOURCE_DIR}/src/*.tsv
     ${PROJECT_SOURCE_DIR}/src/*.in ${PROJECT_SOURCE_DIR}/src/*.yml)
list(APPEND resource_files scripts/conda.sh scripts/convert.sh)

set(entries "")
foreach(path ${resource_files})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path})
  file(READ ${PROJECT_SOURCE_DIR}/${path} content)
  string(APPEND entries "      {\"${path}\", R\"resource(${content})resource\"},\n")
endforeach()

file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/resources.cpp @ONLY CONTENT [[
#include "util/resources.h"

#include <map>

std::string_view rowsight::resource(std::string_view path) {
  static const std::map<std::string_view, std::string_view> files = {
@entries@  };
  return files.at(path);
}
]])
