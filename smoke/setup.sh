#!/usr/bin/env bash
# Installs what the tests need and is missing, where it can, and otherwise says how.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:$PWD/target/tools/bin:/usr/sbin

# Keep in step with OLDEST_CHROMIUM in src/browser/driver.rs.
oldest_chromium=155

have() { command -v "$1" >/dev/null; }

# The major version of the first of the named programs that is installed, or 0.
major() {
    local name
    for name in "$@"; do
        if have "$name"; then
            "$name" --version 2>/dev/null | sed -nE '1s/^[^0-9]*([0-9]+)\..*/\1/p' | grep . && return
        fi
    done
    echo 0
}

# Debian's name for each thing that is missing or too old.
missing_packages() {
    local browser
    browser=$(major "${CHROMIUM:-chromium}" chromium-browser google-chrome google-chrome-stable \
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    if ((browser < oldest_chromium || $(major "${CHROMEDRIVER:-chromedriver}") != browser)); then
        echo chromium chromium-driver
    fi
    have "${FIREFOX:-firefox-esr}" || have firefox || echo firefox-esr
    have "${NGINX:-nginx}" || echo nginx
    # The printed forms are set in Arial, and the tests count their sheets. macOS always has it.
    [[ $OSTYPE == darwin* || $(fc-list : family 2>/dev/null) =~ Arial|Liberation\ Sans ]] ||
        echo fontconfig fonts-liberation
    # Papers in Chinese need a font that has its characters.
    [[ $OSTYPE == darwin* || -n $(fc-list :lang=zh-cn 2>/dev/null) ]] || echo fonts-wqy-microhei
    # Programs that we did not write check the redacted PDFs.
    have pdftotext || echo poppler-utils
    have qpdf || echo qpdf
    have tesseract || echo tesseract-ocr
    have openssl || echo openssl
    have shellcheck || echo shellcheck
    have git || echo git
    have npm || echo nodejs npm
    python3 -c 'import ensurepip' 2>/dev/null || echo python3 python3-venv
}

install_packages() {
    local packages as_root=()
    read -ra packages <<<"$(missing_packages | xargs)"
    ((${#packages[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    if have apt-get && { ((EUID == 0)) || have sudo; }; then
        echo "Installing ${packages[*]}" >&2
        # A stale index would give a Chromium that has no WebMCP.
        "${as_root[@]}" apt-get update -qq || true
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null || true
    fi
    if [[ -n $(missing_packages) ]]; then
        cat >&2 <<END
The tests still need: $(missing_packages | xargs)
Install them with your system's package manager; those are Debian's names. Chromium or Chrome must
be version $oldest_chromium or later, with a chromedriver of the same version. For a program that is not on the
PATH, set CHROMIUM, CHROMEDRIVER, FIREFOX, GECKODRIVER or NGINX.
END
        exit 1
    fi
}

install_rust_parts() {
    local target=wasm32-unknown-unknown
    [[ -d $(rustc --print target-libdir --target $target) ]] || rustup target add $target
    cargo fmt --version &>/dev/null || rustup component add rustfmt
    cargo clippy --version &>/dev/null || rustup component add clippy
}

install_geckodriver() {
    have "${GECKODRIVER:-geckodriver}" && return
    echo "Installing geckodriver into target/tools" >&2
    # conda-forge has it ready built, which saves some minutes.
    have micromamba && micromamba create -qy -p "$PWD/target/tools" -c conda-forge geckodriver && return
    cargo install --locked --debug --root target/tools geckodriver
}

# A real S3 server, for one test. Without it, that test says that it did not run.
install_seaweedfs() {
    if have micromamba && ! have weed && [[ ! -x target/seaweedfs/bin/weed ]]; then
        echo "Installing SeaweedFS into target/seaweedfs" >&2
        micromamba create -qy -p "$PWD/target/seaweedfs" -c conda-forge seaweedfs || true
    fi
}

install_packages
install_rust_parts
install_geckodriver
install_seaweedfs
if [[ ! smoke/node_modules/.package-lock.json -nt smoke/package-lock.json ]]; then
    npm ci --prefix smoke --no-audit --no-fund
fi
if [[ ! target/python/installed -nt smoke/requirements.txt ]]; then
    python3 -m venv target/python
    target/python/bin/pip install --quiet --disable-pip-version-check -r smoke/requirements.txt
    touch target/python/installed
fi
if [[ ! target/models/recognition.yml -nt smoke/ocr_models.py ]]; then
    target/python/bin/python smoke/ocr_models.py target/models
fi
