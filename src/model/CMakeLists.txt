find_package(CURL REQUIRED)
room(model rowsight_util CURL::libcurl llama-common)
