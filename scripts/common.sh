# shellcheck shell=bash
# The start of every script: strict mode, the toolchain, the checkout as working folder, and shared functions.

set -euo pipefail
# shellcheck source=scripts/env
source "$(dirname "${BASH_SOURCE[0]}")/env"
CALLER_DIR=$PWD
export CALLER_DIR
cd "$FLOORPLAN_ROOT"

fail() {
  echo "$*" >&2
  exit 1
}

# locked FILE COMMAND...: waits for others that hold FILE. Perl takes the lock because macOS has no flock(1).
locked() {
  local file=$1
  shift
  mkdir -p "$(dirname "$file")"
  (
    perl -e 'flock STDIN, 2 or die "Cannot lock: $!"' <&9
    "$@"
  ) 9>"$file"
}

# once FOLDER COMMAND...: runs the command that fills FOLDER, unless an earlier run finished it.
once() {
  [[ -e $1/.complete ]] || locked "$1.lock" fill "$@"
}

fill() {
  local folder=$1
  shift
  [[ -e $folder/.complete ]] && return
  rm -rf "$folder"
  "$@"
  touch "$folder/.complete"
}

# conda_environment FILE: installs the environment that scripts/FILE describes into `cached FILE`.
conda_environment() {
  once "$(cached "$1")" create_environment "$1"
}

create_environment() {
  local conda
  conda=$(command -v micromamba || command -v mamba || command -v conda) ||
    fail 'Floorplan gets its compilers from conda-forge: install micromamba, mamba or conda, and run this again.'
  echo "Installing scripts/$1 into $(cached "$1")" >&2
  "$conda" env create --quiet --yes --prefix "$(cached "$1")" --file "scripts/$1" >&2
}

# node_packages FOLDER: installs the packages of FOLDER's lock file, if it has changed.
node_packages() {
  local stamp=$1/node_modules/.installed-lock.json
  cmp -s "$1/package-lock.json" "$stamp" && return
  # With scripts, npm would run this package's `prepare`, which comes back here.
  npm install --prefix "$1" --no-save --include=dev --ignore-scripts --global=false --dry-run=false >&2
  cp "$1/package-lock.json" "$stamp"
}

# configure PRESET: prepares build/PRESET, afresh if the toolchain or the libraries have changed.
configure() {
  local stamp=build/$1/.configured-for inputs="$PWD $FLOORPLAN_TOOLCHAIN $FLOORPLAN_LIBRARIES"
  [[ -e $stamp && $(<"$stamp") == "$inputs" ]] && return
  cmake --preset "$1" --fresh --log-level=WARNING >&2
  echo "$inputs" >"$stamp"
}
