find_package(CURL REQUIRED)
room(model rowsight_util CURL::libcurl llama-common)

# Only one file needs mtmd's headers.
target_link_libraries(rowsight_model PRIVATE ${mtmd_file})
set_property(SOURCE vision/embedded_vision.cpp APPEND PROPERTY COMPILE_OPTIONS
             -isystem${LLAMA_SOURCE}/tools/mtmd)

# The embedded back end.
set(xxhash ${LLAMA_SOURCE}/vendor/hash/xxhash)
find_package(dnnl REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
target_link_libraries(rowsight_model PRIVATE DNNL::dnnl ${OpenMP_CXX_LIBRARIES})
target_include_directories(rowsight_model SYSTEM PRIVATE ${LLAMA_SOURCE}/ggml/src ${xxhash})
target_sources(rowsight_model PRIVATE ${xxhash}/xxhash.c)
set_property(SOURCE embedded/int8/attention.cpp embedded/int8/product.cpp embedded/int8/rows.cpp
             APPEND PROPERTY COMPILE_OPTIONS ${OpenMP_CXX_FLAGS})
set_property(SOURCE ${xxhash}/xxhash.c embedded/int8/attention.cpp embedded/int8/rows.cpp
             APPEND PROPERTY COMPILE_OPTIONS -O3)
