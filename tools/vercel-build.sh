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
PATH=${CARGO_HOME:-$HOME/.cargo}/bin:$PATH
if ! command -v cargo >/dev/null; then
    curl --proto '=https' --tlsv1.2 -sSf https://sh.rustup.rs | sh -s -- -y --profile minimal --no-modify-path
fi
exec cargo run --release --locked --package attestry -- "$@"
