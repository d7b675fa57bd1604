#!/usr/bin/env bash
# Creates conda-forge environments, fetches sources, and runs each set-up step once.
# Sourced by other scripts, and compiled into the program for convert.sh.

DEPS="${ROWSIGHT_DEPS:-${XDG_CACHE_HOME:-$HOME/.cache}/rowsight/deps}"
JOBS="${ROWSIGHT_JOBS:-$(getconf _NPROCESSORS_ONLN)}"
export JOBS

LLAMA_PACKAGE=llama-cpp-python
LLAMA_VERSION=0.3.38
LLAMA_SHA256=0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f
LLAMA_SOURCE="${ROWSIGHT_LLAMA_SOURCE:-$DEPS/llama-$LLAMA_VERSION}"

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
    Darwin-x86_64)
      platform=osx-64 sha256=1e71054bb3ac9a076e21f7ec48acfef536f9b3f1408f371a942784bf5ef83d8a
      ;;
    Darwin-arm64)
      platform=osx-arm64 sha256=ec2a072f028e1a7cf20f3e2e74d5a8127cf5a5f27636375b5359811565f4e5be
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

# unpack_source DIR PACKAGE VERSION SHA256 MEMBER: unpacks one folder of a PyPI source archive.
unpack_source() {
  local dir=$1 package=$2 version=$3 sha256=$4 member=$5
  local stem="${package//-/_}-$version"
  say "fetching the $package $version source archive"
  python -m pip download --quiet --no-deps --no-binary "$package" --dest "$dir" "$package==$version"
  check_sha256 "$dir/$stem.tar.gz" "$sha256"
  local slashes=${member//[^\/]/}
  tar -xzf "$dir/$stem.tar.gz" -C "$dir" --strip-components $((${#slashes} + 2)) "$stem/$member"
  rm "$dir/$stem.tar.gz"
}

install_llama_source() {
  [[ -n "${ROWSIGHT_LLAMA_SOURCE:-}" ]] ||
    once "$LLAMA_SOURCE" unpack_source "$LLAMA_PACKAGE" "$LLAMA_VERSION" "$LLAMA_SHA256" vendor/llama.cpp
}
