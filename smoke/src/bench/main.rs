//! Measures disclosure, speed and size, apart from the tests.
//!
//! `cargo bench -p smoke` runs every benchmark, and `cargo bench -p smoke -- size` only that one.

mod backup;
mod cases;
mod cold;
mod command;
mod extract;
mod host;
mod latency;
mod line;
mod load;
mod lossy;
mod office;
mod packet;
mod questions;
mod queue;
mod reading;
#[path = "../../../tools/tests/cli/s3.rs"]
mod s3;
mod searching;
mod simulate;
mod size;
mod soak;
mod traffic;

use std::env;

use anyhow::{bail, ensure};
use smoke::Result;

const NAMES: [&str; 18] = [
    "questions",
    "size",
    "latency",
    "cold",
    "simulate",
    "host",
    "load",
    "polling",
    "soak",
    "extract",
    "queue",
    "cases",
    "office",
    "lossy",
    "backup",
    "reading",
    "searching",
    "packet",
];

fn main() -> Result<()> {
    if let Ok(role) = env::var(command::CHILD) {
        return command::child(&role);
    }
    let mut chosen: Vec<_> = env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    for name in &chosen {
        ensure!(NAMES.contains(&&name[..]), "{name} is not one of: {}", NAMES.join(" "));
    }
    if chosen.is_empty() {
        chosen.extend(NAMES.map(str::to_owned));
    }
    chosen.iter().try_for_each(|name| run(name))
}

#[tokio::main]
async fn run(name: &str) -> Result<()> {
    println!("\n## {name}\n");
    match name {
        "questions" => questions::run(),
        "size" => size::run().await,
        "latency" => latency::run().await,
        "cold" => cold::run().await,
        "simulate" => simulate::run(),
        "host" => host::run().await,
        "load" => load::run().await,
        "polling" => traffic::run().await,
        "soak" => soak::run().await,
        "extract" => extract::run().await,
        "queue" => queue::run().await,
        "cases" => cases::run().await,
        "office" => office::run().await,
        "lossy" => lossy::run().await,
        "backup" => backup::run().await,
        "reading" => reading::run().await,
        "searching" => searching::run().await,
        "packet" => packet::run(),
        _ => bail!("there is no benchmark called {name}"),
    }
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

#[expect(clippy::cast_precision_loss, reason = "nothing here is counted to 2^52")]
fn ratio(count: usize, to: usize) -> f64 {
    count as f64 / to as f64
}
