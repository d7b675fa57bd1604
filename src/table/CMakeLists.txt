find_package(PkgConfig REQUIRED)
pkg_check_modules(table_formats REQUIRED IMPORTED_TARGET GLOBAL
                  expat libxml-2.0 libzip sqlite3 uchardet zlib)
room(table rowsight_util duckdb PkgConfig::table_formats)
