//! The code that reads records and signs must stay out of the caseworker's browser.

use std::process::Command;

use crate::office::repository;

fn depends_on(page: &str, dependency: &str) -> bool {
    let output = Command::new(env!("CARGO"))
        .args(["tree", "--frozen", "--all-features", "--prefix=none", "--edges=normal,build"])
        .args(["--target=wasm32-unknown-unknown", "--package", page])
        // rustc hangs under the library that `faketime` preloads.
        .env_remove("LD_PRELOAD")
        .current_dir(repository(""))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let tree = String::from_utf8(output.stdout).unwrap();
    tree.lines().any(|line| line.split(' ').next() == Some(dependency))
}

#[test]
fn only_the_desk_depends_on_the_issuer() {
    let pages = ["desk", "broker", "frame"];
    assert_eq!(pages.map(|page| depends_on(page, "issuer")), [true, false, false]);
}

#[test]
fn the_frame_does_without_yew() {
    assert_eq!(["desk", "frame"].map(|page| depends_on(page, "yew")), [true, false]);
}
