#!/usr/bin/env bash
# Gives each peer an environment of its own, once, and starts the benchmark. Called by ./run.
set -euo pipefail
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck source=scripts/conda.sh
source "$ROOT/scripts/conda.sh"

PEERS="$DEPS/peers-1"

# install_peer DIR PIP-ARGUMENTS...
install_peer() {
  say "installing $2 for the benchmark (once)"
  python -m venv --without-pip "$1"
  python -m pip --python "$1/bin/python" install --quiet --no-compile "${@:2}"
}

# LOTUS's requirements but for sentence-transformers, which brings gigabytes that no job uses.
install_lotus() {
  install_peer "$1" lotus-ai==1.2.4 --no-deps
  install_peer "$1" litellm==1.116.0 backoff faiss-cpu 'numpy<2' 'pandas<3' pillow requests tqdm \
    --no-warn-conflicts
}

once "$PEERS/lotus" install_lotus
once "$PEERS/blendsql" install_peer blendsql==0.1.28
PYTHONPATH="$ROOT" exec python -m bench --peers-dir "$PEERS" "$@"
