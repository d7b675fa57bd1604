room(model rowsight_util llama-common)
