#!/usr/bin/env bash
# Sets up what a wheel's build needs, and prints the variables for it, each ended by a NUL.
set -euo pipefail
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck source=scripts/setup.sh
source "$ROOT/scripts/setup.sh"

[[ "$(uname -s)" == Linux ]] || die "pip can install rowsight only on Linux; use ./run in a checkout"
install_dependencies
# Other machines get the kernels that were built for them.
[[ "$(uname -m)" == x86_64 && -z "${ROWSIGHT_GPU:-}" ]] || KERNELS=""
[[ -z "$KERNELS" ]] || install_kernels
export ROWSIGHT_KERNELS="$KERNELS" ROWSIGHT_KERNELS_BUILD="$KERNELS_BUILD"
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL="$JOBS"
SKBUILD_CMAKE_ARGS=$(cmake_arguments | paste -sd ';')
export SKBUILD_CMAKE_ARGS
for name in PATH CC CXX SKBUILD_CMAKE_ARGS "${!CCACHE_@}" "${!CMAKE_@}" "${!ROWSIGHT_@}"; do
  printf '%s=%s\0' "$name" "${!name}"
done
