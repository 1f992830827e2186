//! `attestry models`, against a stand-in for the publisher's hub.

use std::{fs, path::Path, process::Output};

use axum::{Router, http::StatusCode, response::Redirect, routing::get};
use documents::ModelFiles;
use tokio::{net::TcpListener, runtime::Runtime};

use crate::office::{Office, mentions, repository};

const PUBLISHED: [&str; 3] = [
    "/PaddlePaddle/PP-OCRv6_tiny_det_onnx/resolve/main/inference.onnx",
    "/PaddlePaddle/PP-OCRv6_tiny_rec_onnx/resolve/main/inference.onnx",
    "/PaddlePaddle/PP-OCRv6_tiny_rec_onnx/resolve/main/inference.yml",
];

fn files_in(folder: &Path) -> [Option<Vec<u8>>; 3] {
    ModelFiles::NAMES.map(|name| fs::read(folder.join(name)).ok())
}

fn good_files() -> [Option<Vec<u8>>; 3] {
    files_in(&repository("target/models")).map(|file| Some(file.expect("run smoke/setup.sh")))
}

/// Runs the command against a hub that redirects to each of `files`, and refuses a missing one.
fn download(office: &Office, arguments: &str, files: [Option<Vec<u8>>; 3]) -> Output {
    let mut hub = Router::new();
    for (path, file) in PUBLISHED.into_iter().zip(files) {
        let stored = format!("/storage{path}");
        hub = hub.route(&stored, get(async || file.ok_or(StatusCode::FORBIDDEN)));
        hub = hub.route(path, get(async move || Redirect::temporary(&stored)));
    }
    let runtime = Runtime::new().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let endpoint = format!("http://{}/", listener.local_addr().unwrap());
    runtime.spawn(axum::serve(listener, hub).into_future());
    office.command(arguments).env("HF_ENDPOINT", endpoint).output().unwrap()
}

#[test]
fn the_models_go_where_the_other_commands_look() {
    let office = Office::new();
    let output = download(&office, "models", good_files());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let folder = office.path(".local/share/attestry/models");
    assert!(files_in(&folder) == good_files());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);

    office.write("scan.pdf", specimens::scan(64, 32, &[255; 64 * 32 * 4]));
    mentions(&office.run("read scan.pdf --json").out, &[r#""pictures":"recognised""#]);
}

#[test]
fn a_refused_download_leaves_no_folder() {
    let office = Office::new();
    let [detection, recognition, _] = good_files();
    let output = download(&office, "models --out ocr", [detection, recognition, None]);
    assert_eq!(output.status.code(), Some(1));
    mentions(&String::from_utf8_lossy(&output.stderr), &["inference.yml", "403", "HF_ENDPOINT"]);
    assert!(!office.path("ocr").exists());
}

#[test]
fn files_that_do_not_load_replace_nothing() {
    let office = Office::new();
    office.write("ocr/detection.onnx", "earlier");
    let [detection, _, settings] = good_files();
    let output =
        download(&office, "models --out ocr", [detection, Some("<html>".into()), settings]);
    assert_eq!(output.status.code(), Some(1));
    mentions(&String::from_utf8_lossy(&output.stderr), &["recognition.onnx", "Nothing was saved"]);
    assert_eq!(files_in(&office.path("ocr")), [Some("earlier".into()), None, None]);
}
