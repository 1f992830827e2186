use std::time::Duration;

use attest::release::Decision;
use serde_json::json;
use smoke::{
    Browser, Engine, Result, Sites,
    meddling::{TAMPER, call_directly, tapped},
    wait_for,
    workbench::Workbench,
};

use crate::{CASE, heating_limit};

on_both_transports!(
    an_answer_in_flight_is_discarded_and_an_old_file_undoes_nothing,
    no_answer_comes_three_seconds_after_the_host_has_a_withdrawal
);

async fn an_answer_in_flight_is_discarded_and_an_old_file_undoes_nothing(
    engine: Engine,
) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
    // The workbench would otherwise give up on the held call when the machine is slow.
    let patient = "const later = setTimeout; window.setTimeout = (run, delay) => later(run, delay === 10000 ? 90000 : delay);";
    let workbench = tapped(&sites, &browser, CASE).await?;
    let (page, frame) = (&workbench.page, workbench.page.frame(&sites.origin("revenue")).await?);
    page.eval(patient, &[]).await?;
    frame.eval(&format!("{TAMPER} tamper((answer) => new Promise((resolve) => (window.letGo = () => resolve(answer))));"), &[]).await?;

    page.press("Screen household").await?;
    frame.wait_until("return !!window.letGo").await?;
    let grant = sites.decide(CASE, "revenue", &Decision::Withdrawn)?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    frame.eval("letGo()", &[]).await?;
    workbench.tab("Ledger").await?;
    page.wait_for_text("Discarded, because the release had ended").await?;
    workbench.screen().await?;
    assert!(workbench.outcome("Heating").await?.starts_with("Indeterminate"));

    // The host is rolled back, and the page and its frames start afresh.
    sites.set_release("revenue", &grant.locator(), grant.as_bytes())?;
    let reads =
        || sites.log().iter().filter(|line| line.contains(&grant.locator().to_string())).count();
    page.reload().await?;
    let before = reads();
    wait_for("the frame to read the old file", async || Ok((reads() > before + 1).then_some(())))
        .await?;
    workbench.screen().await?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    assert!(workbench.outcome("Heating").await?.starts_with("Indeterminate"));
    assert_eq!(
        call_directly(page, &sites.origin("revenue"), "attest_income_at_most", heating_limit())
            .await?,
        json!(null)
    );
    Ok(())
}

async fn no_answer_comes_three_seconds_after_the_host_has_a_withdrawal(
    engine: Engine,
) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
    let Workbench { page } = tapped(&sites, &browser, CASE).await?;
    // As in a background tab, the polls stop, so only the call itself can make a frame look.
    let stall = "const later = setTimeout; window.setTimeout = (run, delay) => delay === 2000 ? (window.throttled = 1) : later(run, delay);";
    for page in [
        page.frame(&sites.origin("revenue")).await?,
        page.frame(&sites.origin("housing")).await?,
        page.clone(),
    ] {
        page.eval(stall, &[]).await?;
        page.wait_until("return !!window.throttled").await?;
    }
    let ask =
        async |agency, tool, input| call_directly(&page, &sites.origin(agency), tool, input).await;
    let answered = async || {
        Ok(ask("revenue", "attest_income_at_most", heating_limit())
            .await?
            .get("attested")
            .map(drop))
    };
    wait_for("an answer before the withdrawal", answered).await?;

    sites.decide(CASE, "revenue", &Decision::Withdrawn)?;
    // Housing's host has a withdrawal too, but has stopped replying.
    sites.intercept("housing", |_, _| std::future::pending());
    sites.decide(CASE, "housing", &Decision::Withdrawn)?;
    // The promise itself is a length of time.
    tokio::time::sleep(Duration::from_secs(3)).await;
    let late = ask("revenue", "attest_income_at_most", heating_limit()).await?;
    assert!([json!({"error": "withdrawn"}), json!(null)].contains(&late), "{late}");
    assert_eq!(
        ask("housing", "attest_state_resident", json!({})).await?,
        json!({"error": "unconfirmed"})
    );
    Ok(())
}
