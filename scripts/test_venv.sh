#!/usr/bin/env bash
# Prints the Python of the virtual environment that holds tests/requirements.txt, and makes it once.
set -euo pipefail
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck source=scripts/conda.sh
source "$ROOT/scripts/conda.sh"

REQUIREMENTS="$ROOT/tests/requirements.txt"
VENV="$DEPS/test-venv-$(cat "$REQUIREMENTS" "$ROOT/environment.yml" | fingerprint)"

install_requirements() {
  say "installing the Python packages that only tests use (once)"
  python -m venv --without-pip "$1"
  python -m pip --python "$1/bin/python" install --quiet --no-compile --requirement "$REQUIREMENTS"
}

once "$VENV" install_requirements
echo "$VENV/bin/python"
