#!/bin/sh
# Makes the release archive for this kind of computer, and prints its path.
#
#   tools/archive.sh [FOLDER]   default: target/archive
#   ATTESTRY                    a binary to pack in place of compiling this checkout
set -eu

top=$(cd "$(dirname "$0")/.." && pwd)
out=${1:-$top/target/archive}
binary=${ATTESTRY:-}
if [ -z "$binary" ]; then
    (cd "$top" && cargo build --release --locked --package attestry --target-dir target)
    binary=$top/target/release/attestry
fi

name=$("$binary" --version | tr ' ' -)-$(rustc --print host-tuple)
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name" "$out"
cp "$binary" "$stage/$name/attestry"
cp -R "$top/LICENSE" "$top/broker/redaction/data/NOTICE" "$top/docs" "$stage/$name"
tar -czf "$out/$name.tar.gz" -C "$stage" "$name"
(cd "$out" && { sha256sum "$name.tar.gz" 2>/dev/null || shasum -a 256 "$name.tar.gz"; }) >"$out/$name.tar.gz.sha256"
echo "$out/$name.tar.gz"
