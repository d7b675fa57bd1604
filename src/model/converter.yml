# What llama.cpp's convert_hf_to_gguf.py needs. Installed when a model first has to be converted.
name: rowsight-converter
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12.15
  - pip=26.2.1
  - pytorch-cpu=2.13.0
  - transformers=4.57.6
  - sentencepiece=0.2.1
  - protobuf=7.35.1
  - numpy=2.5.4
