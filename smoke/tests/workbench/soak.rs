//! A short run of what `cargo bench -p smoke -- soak` does with 500 cases.

use smoke::{Result, soak::Soak};

#[tokio::test]
async fn frames_nodes_listeners_and_tools_do_not_grow_from_case_to_case() -> Result<()> {
    let mut soak = Soak::start(12).await?;
    let mut counts_after = async |cases| {
        soak.work_until(cases).await?;
        let held = soak.held().await?.into_iter();
        anyhow::Ok(held.map(|(name, held)| (name, held.counts)).collect::<Vec<_>>())
    };
    let before = counts_after(2).await?;
    assert_eq!((before[0].1.frames, before[0].1.tools), (3, 13));
    assert_eq!(counts_after(12).await?, before);
    Ok(())
}
