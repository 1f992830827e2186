//! Waiting for a condition.

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

/// How long anything may take before a test fails. Only a failing test waits it out, so it is
/// long enough for a machine that is busy with other work.
pub const PATIENCE: Duration = Duration::from_secs(90);

/// Asks `probe` until it gives a value. An error counts as "not yet", and the last one is reported
/// if time runs out.
pub async fn wait_for<T>(
    what: &str,
    mut probe: impl AsyncFnMut() -> Result<Option<T>>,
) -> Result<T> {
    let (start, mut pause) = (Instant::now(), Duration::from_millis(10));
    loop {
        let cause = match probe().await {
            Ok(Some(value)) => return Ok(value),
            Ok(None) => anyhow!("it never happened"),
            Err(error) => error,
        };
        if start.elapsed() > PATIENCE {
            return Err(cause.context(format!("gave up waiting for {what}")));
        }
        tokio::time::sleep(pause).await;
        pause = (pause * 2).min(Duration::from_millis(100));
    }
}
