//! The npm tools of `smoke/package.json`, which check Attestry from outside.

use std::{
    io::{Seek, Write},
    path::PathBuf,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{program, repository};

/// A file of an installed package, such as `axe-core/axe.min.js`.
pub fn package_file(path: &str) -> Result<PathBuf> {
    let file = repository("smoke/node_modules").join(path);
    ensure!(file.exists(), "{} is missing. Run `npm ci --prefix smoke`.", file.display());
    Ok(file)
}

/// Runs `smoke/js/<script>` with `input` as JSON on its standard input, and reads its standard
/// output as JSON.
pub async fn run(script: &str, input: &Value) -> Result<Value> {
    package_file("")?;
    let mut stdin = tempfile::tempfile()?;
    stdin.write_all(input.to_string().as_bytes())?;
    stdin.rewind()?;
    let mut command = Command::new(program("NODE", &["node"])?);
    command.arg(repository("smoke/js").join(script)).stdin(stdin);
    let output = tokio::task::spawn_blocking(move || command.output()).await??;
    ensure!(
        output.status.success(),
        "{script} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    serde_json::from_slice(&output.stdout)
        .with_context(|| format!("{script} printed {}", String::from_utf8_lossy(&output.stdout)))
}
