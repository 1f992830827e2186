//! The folder of OCR models: where it is, loading it, and downloading it from the publisher.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use documents::{ModelFiles, Ocr};
use reqwest::{Client, redirect::Policy};

use crate::client;

/// Names the folder, where no option does.
pub const VARIABLE: &str = "ATTESTRY_MODELS";

const HUB: &str = "https://huggingface.co";
/// The path on the hub of each of [`ModelFiles::NAMES`].
const SOURCES: [&str; 3] = [
    "PaddlePaddle/PP-OCRv6_tiny_det_onnx/resolve/main/inference.onnx",
    "PaddlePaddle/PP-OCRv6_tiny_rec_onnx/resolve/main/inference.onnx",
    "PaddlePaddle/PP-OCRv6_tiny_rec_onnx/resolve/main/inference.yml",
];
/// Many times the largest of the files.
const LARGEST_FILE: usize = 64 << 20;

/// Where this user's models are kept, unless another folder is named.
pub fn default_folder() -> Option<PathBuf> {
    let set = ["XDG_DATA_HOME", "LOCALAPPDATA"].into_iter().filter_map(env::var_os);
    let base = set.map(PathBuf::from).find(|path| path.is_absolute());
    Some(base.or_else(|| Some(env::home_dir()?.join(".local/share")))?.join("attestry/models"))
}

/// The `named` folder, which must have every file, or else the default one if it has them.
pub fn find(named: Option<&Path>) -> Result<Option<PathBuf>> {
    let missing =
        |folder: &Path| ModelFiles::NAMES.into_iter().find(|name| !folder.join(name).is_file());
    let Some(folder) = named else {
        return Ok(default_folder().filter(|folder| missing(folder).is_none()));
    };
    match missing(folder) {
        None => Ok(Some(folder.to_owned())),
        Some(name) => bail!("{} has no {name}. {}", folder.display(), remedy(folder)),
    }
}

/// Loads the models in `folder`.
pub fn load(folder: &Path) -> Result<Ocr> {
    start(folder, read(folder)?)
}

/// The contents of each of [`ModelFiles::NAMES`] in `folder`, once they have been seen to work.
pub fn checked_files(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let files = read(folder)?;
    start(folder, files.clone())?;
    Ok(files.into())
}

fn read(folder: &Path) -> Result<[Vec<u8>; 3]> {
    let [detection, recognition, settings] = ModelFiles::NAMES.map(|name| {
        let path = folder.join(name);
        fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
    });
    Ok([detection?, recognition?, settings?])
}

fn start(folder: &Path, files: [Vec<u8>; 3]) -> Result<Ocr> {
    Ocr::new(ModelFiles::new(files))
        .map_err(|error| anyhow!("{}: {error}. {}", folder.display(), remedy(folder)))
}

fn remedy(folder: &Path) -> String {
    format!("Get the OCR models with `attestry models --out {}`.", folder.display())
}

/// Downloads the models into `folder`, from Hugging Face or the mirror that `HF_ENDPOINT` names.
/// The folder is not touched until every file has arrived and has been seen to work.
pub async fn download(folder: &Path) -> Result<()> {
    let hub = env::var("HF_ENDPOINT").ok().filter(|hub| !hub.is_empty());
    let hub = hub.as_deref().unwrap_or(HUB).trim_end_matches('/');
    // The hub redirects large files to its storage.
    let client = client::builder()
        .redirect(Policy::limited(10))
        .connect_timeout(Duration::from_secs(15))
        .read_timeout(Duration::from_mins(1))
        .timeout(Duration::from_mins(15))
        .build()?;
    let mut contents = [const { Vec::new() }; 3];
    for ((bytes, source), name) in contents.iter_mut().zip(SOURCES).zip(ModelFiles::NAMES) {
        let url = format!("{hub}/{source}");
        *bytes = match fetch(&client, &url).await {
            Ok(bytes) => bytes,
            Err(error) => bail!(
                "cannot download {name} from {url}: {error:#}. Try again, or set HF_ENDPOINT to a \
                 mirror, or run this on another computer and copy the folder."
            ),
        };
    }
    if let Err(error) = Ocr::new(ModelFiles::new(contents.clone())) {
        bail!("{hub} sent the wrong thing: {error}. A proxy may be in the way. Nothing was saved.");
    }
    save(folder, &contents).with_context(|| format!("cannot write in {}", folder.display()))
}

async fn fetch(client: &Client, url: &str) -> Result<Vec<u8>> {
    let mut response = client.get(url).send().await.map_err(reqwest::Error::without_url)?;
    ensure!(response.status().is_success(), "it answered {}", response.status());
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(reqwest::Error::without_url)? {
        body.extend_from_slice(&chunk);
        ensure!(body.len() <= LARGEST_FILE, "it is far too large");
    }
    Ok(body)
}

/// Writes all the files before it gives any its name, so that a full disk leaves the old ones.
fn save(folder: &Path, contents: &[Vec<u8>; 3]) -> Result<()> {
    fs::create_dir_all(folder)?;
    let staging = tempfile::tempdir_in(folder)?;
    for (name, bytes) in ModelFiles::NAMES.into_iter().zip(contents) {
        site::durable::replace_via(staging.path(), &staging.path().join(name), bytes)?;
    }
    for name in ModelFiles::NAMES {
        fs::rename(staging.path().join(name), folder.join(name))?;
    }
    Ok(())
}
