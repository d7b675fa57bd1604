add_executable(fit_ranker fit_ranker.cpp examples.cpp optimise.cpp)
target_link_libraries(fit_ranker rowsight_eval)
