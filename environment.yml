# Everything rowsight needs to build, run and check itself. `./run` installs it.
name: rowsight
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler=1.11.0
  - c-compiler=1.11.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - pkg-config=0.29.2
  - python=3.11.17
  - pip=26.2.1
  - libduckdb=1.5.1
  - cli11=2.7.2
  - nlohmann_json=3.12.0
  - inja=3.5.0
  - fmt=12.2.0
  - libcurl=8.23.0
  - openssl=3.6.5
  - icu=78.3
  - uchardet=0.0.8
  - libzip=1.12.1
  - expat=2.8.5
  - libsqlite=3.54.1
  - onednn=3.13.4
  - libxml2-devel=2.15.4
  - zlib=1.3.2
  - resvg=0.47.0
  - libedit=3.1.20260512
  - gtest=1.17.0
  - rapidcheck=2023.4.13
  - pytest=9.1.1
  - clang-tools=22.1.0
  - ruff=0.16.9
  - mypy=2.3.0
  - shellcheck=0.11.0
