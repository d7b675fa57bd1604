#!/usr/bin/env bash
# scripts/web.sh TOOL ARGS...: runs node, or a tool of web/package.json, in web/.
# Installs them first if need be, into the folder that all checkouts share.
set -euo pipefail
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
# shellcheck source=scripts/conda.sh
source "$ROOT/scripts/conda.sh"
cd "$ROOT/web"

install_packages() {
  say "installing the web page's packages (once)"
  cp .npmrc package.json package-lock.json "$1"
  cd "$1"
  npm ci
}

node_dir="$DEPS/node-$(fingerprint <environment.yml)"
packages="$DEPS/web-$(cat environment.yml package-lock.json | fingerprint)"
once "$node_dir" create_environment "$PWD/environment.yml"
export PATH="$packages/node_modules/.bin:$node_dir/bin:$PATH"
once "$packages" install_packages
# A real folder is left alone: it is how someone tries other versions.
[[ -d node_modules && ! -L node_modules ]] || ln -sfn "$packages/node_modules" node_modules
exec "$@"
