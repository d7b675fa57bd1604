#!/usr/bin/env bash
# compare_methods.sh DATA OUT [SCALE [OPTION...]]: runs experiments/small-model.json, and writes its
# log and report into OUT. Repeat the command to resume it.
# DATA holds longtables/, and any of wikitq/, tabfact/, hitab/ and tablebench/; the others are
# downloaded. SCALE multiplies the sample sizes. The options go to `rowsight eval`.
set -euo pipefail
if [[ $# -lt 2 ]]; then
  echo "Usage: $0 DATA OUT [SCALE [OPTION...]]" >&2
  exit 2
fi
root="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
data=$1 out=$2 scale=${3:-1}
options=("${@:4}")
[[ " ${options[*]-} " =~ \ --(model|endpoint)[\ =] ]] ||
  options+=(--model HuggingFaceTB/SmolLM2-1.7B-Instruct)

mkdir -p "$out"
# A log is refused by any other build, so the run keeps a copy of the program.
if [[ ! -x "$out/rowsight" ]]; then
  "$root/run" build
  cp "$root/build/bin/rowsight" "$out/rowsight.partial"
  mv "$out/rowsight.partial" "$out/rowsight"
fi
[[ -e "$out/slices/questions.jsonl" ]] ||
  "$root/run" exec python "$root/scripts/slice_tables.py" "$data/longtables" "$out/slices" >&2

datasets=("slices=$out/slices")
for name in wikitq tabfact hitab tablebench; do
  [[ ! -d "$data/$name" ]] || datasets+=("$name=$data/$name")
done
# Each scale has its own cache, so that no answer is timed on the work of an earlier run.
exec "$out/rowsight" eval --experiment "$root/experiments/small-model.json" "${datasets[@]}" \
  --scale "$scale" --log "$out/scale-$scale.jsonl" --cache-dir "$out/cache-$scale" "${options[@]}"
