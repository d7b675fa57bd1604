# An installation holds the program, and a copy of every dependency under lib/rowsight. A wheel adds
# the Python module, and `cmake --install` the C++ library with its CMake package.
set(tools lib/rowsight)
set_target_properties(rowsight PROPERTIES INSTALL_RPATH $ORIGIN/../${tools}/lib)
install(TARGETS rowsight DESTINATION bin)

file(REAL_PATH ${CMAKE_PREFIX_PATH} environment)
install(PROGRAMS ${environment}/bin/resvg DESTINATION ${tools}/bin)
install(FILES ${environment}/fonts/OpenSans-Regular.ttf ${environment}/fonts/OpenSans-Bold.ttf
        DESTINATION ${tools}/fonts)
install(FILES ${environment}/ssl/cacert.pem DESTINATION ${tools}/ssl)
# CMake's own search for dependencies would take the system's older libraries of the same names.
install(CODE [[
  execute_process(COMMAND ldd $<TARGET_FILE:rowsight> OUTPUT_VARIABLE needed COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "=> /[^\n]+ \\(0x" needed "${needed}")
  list(TRANSFORM needed REPLACE "^=> | \\(0x$" "")
  list(FILTER needed EXCLUDE REGEX "/(ld-linux|lib(c|m|dl|rt|pthread|resolv)\\.so)[^/]*$")
  foreach(library ${needed})
    cmake_path(GET library FILENAME name)
    file(REAL_PATH "${library}" file)
    file(INSTALL "${file}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/rowsight/lib" RENAME ${name})
  endforeach()
]])

if(SKBUILD)
  set_target_properties(_core PROPERTIES INSTALL_RPATH $ORIGIN/${tools}/lib)
  install(TARGETS _core DESTINATION .)
  install(FILES python/rowsight_command.py DESTINATION ${SKBUILD_PLATLIB_DIR})
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${Python_EXECUTABLE}\"
    \"${PROJECT_SOURCE_DIR}/python/packaging/bundle.py\" \"\${CMAKE_INSTALL_PREFIX}\" )")
  return()
endif()

file(CONFIGURE OUTPUT library.cpp CONTENT "")
add_library(library SHARED ${PROJECT_BINARY_DIR}/library.cpp)
list(TRANSFORM rooms PREPEND rowsight_ OUTPUT_VARIABLE archives)
target_link_libraries(library PRIVATE ${archives})
set_target_properties(library PROPERTIES OUTPUT_NAME rowsight EXPORT_NAME rowsight
                                         INSTALL_RPATH $ORIGIN/rowsight/lib)
foreach(archive ${archives})
  set_property(TARGET library PROPERTY LINK_LIBRARY_OVERRIDE_${archive} WHOLE_ARCHIVE)
endforeach()
target_compile_features(library INTERFACE cxx_std_20)
# The C++ runtime among the dependencies may be newer than the caller's, and must be the one used.
target_link_options(library INTERFACE
                    "$<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${tools}/lib>"
                    "$<INSTALL_INTERFACE:-L$<INSTALL_PREFIX>/${tools}/lib>")
target_link_libraries(library INTERFACE -l:libstdc++.so.6)
install(TARGETS library EXPORT package DESTINATION lib INCLUDES DESTINATION include)
install(DIRECTORY include/rowsight DESTINATION include)
install(EXPORT package FILE rowsight-config.cmake NAMESPACE rowsight:: DESTINATION lib/cmake/rowsight)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(rowsight-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/rowsight-config-version.cmake DESTINATION lib/cmake/rowsight)
