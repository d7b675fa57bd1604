room(table rowsight_util duckdb)
