use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, meddling::tapped};

use crate::CASE;

on_both_transports!(a_frame_that_reloads_pairs_again_and_a_stopped_host_is_unreachable);

async fn a_frame_that_reloads_pairs_again_and_a_stopped_host_is_unreachable(
    engine: Engine,
) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
    let (workbench, revenue) = (tapped(&sites, &browser, CASE).await?, sites.origin("revenue"));
    let page = &workbench.page;

    let token = format!("tap.pairings[{}].token", json!(revenue));
    let first = page.eval(&format!("return {token}"), &[]).await?;
    page.frame(&revenue).await?.eval("setTimeout(() => location.reload())", &[]).await?;
    page.wait_until(&format!("return {token} !== {first}")).await?;
    workbench.screen().await?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    workbench.wait_for_outcome("WIC", "Ineligible").await?;
    let calls = page.eval("return tap.calls", &[]).await?;

    sites.stop();
    for agency in ["Revenue", "Health", "Housing"] {
        workbench.wait_for_release(agency, "Unreachable").await?;
    }
    workbench.screen().await?;
    for program in ["SNAP", "Heating", "Childcare", "WIC", "Lifeline", "Arrears"] {
        assert!(workbench.outcome(program).await?.starts_with("Indeterminate"), "{program}");
        workbench.row(program).wait_for_text("cannot be reached").await?;
    }

    sites.resume()?;
    workbench.wait_for_outcome("Heating", "Eligible").await?;
    workbench.wait_for_outcome("WIC", "Ineligible").await?;
    assert_eq!(page.eval("return tap.calls", &[]).await?, calls, "nothing is asked twice");
    Ok(())
}
