#!/usr/bin/env bash
# Runs the loader's fuzz targets, or the named ones, under the address and undefined-behaviour
# sanitizers, for FUZZ_SECONDS each. Findings land in build/fuzz. Called by ./run.
set -euo pipefail
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck source=scripts/setup.sh
source "$ROOT/scripts/setup.sh"
cd "$ROOT"

CLANG_DIR="$DEPS/fuzz-$(fingerprint <tests/fuzz/environment.yml)"
OUT=build/fuzz
FLAGS=(-std=c++20 -O1 -gline-tables-only "-fsanitize=fuzzer,address,undefined"
  -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)

build_targets() {
  local source object objects=()
  for source in tests/fuzz/targets.cpp src/table/{formats,layout,values}/*.cpp \
    src/table/{limits,names,sheet}.cpp src/util/{files,text}.cpp; do
    object="$OUT/${source//\//-}.o"
    ccache "$CLANG_DIR/bin/clang++" "${FLAGS[@]}" -Iinclude -Isrc -Itests \
      -isystem"$ENV_DIR/include"{,/libxml2,/uchardet} -c "$source" -o "$object"
    objects+=("$object")
  done
  "$CLANG_DIR/bin/clang++" "${FLAGS[@]}" "${objects[@]}" -o "$OUT/fuzz" -L"$ENV_DIR/lib" \
    -Wl,-rpath,"$ENV_DIR/lib" -l{fmt,icuuc,crypto,expat,xml2,zip,sqlite3,uchardet,z}
}

once "$CLANG_DIR" create_environment "$ROOT/tests/fuzz/environment.yml"
mkdir -p "$OUT"
build_targets
[[ $# -gt 0 ]] || set -- csv values xlsx json markup
for target in "$@"; do
  mkdir -p "$OUT/$target"
  ROWSIGHT_FUZZ_TARGET=$target "$OUT/fuzz" -max_total_time="${FUZZ_SECONDS:-600}" -max_len=2048 \
    -artifact_prefix="$OUT/$target-" -print_final_stats=1 "$OUT/$target" "tests/fuzz/seeds/$target"
done
