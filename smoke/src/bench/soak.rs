//! What the workbench and its frames hold after 500 cases in one tab.

use smoke::{
    Result,
    soak::{Counts, Held, Soak},
};

const STOPS: [usize; 4] = [50, 200, 350, 500];

pub(crate) async fn run() -> Result<()> {
    let mut soak = Soak::start(STOPS[3]).await?;
    println!("| Cases | Page | JavaScript | WebAssembly | Frames | Nodes | Listeners | Tools |");
    println!("|--:|---|--:|--:|--:|--:|--:|--:|");
    for cases in STOPS {
        soak.work_until(cases).await?;
        for (name, Held { script_bytes, wasm_bytes, counts }) in soak.held().await? {
            let (script, wasm) = (script_bytes / 1000, wasm_bytes / 1000);
            let Counts { frames, nodes, listeners, tools } = counts;
            println!(
                "| {cases} | {name} | {script} kB | {wasm} kB | {frames} | {nodes} | {listeners} | {tools} |"
            );
        }
    }
    Ok(())
}
