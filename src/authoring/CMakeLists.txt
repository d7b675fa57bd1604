room(authoring rowsight_eval)
# The model takes nearly all the time here, and optimising would lengthen a first build.
target_compile_options(rowsight_authoring PRIVATE -O0)
