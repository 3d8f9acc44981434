#!/usr/bin/env bash
# Installs one pinned part of the toolchain into .toolchain/. The Makefile calls it.
#   compilers  Emscripten, Clang, CMake, and the headers or sources of the C++ libraries
#   linters    clang-format, clang-tidy, ruff and mypy
#   reference  PyTorch for tuning, and the other engines that `make verify` and `make bench` compare with
#   llama      llama.cpp, whose server is the bot in `make verify`
#   chromium   the system's browser, which the benchmarks drive
#   browser    its headless shell, which is enough for the tests, unless the browser is there
#   prosody    the system's XMPP server, which the tests start on loopback
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)/.toolchain
mkdir -p "$root"

fail() {
  echo "$1" >&2
  exit 1
}

create_prefix() {
  command -v micromamba >/dev/null ||
    fail "Install micromamba (https://mamba.readthedocs.io), which fetches the pinned toolchain, and run make again."
  echo "Installing ${*:2}"
  rm -rf "${root:?}/$1"
  micromamba create --quiet --yes --no-pyc --prefix "$root/$1" --override-channels --channel conda-forge "${@:2}"
}

has_emscripten() {
  [[ $(emcc -dumpversion 2>/dev/null) =~ ^([0-9]+)\. ]] && ((BASH_REMATCH[1] >= 4))
}

install_compilers() {
  local packages=(clangxx=21.1.8 cmake=4.4.4 ninja=1.13.2 python=3.12 pip
    libhwy=1.4.0 fmt=12.2.0 nlohmann_json=3.12.0 catch2=3.16.0)
  if ! has_emscripten; then
    packages+=(emscripten=4.0.9)
    # This Emscripten depends on a Binaryen that is too old for its own optimised links.
    create_prefix binaryen binaryen=121
  fi
  create_prefix env "${packages[@]}"

  # These two are compiled to WebAssembly, so they come as source, from their Python distributions.
  rm -rf "$root/sources"
  "$root/env/bin/pip" download --quiet --no-deps --require-hashes --dest "$root/sources" -r "$here/sources.txt"
  for archive in "$root"/sources/*.tar.gz; do
    name=$(basename "$archive")
    mkdir "$root/sources/${name%%-*}"
    tar -xf "$archive" -C "$root/sources/${name%%-*}" --strip-components 1
  done
}

install_linters() {
  # From version 22, clang-tidy skips the libraries' headers, which makes it several times faster.
  create_prefix clang-tools clang=22.1.0 clang-tools=22.1.0
  "$root/env/bin/python" -m venv --clear "$root/linters"
  "$root/linters/bin/pip" install --quiet --no-compile -r "$here/linters.txt"
}

install_reference() {
  create_prefix reference python=3.12 pip pytorch-cpu=2.13.0
  # Python compiles what is imported, which is a small part of these.
  "$root/reference/bin/pip" install --quiet --no-compile -r "$here/reference.txt"
}

install_llama() {
  create_prefix llama 'llama.cpp=9222=cpu*'
}

# Installs the Debian package $1 with the options after $2, or fails with the advice $2.
install_from_debian() {
  if ((EUID != 0)) || ! command -v apt-get >/dev/null; then fail "$2"; fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${@:3}" "$1" >/dev/null
}

CHROMIUM_ADVICE="Install Chromium and put it on PATH as 'chromium', or set CHROMIUM to its path."

install_chromium() {
  if [[ -n ${CHROMIUM:-} ]] || command -v chromium >/dev/null; then return; fi
  install_from_debian chromium "$CHROMIUM_ADVICE"
}

install_browser() {
  if [[ -n ${CHROMIUM:-} ]] || command -v chromium-headless-shell chromium >/dev/null; then return; fi
  install_from_debian chromium-headless-shell "$CHROMIUM_ADVICE" --no-install-recommends fonts-liberation
}

install_prosody() {
  if command -v prosody >/dev/null; then return; fi
  install_from_debian prosody "Install Prosody 0.12 or later and put it on PATH." --no-install-recommends
  # The package also starts a server that is open to the network, which nobody asked for.
  if [[ -d /run/systemd/system ]]; then systemctl disable --now prosody; fi
}

"install_$1"
