room(engine rowsight_methods)
# These are never hot, and optimising them would lengthen a first build.
set_source_files_properties(browser.cpp corrections.cpp kept_list.cpp open_files.cpp ray.cpp
                            ray_reading.cpp saved_questions.cpp PROPERTIES COMPILE_OPTIONS -Og)
