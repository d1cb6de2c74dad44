# Sourced by scripts that run real servers, which set $root to the checkout. Puts Redis and PostgreSQL on the PATH.
# One that is missing is installed under .servers, without root: from Debian's packages, or else from conda-forge.

servers=$root/.servers
PATH=$PATH:$servers/bin

# Usage: expose FOLDER LIBRARY_PATH PROGRAM... Writes a wrapper for each program, and fails unless each one runs.
expose() {
  local folder=$1 libraries=$2 program
  shift 2
  for program; do
    LD_LIBRARY_PATH=$libraries "$folder/$program" --version || return
  done
  for program; do
    printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' "$libraries" "$folder/$program" >"$servers/bin/$program"
    chmod +x "$servers/bin/$program"
  done
}

# Unpacks a package and what it lacks here. The package lists are private, since the system's may be stale or absent.
from_debian() (
  local package=$1 home=$servers/debian/$1 archive
  shift
  local apt=(apt-get -o "Dir::State::Lists=$servers/apt/lists" -o "Dir::Cache=$servers/apt" -o Debug::NoLocking=1)
  command -v apt-get && mkdir -p "$servers/apt/lists/partial" "$home" && cd "$home" && "${apt[@]}" update || return
  "${apt[@]}" download $("${apt[@]}" install --simulate --no-install-recommends "$package" | awk '/^Inst /{print $2}') ||
    return
  for archive in *.deb; do
    dpkg -x "$archive" . && rm "$archive" || return
  done
  local program libraries=("$home"/usr/lib/*-linux-*)
  program=$(find "$home" -path "*/bin/$1" -print -quit)
  expose "${program%/*}" "${libraries[0]}" "$@"
)

from_conda_forge() {
  local package=$1 home=$servers/conda-forge/$1
  shift
  micromamba create --yes --prefix "$home" --channel conda-forge "$package" && expose "$home/bin" "" "$@"
}

# Debian installs PostgreSQL's server outside the PATH.
from_system() {
  local found=(/usr/lib/postgresql/*/bin/"$2")
  shift
  expose "${found[0]%/*}" "" "$@"
}

# Usage: provide PACKAGE PROGRAM... The package has the same name in Debian and conda-forge.
provide() {
  local package=$1 program missing=
  for program in "${@:2}"; do
    "$program" --version >/dev/null 2>&1 || missing=$program
  done
  [[ -n $missing ]] || return 0
  echo "Installing $package under $servers..." >&2
  mkdir -p "$servers/bin"
  { from_system "$@" || from_debian "$@" || from_conda_forge "$@"; } </dev/null >"$servers/$package.log" 2>&1 || {
    echo "tallybird: cannot install $package from Debian or conda-forge; put $missing on the PATH (log: $servers/$package.log)" >&2
    return 1
  }
}

provide redis-server redis-server
provide postgresql initdb postgres
