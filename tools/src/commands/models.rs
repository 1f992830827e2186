//! `attestry models`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result};

use crate::models;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The folder to put them in [default: attestry/models in this user's data folder, where the
    /// other commands look]
    #[arg(long, value_name = "DIR", env = models::VARIABLE)]
    out: Option<PathBuf>,
}

impl Options {
    pub(super) async fn run(self) -> Result<()> {
        let folder = self.out.or_else(models::default_folder);
        let folder = folder.context("this user has no home folder. Name a folder with --out.")?;
        eprintln!("Downloading PaddlePaddle's PP-OCRv6 tiny models (6 MB, Apache-2.0).");
        models::download(&folder).await?;
        Ok(writeln!(io::stdout(), "The OCR models are in {}", folder.display())?)
    }
}
