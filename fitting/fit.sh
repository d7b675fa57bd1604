#!/usr/bin/env bash
# ./run fit DATA: refits src/planner/weights.tsv. DATA holds wikitq, hitab, tabfact and longtables.
# Each round plans with the weights of the round before, beginning with those that are checked in.
set -euo pipefail
data=$(realpath "${1:?name the folder that holds the datasets}")
cd "$(dirname "${BASH_SOURCE[0]}")/.."

python fitting/practice/make.py "$data" build/practice
for _ in $(seq "${ROUNDS:-2}"); do
  build/bin/fit_ranker fit src/planner/weights.tsv fitting/priors.tsv \
    'build/practice/questions.jsonl@*@1.5' "$data/wikitq:train@*[01].csv" \
    "$data/hitab@*[0-3]" "$data/tabfact@*[0-1].html.csv@0.4"
done
