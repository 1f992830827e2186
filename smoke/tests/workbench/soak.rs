//! A short run of what `cargo bench -p smoke -- soak` does with 500 cases.

use smoke::{Result, soak::Soak};

#[tokio::test]
async fn frames_nodes_listeners_and_tools_do_not_grow_from_case_to_case() -> Result<()> {
    const CASES: u64 = 12;
    let mut soak = Soak::start(14).await?;
    soak.work_until(2).await?;
    let before = soak.held().await?;
    assert_eq!((before[0].1.counts.frames, before[0].1.counts.tools), (3, 13));
    soak.work_until(14).await?;
    for ((page, before), (_, after)) in before.into_iter().zip(soak.held().await?) {
        let (before, after) = (before.counts, after.counts);
        assert_eq!((after.frames, after.tools), (before.frames, before.tools), "{page}");
        // A read that is under way holds a few. A leak would add at least one for each case.
        assert!(
            after.nodes < before.nodes + CASES && after.listeners < before.listeners + CASES,
            "{page}: {before:?}, then {after:?}"
        );
    }
    Ok(())
}
