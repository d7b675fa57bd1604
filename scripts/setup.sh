#!/usr/bin/env bash
# Installs what the build needs into a folder that all checkouts share. Sourced by ./run.
# Each step ends by writing a `.done` mark, so an interrupted one is taken up again.

: "${ROOT:?must name the checkout}"

DUCKDB_VERSION=1.5.1
DUCKDB_SHA256=b370d1620a34a4538ef66524fcee9de8171fa263c701036a92bc0b4c1f2f9c6d

# shellcheck source=scripts/conda.sh
source "$ROOT/scripts/conda.sh"

cpu_features() {
  grep -m1 -E '^(flags|Features)' /proc/cpuinfo 2>/dev/null || sysctl -n machdep.cpu.brand_string
}

ENV_DIR="$DEPS/env-$(fingerprint <"$ROOT/environment.yml")"
DUCKDB_HEADERS="$DEPS/duckdb-$DUCKDB_VERSION"
LLAMA_BUILD="$DEPS/llama-build-$({ echo "$LLAMA_SOURCE ${ROWSIGHT_GPU:-}" && cpu_features &&
  grep -E 'compiler|openssl' "$ROOT/environment.yml"; } | fingerprint)"

KERNELS_BUILD="$LLAMA_BUILD/portable"
KERNELS="${ROWSIGHT_KERNELS:-x64 haswell alderlake skylakex cascadelake zen4}"

unpack_duckdb_header() {
  unpack_source "$1" duckdb "$DUCKDB_VERSION" "$DUCKDB_SHA256" external/duckdb/src/include
  rm -r "${1:?}/duckdb" "$1"/duckdb*.hpp
}

configure_llama() {
  cmake -S "$LLAMA_SOURCE" -B "$1" -G Ninja -Wno-dev --log-level=WARNING \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_PREFIX_PATH="$ENV_DIR" -DCMAKE_BUILD_RPATH_USE_ORIGIN=ON \
    -DBUILD_SHARED_LIBS=ON -DGGML_CCACHE=OFF -DLLAMA_OPENSSL=OFF -DLLAMA_BUILD_TESTS=OFF \
    -DLLAMA_BUILD_EXAMPLES=OFF -DLLAMA_BUILD_APP=OFF -DLLAMA_USE_PREBUILT_UI=OFF "${@:2}"
}

build_llama() {
  local gpu=()
  case "${ROWSIGHT_GPU:-}" in
    "") ;;
    cuda) gpu=(-DGGML_CUDA=ON) ;;
    vulkan) gpu=(-DGGML_VULKAN=ON) ;;
    *) die "ROWSIGHT_GPU is '$ROWSIGHT_GPU'; use cuda or vulkan (Apple machines get Metal without it)" ;;
  esac
  say "building llama.cpp for this CPU (once; about 5 minutes on 2 cores)"
  configure_llama "$1" -DGGML_NATIVE=ON ${gpu[@]+"${gpu[@]}"}
  cmake --build "$1" --parallel "$JOBS" --target llama llama-common mtmd
}

# The libggml that looks for its kernels at run time. With them, it would need all 14 sets built.
build_kernel_loader() {
  configure_llama "$1" -DGGML_NATIVE=OFF -DGGML_BACKEND_DL=ON -DGGML_CPU=OFF -DLLAMA_BUILD_COMMON=OFF
  cmake --build "$1" --parallel "$JOBS" --target ggml
  configure_llama "$1" -DGGML_CPU=ON -DGGML_CPU_ALL_VARIANTS=ON
}

build_kernels() {
  say "building the kernels for $2 processors (once; about a minute)"
  cmake --build "$KERNELS_BUILD" --parallel "$JOBS" --target "ggml-cpu-$2"
}

build_llama_tools() {
  say "building llama-server and llama-bench, for tests and benchmarks (once)"
  cmake --build "$LLAMA_BUILD" --parallel "$JOBS" --target llama-server llama-bench
}

# Puts the environment's compilers and tools first, without the cost of activating it.
use_environment() {
  export PATH="$ENV_DIR/bin:$PATH" CC="$ENV_DIR/bin/cc" CXX="$ENV_DIR/bin/c++"
  export CCACHE_DIR="$DEPS/ccache" CCACHE_BASEDIR="$ROOT" CCACHE_NOHASHDIR=1
}

install_dependencies() {
  once "$ENV_DIR" create_environment "$ROOT/environment.yml"
  ENV_DIR=$(realpath "$ENV_DIR")
  use_environment
  once "$DUCKDB_HEADERS" unpack_duckdb_header
  install_llama_source
  once "$LLAMA_BUILD" build_llama
}

install_llama_tools() { once "$LLAMA_BUILD/tools-built" build_llama_tools; }

install_kernels() {
  once "$KERNELS_BUILD" build_kernel_loader
  for kind in $KERNELS; do once "$KERNELS_BUILD/$kind-built" build_kernels "$kind"; done
}

# What CMakeLists.txt needs to be told, one argument a line.
cmake_arguments() {
  printf -- '-D%s\n' CMAKE_PREFIX_PATH="$ENV_DIR" CMAKE_CXX_COMPILER_LAUNCHER=ccache \
    LLAMA_SOURCE="$LLAMA_SOURCE" LLAMA_BUILD="$LLAMA_BUILD" DUCKDB_HEADERS="$DUCKDB_HEADERS"
}
