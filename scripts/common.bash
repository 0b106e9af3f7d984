# What the scripts share. They run from the top of the repository.

build_packages=(
  cmake g++ ninja-build pkg-config
  libcli11-dev libcurl4 libcurl4-openssl-dev libfmt-dev libmd4c-dev libre2-dev libsqlite3-dev
  libsimdjson-dev libtomlplusplus-dev libutf8proc-dev libcsv-dev libisal-dev libminizip-dev libxxhash-dev libzstd-dev
  libkainjow-mustache-dev libmd4c-html0-dev zlib1g-dev
)
# shellcheck disable=SC2034  # used by the scripts that source this one
test_packages=(libcpp-httplib-dev libgmock-dev libgtest-dev)
build_folder=${BUILD_DIR:-build}

say() { printf '%s\n' "$*" >&2; }

is_installed() {
  local package=$1
  # Any flavour of libcurl will do, and installing a second would remove the first.
  if [[ $package == libcurl4-openssl-dev ]] && is_installed libcurl4-gnutls-dev; then return; fi
  [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]]
}

# install_packages [PACKAGE...]: whichever of these and of the build's packages are missing.
install_packages() {
  local package missing=() as_root=()
  if ! command -v apt-get >/dev/null; then
    say "This system has no apt-get, so nothing is installed. docs/install.md lists what is needed."
    return
  fi
  for package in "${build_packages[@]}" "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  ((EUID == 0)) || as_root=(sudo)
  if ((EUID == 0)) || command -v sudo >/dev/null; then
    say "Installing: ${missing[*]}"
    # One unreachable package source fails the update, though the others may have all we need.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 && return
  fi
  say "Some packages are missing, and could not be installed. Run this as root, then try again:"
  say "  apt-get update && apt-get install ${missing[*]}"
  exit 2
}

# build TARGET [CMAKE_OPTION...]
build() {
  local target=$1
  shift
  # Unlike -G, the variable leaves a folder that was set up for another generator as it is.
  if command -v ninja >/dev/null; then export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}; fi
  cmake -S . -B "$build_folder" --log-level=WARNING "$@" >&2
  cmake --build "$build_folder" --target "$target" \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" >&2
}
