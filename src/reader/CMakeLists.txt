find_package(ICU REQUIRED COMPONENTS uc)
find_package(OpenSSL REQUIRED)
find_library(sqlite_file sqlite3 REQUIRED)
room(reader rowsight_model ICU::uc OpenSSL::Crypto ${sqlite_file})
