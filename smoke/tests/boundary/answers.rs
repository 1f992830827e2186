use std::collections::BTreeSet;

use attest::release::ReleaseError;
use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Page, Result, Sites,
    meddling::{TAMPER, call_directly, tapped},
    workbench::Workbench,
};

use crate::{CASE, heating_limit};

on_both_transports!(only_released_answers_cross_and_only_genuine_ones_count);

async fn only_released_answers_cross_and_only_genuine_ones_count(engine: Engine) -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
    let workbench = tapped(&sites, &browser, "open-0002").await?;
    let (revenue, input) = (sites.origin("revenue"), json!({"amount": 1_000_000}));
    let theirs = call_directly(&workbench.page, &revenue, "attest_assets_and_work", input).await?;

    workbench.page.goto(&sites.url("broker", &format!("/#/sample/{CASE}"))).await?;
    workbench.page.wait_for_text("28 yes/no answers released, 0 asked").await?;
    a_frame_answers_only_what_was_released_to_its_pair(&sites, &workbench.page).await?;
    forged_replayed_and_padded_answers_are_rejected_and_logged(&sites, &workbench, &theirs).await
}

async fn a_frame_answers_only_what_was_released_to_its_pair(
    sites: &Sites,
    page: &Page,
) -> Result<()> {
    let revenue = sites.origin("revenue");
    let income = async |input| call_directly(page, &revenue, "attest_income_at_most", input).await;

    let answer = income(heating_limit()).await?;
    assert_eq!(
        answer.as_object().unwrap().keys().map(String::as_str).collect::<BTreeSet<_>>(),
        ["attested", "predicate", "agency", "ref", "ts"].into()
    );
    assert_eq!(
        (&answer["attested"], &answer["predicate"]),
        (&json!(true), &json!("income_at_most(86561,2025)"))
    );
    for (input, error) in [
        (json!({"amount": 86_560, "tax_year": 2025}), "not_released"),
        (json!({"amount": 86_561, "tax_year": 2024}), "not_released"),
        (json!({"amount": "86561", "tax_year": 2025}), "bad_arguments"),
        (json!({"amount": 86_561, "tax_year": 2025, "pairing": "a guess"}), "not_paired"),
    ] {
        assert_eq!(income(input).await?, json!({"error": error}));
    }
    assert_eq!(page.frame(&revenue).await?.text().await?, "Open Revenue desk");

    // What Revenue's frame was really given does not open Health's release.
    let given = page.eval("return tap.pairings[arguments[0]].ticket", &[json!(revenue)]).await?;
    let given: attest::protocol::Ticket = serde_json::from_value(given)?;
    for (agency, expected) in [("revenue", None), ("health", Some(ReleaseError::Sealed))] {
        let locator = sites.ticket(CASE, agency)?.request.locator();
        let (file, keys) = (
            sites.release(agency, &locator)?.unwrap(),
            attest::keys::KeySet::of(sites.signing_key(agency)?),
        );
        assert_eq!(file.verify(&locator, &keys)?.open(&given.secret).err(), expected);
    }
    let tokens = page
        .eval("return new Set(Object.values(tap.pairings).map(({ token }) => token)).size", &[])
        .await?;
    assert_eq!(tokens, 3);
    Ok(())
}

/// `theirs` is a genuine answer from another case.
async fn forged_replayed_and_padded_answers_are_rejected_and_logged(
    sites: &Sites,
    workbench: &Workbench,
    theirs: &Value,
) -> Result<()> {
    let (page, revenue) = (&workbench.page, sites.origin("revenue"));
    let frame = page.frame(&revenue).await?;
    frame.eval(&format!("{TAMPER} tamper((answer) => window.change(answer));"), &[]).await?;

    let forge = "({ ...answer, ref: answer.ref.replace(/.{8}(.{20}~[^~]+~)$/, 'AAAAAAAA$1') })";
    for (change, why, fields) in [
        (
            "({ ...answer, attested: !answer.attested })".to_owned(),
            "it says the opposite of what the agency signed",
            false,
        ),
        (forge.to_owned(), "its signature does not match", false),
        (format!("({theirs})"), "it was signed for another case", false),
        (
            "({ ...answer, income: 31397 })".to_owned(),
            "it is not an answer with exactly the five agreed keys",
            true,
        ),
    ] {
        workbench.delete_case(CASE).await?;
        frame.eval(&format!("window.change = (answer) => {change};"), &[]).await?;
        page.goto(&sites.url("broker", &format!("/#/sample/{CASE}"))).await?;
        page.wait_for_text("28 yes/no answers released, 0 asked").await?;
        workbench.screen().await?;
        workbench.row("Heating").wait_for_text("A reply from Revenue failed its checks").await?;
        assert!(workbench.outcome("Heating").await?.starts_with("Indeterminate"));
        workbench.tab("Ledger").await?;
        let ledger = page.wait_for_text(&format!("Rejected, because {why}")).await?;
        assert_eq!(!ledger.contains(" 0 record fields disclosed"), fields);
        assert!(!ledger.contains("31397"));
    }
    Ok(())
}
