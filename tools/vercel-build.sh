#!/bin/sh
# Builds one site on Vercel, so that one repository makes a project for each party. The result,
# with its routes and headers, goes to .vercel/output.
#
#   ATTESTRY_SITE    broker, or an agency
#   ATTESTRY_CONFIG  the deployment's configuration (default: attestry.toml)
#   ATTESTRY         a binary to use in place of compiling this checkout
set -eu

: "${ATTESTRY_SITE:?Set it to broker or an agency, in the settings of this Vercel project.}"
config=${ATTESTRY_CONFIG:-attestry.toml}
if [ ! -f "$config" ]; then
    echo "There is no $config. Run 'attestry init', fill it in and commit it." >&2
    exit 1
fi
set -- build --config "$config" --site "$ATTESTRY_SITE" --vercel-output

if [ -n "${ATTESTRY:-}" ]; then
    exec "$ATTESTRY" "$@"
fi

needed=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' "$(dirname "$0")/Cargo.toml")

# Whether there is a cargo that runs, and is of the needed version or a later one.
cargo_will_do() {
    cargo --version 2>/dev/null | awk -v needed="$needed" '
        NR == 1 {
            split($2, have, ".")
            split(needed, want, ".")
            ok = have[1] + 0 > want[1] + 0 || (have[1] + 0 == want[1] + 0 && have[2] + 0 >= want[2] + 0)
        }
        END { exit !ok }'
}

PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
if ! cargo_will_do; then
    echo "Attestry needs Rust $needed or later, so the stable version is being installed." >&2
    # A build image may choose an old toolchain by a variable, a file or rustup's default.
    export RUSTUP_TOOLCHAIN=stable
    if command -v rustup >/dev/null; then
        rustup toolchain install stable --profile minimal --no-self-update
        # The image's own cargo may come before rustup's.
        PATH=$(dirname "$(rustup which cargo)"):$PATH
    else
        curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs |
            RUSTUP_INIT_SKIP_PATH_CHECK=yes sh -s -- -y --profile minimal --no-modify-path
    fi
    # The shell remembers where it found the old cargo.
    hash -r
    if ! cargo_will_do; then
        echo "Rust $needed or later could not be installed. See the errors above." >&2
        exit 1
    fi
fi
exec cargo run --release --locked --package attestry -- "$@"
