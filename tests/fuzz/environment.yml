# Clang and its fuzzer runtime, which only `./run fuzz` needs.
name: rowsight-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22.1.0
  - compiler-rt=22.1.0
