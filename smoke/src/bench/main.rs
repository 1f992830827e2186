//! Measures speed and size, apart from the tests.
//!
//! `cargo bench -p smoke` runs every benchmark, and `cargo bench -p smoke -- size` only that one.

mod cases;
mod extract;
mod latency;
mod size;

use smoke::Result;

#[tokio::main]
async fn main() -> Result<()> {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let wanted = |name: &str| {
        let wanted = chosen.is_empty() || chosen.iter().any(|it| it == name);
        wanted.then(|| println!("\n## {name}\n")).is_some()
    };
    if wanted("extract") {
        extract::run().await?;
    }
    if wanted("latency") {
        latency::run().await?;
    }
    if wanted("size") {
        size::run().await?;
    }
    if wanted("cases") {
        cases::run().await?;
    }
    Ok(())
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
