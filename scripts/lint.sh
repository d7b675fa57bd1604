#!/usr/bin/env bash
# Checks the named files, or all of them. With --fix, only reformats. Called by ./run.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fix=false
if [[ "${1:-}" == --fix ]]; then
  fix=true
  shift
fi
[[ $# -gt 0 ]] || set -- run .ci apps bench examples fitting include python scripts src tests web
files=$(find "$@" -name node_modules -prune -o -type f -print)

# on PATTERN COMMAND...: runs the command on the files whose path matches.
on() {
  local matching
  matching=$(grep -E "$1" <<<"$files") || return 0
  xargs "${@:2}" <<<"$matching"
}

# on_web PATTERN TOOL ARGS...: the same for the page's tools, which run inside web/.
on_web() {
  local all=$files files
  files=$(sed -E 's|^[^/]|../&|' <<<"$all")
  on "$1" scripts/web.sh "${@:2}"
}
page_files='/web/.*\.(css|html|js|json|tsx?)$|openapi\.json$'

if $fix; then
  on '\.(cpp|h)$' clang-format -i
  on '\.pyi?$' ruff format --quiet
  on_web "$page_files" prettier --config package.json --write --log-level warn
  exit
fi
on '\.(cpp|h)$' clang-format --dry-run --Werror
on '\.pyi?$' ruff format --check --quiet
on '\.pyi?$' ruff check --quiet
on '^(bench|fitting|python|scripts|src)/.*\.pyi?$' mypy
on '(\.sh|(^|/)run)$' shellcheck --external-sources
on_web "$page_files" prettier --config package.json --check --log-level warn
on_web '/web/.*\.(js|tsx?)$' eslint
if grep -qE '\.tsx?$' <<<"$files"; then scripts/web.sh tsc; fi
# clang-tidy comes without built-in headers, and does not know the compiler's own search path.
on '\.cpp$' -n 1 -P "$JOBS" clang-tidy --quiet -p build \
  --extra-arg="-idirafter$("$CC" -print-file-name=include)" \
  --extra-arg="-idirafter$(dirname "$CC")/../include"
echo "lint passed"
