//! Reads a PDF with Poppler, which we did not write.

use std::{ffi::OsStr, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

/// What `program` prints.
pub fn run(program: &str, arguments: &[&dyn AsRef<OsStr>]) -> Result<String> {
    let output = Command::new(program).args(arguments).output();
    let output = output.with_context(|| format!("{program} did not start. Run smoke/setup.sh."))?;
    ensure!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// The text of a PDF, with each run of white space as one space.
pub fn text(file: &Path) -> Result<String> {
    let text = run("pdftotext", &[&"-raw", &file, &"-"])?;
    Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
}
