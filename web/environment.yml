# Builds and checks the web page. scripts/web.sh installs it.
name: rowsight-web
channels:
  - conda-forge
  - nodefaults
dependencies:
  - nodejs=24.16.0
