# shellcheck shell=bash
# Sourced by the other scripts: the Debian packages that each needs, and how to get them.

# shellcheck disable=SC2034
{
    BUILD_PACKAGES=(gcc libc6-dev make zlib1g-dev libcsv-dev libjansson-dev libarchive-dev libyaml-dev
        libexpat1-dev nettle-dev)
    TEST_PACKAGES=(g++ libgtest-dev libarchive-tools)
    BENCH_PACKAGES=(isal pigz libarchive-tools time zip p7zip-full zstd tabix)
}
[[ $(uname -m) == x86_64 ]] && BUILD_PACKAGES+=(libisal-dev)

is_installed() {
    [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

# Installs those that are missing. Where it cannot, it names them, and lets the build have its try.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This needs your system's equivalents of these Debian packages: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "Without root or sudo, these cannot be installed: ${missing[*]}" >&2
            return
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq >&2 || echo "Trying with the package lists at hand." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
}
