find_package(CURL REQUIRED)
room(model rowsight_util CURL::libcurl llama-common)
target_include_directories(rowsight_model SYSTEM PRIVATE ${LLAMA_SOURCE}/vendor/hash/xxhash)
