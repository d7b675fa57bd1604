#!/usr/bin/env bash
# convert.sh ENVIRONMENT_FILE ARGS...: runs llama.cpp's converter, after installing what it lacks.
# The program carries this script, and runs it when a model has no GGUF file.
set -euo pipefail
# shellcheck source=scripts/conda.sh
source "$(dirname "${BASH_SOURCE[0]}")/conda.sh"

tools="$DEPS/converter-$(fingerprint <"$1")"
once "$tools" create_environment "$1"
export PATH="$tools/bin:$PATH"
install_llama_source

# Offline, and with no modules from earlier downloads, so that no repository's code can be fetched.
HF_HUB_OFFLINE=1 HF_HOME="$(dirname "$1")/empty" HF_MODULES_CACHE="$(dirname "$1")/empty" \
  exec python -E -s "$LLAMA_SOURCE/convert_hf_to_gguf.py" "${@:2}"
