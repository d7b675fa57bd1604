#!/usr/bin/env bash
# Creates conda-forge environments, and runs each set-up step once. Sourced by other scripts.

DEPS="${ROWSIGHT_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/rowsight/deps}"
JOBS="${ROWSIGHT_JOBS:-$(getconf _NPROCESSORS_ONLN)}"
export JOBS

say() { echo "rowsight: $*" >&2; }
die() {
  say "$@"
  exit 1
}

fingerprint() { cksum | cut -d' ' -f1; }

check_sha256() {
  local actual
  actual=$({ sha256sum "$1" 2>/dev/null || shasum -a 256 "$1"; } | cut -d' ' -f1)
  [[ "$actual" == "$2" ]] && return
  rm -f "$1"
  die "$(basename "$1") arrived with the wrong checksum and was deleted; run the command again"
}

# locked FILE COMMAND...: runs the command while no other process holds the file.
locked() {
  local file=$1
  shift
  (
    if command -v flock >/dev/null && ! flock -n 9; then
      say "waiting for another rowsight set-up to finish"
      flock 9
    fi
    "$@"
  ) 9>"$file"
}

run_step() {
  local dir=$1 step=$2
  shift 2
  [[ -e "$dir/.done" ]] && return
  mkdir -p "$dir"
  "$step" "$dir" "$@" </dev/null >&2
  touch "$dir/.done"
}

# once DIR STEP ARGS...: runs `STEP DIR ARGS...` unless it has finished before.
once() {
  [[ -e "$1/.done" ]] && return
  mkdir -p "$(dirname "$1")"
  locked "$1.lock" run_step "$@"
}

install_micromamba() {
  local version=2.9.0-0 platform sha256
  case "$(uname -s)-$(uname -m)" in
    Linux-x86_64)
      platform=linux-64 sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3
      ;;
    Linux-aarch64)
      platform=linux-aarch64 sha256=9f93b974adcb4d166996af969b6cd371287d1a3e52733704727884d9b74cb7a7
      ;;
    *) die "no micromamba is known for $(uname -sm); put micromamba, mamba or conda on PATH" ;;
  esac
  say "installing micromamba $version"
  curl --fail --location --retry 3 --continue-at - --output "$1/micromamba" \
    "https://github.com/mamba-org/micromamba-releases/releases/download/$version/micromamba-$platform" ||
    die "could not download micromamba; check the network, or put micromamba, mamba or conda on PATH"
  check_sha256 "$1/micromamba" "$sha256"
  chmod +x "$1/micromamba"
}

# create_environment DIR FILE. Packages already downloaded stay in the installer's cache.
create_environment() {
  local installer
  if ! installer=$(command -v micromamba || command -v mamba || command -v conda); then
    once "$DEPS/micromamba" install_micromamba
    installer="$DEPS/micromamba/micromamba"
  fi
  say "installing the packages of $(basename "$2") (once)"
  rm -rf "$1"
  "$installer" env create --yes --prefix "$1" --file "$2"
}
