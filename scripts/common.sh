# shellcheck shell=bash
# What the other scripts share. They run from any folder, and keep their products in the checkout's build folders.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # For the scripts that source this one.
build_packages=(
  g++ ccache cmake ninja-build pkg-config libboost-dev libboost-iostreams-dev libbz2-dev libcctz-dev libcli11-dev libcpp-httplib-dev
  libexpat1-dev libfmt-dev libhwy-dev libicu-dev libjs-leaflet liblz4-dev libosmium2-dev libprotozero-dev
  librocksdb-dev libtbb-dev libtomlplusplus-dev libxxhash-dev
  nlohmann-json3-dev prometheus-cpp-dev zlib1g-dev libssl-dev libbrotli-dev tzdata
)

say() { printf '\n== %s\n' "$*" >&2; }

die() {
  printf '%s: %s\n' "$(basename "$0")" "$*" >&2
  exit 1
}

# Installs those of the Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    say "Not Debian or Ubuntu: going on as if these were installed: $*"
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ((EUID != 0)); then
    command -v sudo >/dev/null || die "install these packages as root first: ${missing[*]}"
    as_root=(sudo)
  fi
  say "Installing ${missing[*]}"
  # In turns, as apt fails if another script is using it.
  flock --close "$root/scripts" "${as_root[@]}" apt-get update -qq
  flock --close "$root/scripts" "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Unpacks it in build/nginx if the system has none. Installing the package would start a web server on port 80.
provide_nginx() {
  if PATH=$PATH:/usr/sbin:$root/build/nginx/usr/sbin command -v nginx >/dev/null; then return; fi
  command -v apt-get >/dev/null || return 0
  say "Unpacking nginx in $root/build/nginx"
  install_packages libpcre2-8-0 libssl-dev zlib1g
  local lists=$root/build/nginx/lists
  mkdir -p "$lists/partial"
  # With lists of its own, apt needs no root.
  local apt=(apt-get -qq -o "Dir::State::Lists=$lists" -o Dir::Cache= -o "APT::Sandbox::User=$(id -un)")
  (cd "$lists" && "${apt[@]}" update && "${apt[@]}" download nginx && dpkg-deb --extract nginx_*.deb ..) >&2
  rm -r "$lists"
}

# For the client tests and JavaScript's linters.
install_node_packages() {
  command -v npm >/dev/null || install_packages nodejs npm
  npm --prefix "$root/tests/clients" install --silent --no-audit --no-fund --no-package-lock --ignore-scripts >&2
}

# For the Python package: its tests, its example, its linters, and building a wheel without PyPI.
python_env=${XDG_CACHE_HOME:-$HOME/.cache}/waymark/python
install_python_packages() {
  local packages=(python=3.11 distributed mypy numpy ortools-python pip pybind11 pytest scikit-build-core shapely)
  install_packages pybind11-dev
  [[ $(cat "$python_env/packages.txt" 2>/dev/null) != "${packages[*]}" ]] || return 0
  command -v micromamba >/dev/null || die "install micromamba, which fetches these from conda-forge: ${packages[*]}"
  say "Installing ${packages[*]} in $python_env"
  rm -rf "$python_env"
  micromamba create --quiet --yes --no-pyc --prefix "$python_env" --channel conda-forge "${packages[@]}" >&2
  echo "${packages[*]}" >"$python_env/packages.txt"
}

# A compiler takes up to a gigabyte.
compile_jobs() {
  awk -v cores="$(nproc)" '/^MemTotal/ { fit = int($2 / 1e6); print (fit < 1 ? 1 : fit < cores ? fit : cores) }' /proc/meminfo
}

# build FOLDER TARGET [CMAKE_OPTION...]
build() {
  local folder=$root/$1 target=$2 generator=()
  shift 2
  say "Building $target in $folder"
  [[ -f $folder/CMakeCache.txt ]] || generator=(-G Ninja)
  cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >&2
  cmake --build "$folder" --target "$target" --parallel "$(compile_jobs)" >&2
}
