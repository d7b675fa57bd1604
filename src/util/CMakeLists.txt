find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)
room(util fmt::fmt nlohmann_json::nlohmann_json Threads::Threads ICU::uc OpenSSL::Crypto
     ${CMAKE_DL_LIBS})
target_sources(rowsight_util PRIVATE ${PROJECT_BINARY_DIR}/resources.cpp)
