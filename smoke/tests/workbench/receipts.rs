//! The verifier's page, and refs under a library that is not ours.

use std::fs;

use attest::keys::{KeySet, SigningKey};
use axum::response::IntoResponse;
use serde_json::{Value, json};
use smoke::{Engine, Page, Result, node};

use crate::office::{Office, assert_holds};

async fn receipt(office: &Office, case_id: &str) -> Result<Value> {
    office.open_sample(case_id).await?;
    office.bench.screen().await?;
    Ok(serde_json::from_slice(&fs::read(office.bench.save_receipt(&office.browser).await?)?)?)
}

async fn refuses(page: &Page, receipt: &Value, why: &str) -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, receipt.to_string())?;
    page.upload("Receipt file", file.path()).await?;
    let shown = page.wait_for_text(why).await?;
    assert!(shown.contains("Not verified") && !shown.contains("Verified"), "{shown}");
    Ok(())
}

#[tokio::test]
async fn a_tampered_receipt_fails_and_says_why_and_true_refs_pass_anywhere() -> Result<()> {
    let office = Office::demo(Engine::WebMcp).await?;
    let (other, good) =
        (receipt(&office, "open-0032").await?, receipt(&office, "open-0098").await?);
    let (page, first) = (&office.bench.page, good["refs"][0].as_str().unwrap());
    let changed = |pointer: &str, value: Value| {
        let mut receipt = good.clone();
        *receipt.pointer_mut(pointer).unwrap() = value;
        receipt
    };
    office.bench.go("Verify").await?;
    page.fill("Or paste a ref", first).await?;
    page.press("Verify").await?;
    assert_holds(
        &page.wait_for_text("The agency signed this answer.").await?,
        &["open-0098", "later withdrawal"],
    );

    refuses(
        page,
        &changed("/outcomes/wic", json!("eligible")),
        "wic is eligible, but its refs make it ineligible",
    )
    .await?;
    let altered = format!(
        "{}{}~",
        &first[..=first.find('~').unwrap()],
        attest::encoding::to_base64(br#"["salt","child_under(5)",true]"#)
    );
    refuses(page, &changed("/refs/0", json!(altered)), "not one that the agency signed").await?;
    refuses(page, &changed("/refs", json!([first])), "but its refs make it indeterminate").await?;
    refuses(
        page,
        &changed("/refs/0", other["refs"][0].clone()),
        "signed for another case, open-0032",
    )
    .await?;

    let mut keys = json!({});
    for agency in ["revenue", "health", "housing"] {
        keys[agency] = json!(KeySet::of(office.sites.signing_key(agency)?));
    }
    let mut refs = good["refs"].as_array().unwrap().clone();
    refs.push(json!(altered));
    let checked = node::run("verify-refs.js", &json!({ "refs": refs, "keys": keys })).await?;
    let (forged, checked) = checked.as_array().unwrap().split_last().unwrap();
    assert!(checked.iter().all(|claims| claims["sub"] == "open-0098"), "{checked:?}");
    assert!(
        checked.iter().any(|claims| claims["resident_with_heat_cost()"] == true),
        "{checked:?}"
    );
    assert_eq!(forged["child_under(5)"], Value::Null);

    let stranger = json!(KeySet::of(&SigningKey::generate(1, &mut rand::rng())));
    office.sites.intercept("health", move |_, _| {
        std::future::ready(
            ([("access-control-allow-origin", "*")], stranger.to_string()).into_response(),
        )
    });
    refuses(page, &good, "a key that the agency has not published").await?;
    office.sites.take_down("health");
    refuses(page, &good, "Health cannot be reached for its keys, so nothing was checked").await
}
