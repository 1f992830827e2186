#!/usr/bin/env bash
# The one test command: sets up, then runs every linter and every test. Any arguments go to
# `cargo test`. A step that fails does not stop the others.
#
# With --quick, it runs only the tests of the logic crates. Those need nothing but Rust.
set -uo pipefail
cd -P "$(dirname "$0")/.." || exit

if [[ ${1:-} == --quick ]]; then
    shift
    # Left out are the crates that embed the pages, those that only a browser can run, and those
    # that need the OCR models.
    exec cargo test --locked --no-fail-fast --workspace \
        --exclude={smoke,attestry,site,bundler,revenue,health,housing} \
        --exclude={broker,transport,reader,desk,scanner,workbook,frame,ui,web,teamwork} \
        --exclude={documents,redacted_pdf} "$@"
fi

smoke/setup.sh || exit
PATH=$PWD/smoke/node_modules/.bin:$PATH
# Browser tests spend part of their time waiting, so one more than there are cores keeps them busy.
export RUST_TEST_THREADS=${RUST_TEST_THREADS:-$(($(getconf _NPROCESSORS_ONLN) + 1))}

failed=()
step() {
    local name=$1 start=$SECONDS
    shift
    echo "== $name" >&2
    "$@" || failed+=("$name")
    echo "== $name took $((SECONDS - start)) s" >&2
}

# The pages, with every crate of ours that they are made from.
clippy_for_wasm() {
    cargo tree --target wasm32-unknown-unknown --edges normal --prefix none \
        -p frame -p desk -p workbook -p scanner -p broker -p reader |
        awk -v ours="($PWD/" 'index($0, ours) { print "--package=" $1 }' | sort -u |
        xargs sh -c 'cargo clippy --locked --target wasm32-unknown-unknown "$@" -- -D warnings' -
}

step rustfmt cargo fmt --all --check
step shellcheck shellcheck .ci/run smoke/*.sh tools/*.sh
step eslint eslint --config smoke/eslint.config.js --max-warnings 0 .
step tsc tsc --project smoke/jsconfig.json
step "tsc for the service worker" tsc --project tools/site/jsconfig.json
step stylelint stylelint --config smoke/stylelint.config.js '{agencies,broker,shared}/**/*.css'
step ruff target/python/bin/ruff check --no-cache shared smoke/*.py
step mypy target/python/bin/mypy --strict --ignore-missing-imports --cache-dir target/mypy shared/scenarios smoke/*.py
step clippy cargo clippy --locked --workspace --all-targets -- -D warnings
step "clippy for wasm" clippy_for_wasm
step tests cargo test --locked --workspace --no-fail-fast "$@"

if ! command -v weed >/dev/null && [[ ! -x target/seaweedfs/bin/weed ]]; then
    echo "NOT RUN: the test of two hosts on SeaweedFS. Put micromamba or weed on the PATH to run it." >&2
fi
if ((${#failed[@]})); then
    printf 'FAILED: %s\n' "${failed[@]}" >&2
    exit 1
fi
echo "All passed in $SECONDS s." >&2
