//! An assistant stays within the household's choice, and the caseworker sees what it would change.

use std::pin::pin;

use attest::{
    release::{Decision, Grant, ReleaseFile},
    request::Request,
};
use facades::{Cancellation, Proposal, Verdict};
use screening::findings::ReleaseState;
use serde_json::{Value, json};
use smoke::{
    Browser, Engine, Page, Result, Sites, assistant::Assistant, thirtyfour::Key,
    workbench::Workbench,
};

use crate::{
    AGREED, CASE,
    offline::{Offline, case, poll},
};

/// Waits until the approval dialog takes an answer.
pub(crate) async fn wait_until_ready(page: &Page) -> Result<()> {
    page.wait_until("return !!document.querySelector('dialog button:enabled')").await.map(drop)
}

fn proposed(offline: &Offline, input: &Value) -> Proposal {
    let mut proposal = None;
    offline.call_while("request_release", &input.to_string(), || {
        proposal = offline.surface.proposal();
        offline.surface.settle(Verdict::Refused);
    });
    proposal.unwrap()
}

#[test]
fn an_unticked_program_is_not_screened_even_under_a_release_that_covers_it() {
    let offline = case(|case| case.programs = vec!["heating".into()]);
    for program in ["snap", "childcare", "wic", "lifeline", "arrears"] {
        assert_eq!(offline.call(&format!("check_{program}"), "{}")["error"], "not_chosen");
    }
    assert_eq!(offline.screener.findings().ledger().crossings().len(), 0);
    assert_eq!(offline.call("screen_household", "{}")["outcomes"], json!({"heating": "eligible"}));
    let findings = offline.screener.findings();
    assert!(findings.ledger().crossings().iter().all(|it| it.asked.programs == ["heating"]));
}

#[test]
fn a_proposal_has_an_unticked_program_only_if_it_is_named_and_then_says_so() {
    let mut offline = case(|case| case.programs = vec!["snap".into(), "heating".into()]);
    let usual = proposed(&offline, &json!({"agency": "revenue"}));
    assert_eq!(usual.programs, ["snap", "heating"]);
    assert_eq!(usual.unchosen(&offline.screener.findings()), [""; 0]);
    assert_eq!(usual.replaces(&offline.screener.findings()), None);

    let wider = json!({"agency": "revenue", "programs": ["wic", "snap"]});
    assert_eq!(proposed(&offline, &wider).unchosen(&offline.screener.findings()), ["wic"]);

    // The withdrawal is seen by the call itself, with no screening before it.
    offline.decide("revenue", &Decision::Withdrawn);
    let renewal = proposed(&offline, &wider);
    assert_eq!(renewal.programs, ["snap", "wic"]);
    assert_eq!(renewal.replaces(&offline.screener.findings()), Some(ReleaseState::Withdrawn));
}

#[test]
fn a_proposal_stays_until_the_last_of_its_callers_gives_up() {
    let offline = case(|_| ());
    let (surface, input) = (&offline.surface, r#"{"agency":"health"}"#);
    let (first, second) = (Cancellation::default(), Cancellation::default());
    let mut first_call = pin!(surface.call_until("request_release", input, &first));
    let mut second_call = pin!(surface.call_until("request_release", input, &second));
    assert_eq!((poll(first_call.as_mut()), poll(second_call.as_mut())), (None, None));

    surface.cancel(&first);
    assert_eq!(poll(first_call).unwrap()["status"], "cancelled");
    assert!(poll(second_call.as_mut()).is_none() && surface.proposal().is_some());
    surface.cancel(&second);
    assert_eq!(poll(second_call).unwrap()["status"], "cancelled");
    assert_eq!(surface.proposal(), None);
}

#[tokio::test]
async fn the_dialog_says_what_is_added_and_how_long_the_form_lasts() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::open(&browser, &sites.origin("broker")).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    workbench.fill_new_case("Rosa Ferreira", "1995-03-09", &[("Household size", "2")]).await?;
    page.tick("Childcare", false).await?;
    page.fill("Days that new forms last", "30").await?;
    workbench.create_case().await?;
    workbench.tab("Assistant").await?;
    page.tick(AGREED, true).await?;
    assert_eq!(assistant.call("check_childcare", json!({})).await?["error"], "not_chosen");

    let dialog = page.within("dialog", "asks for a release from Revenue");
    let wider = json!({"agency": "revenue", "programs": ["childcare"]});
    let call = assistant.start("request_release", wider.clone()).await?;
    let shown =
        dialog.wait_for_text("The household did not choose Childcare assistance (CCFA).").await?;
    assert!(shown.contains("lasts 30 days") && shown.contains("still waiting"), "{shown}");
    wait_until_ready(page).await?;
    page.inspect("assistant-approval-wider").await?;
    dialog.press("Refuse").await?;
    assert_eq!(assistant.reply(call).await?["status"], "refused");
    assert_eq!(assistant.call("check_childcare", json!({})).await?["error"], "not_chosen");

    let call = assistant.start("request_release", wider).await?;
    dialog.press("Approve").await?;
    assert_eq!(assistant.reply(call).await?["status"], "approved");
    assert_eq!(assistant.call("check_childcare", json!({})).await?["program"], "childcare");
    let link = workbench.request_link("Revenue").await?;
    let request = Request::from_code(&link)?;
    let now = attestry::now();
    assert!(now.plus_days(29) < request.expires && request.expires <= now.plus_days(30));
    Ok(())
}

#[tokio::test]
async fn the_dialog_says_what_it_replaces_and_stray_keys_decide_nothing() -> Result<()> {
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    let dialog = page.within("dialog", "asks for a release from Revenue");
    let ask = async |program: &str| {
        assistant
            .start("request_release", json!({"agency": "revenue", "programs": [program]}))
            .await
    };
    let type_keys = async |keys: String| {
        anyhow::Ok(page.driver().await?.action_chain().send_keys(keys).perform().await?)
    };
    let [tab, enter, escape] = [Key::Tab, Key::Enter, Key::Escape].map(|key| key.value());

    sites.decide(CASE, "revenue", &Decision::Withdrawn)?;
    workbench.wait_for_release("Revenue", "Withdrawn").await?;
    // The keyboard never seems to rest, however slowly this machine types.
    page.eval("const later = setTimeout; window.resting = false; window.setTimeout = (run, delay) => later(run, delay === 750 && !resting ? 1e9 : delay)", &[]).await?;
    let call = ask("heating").await?;
    dialog.wait_for_text("This replaces a withdrawn release").await?;
    type_keys(format!(" {enter}{escape}{escape}{tab} {tab}{enter}")).await?;
    page.eval("resting = true", &[]).await?;
    type_keys(" ".to_owned()).await?;
    wait_until_ready(page).await?;
    // Someone who paused, and then goes on typing into what they take for a form.
    type_keys(format!(" {enter}{tab}12 Main St{enter}")).await?;
    wait_until_ready(page).await?;
    assert_eq!(page.eval(&format!("return assistantCalls[{call}].reply"), &[]).await?, Value::Null);
    page.inspect("assistant-approval-withdrawn").await?;
    type_keys(format!("{tab} ")).await?;
    assert_eq!(assistant.reply(call).await?["status"], "approved");

    // That form is for heating alone, so SNAP needs another. The agency grants it meanwhile.
    let link = workbench.request_link("Revenue").await?;
    ask("snap").await?;
    dialog.wait_for_text("still waiting").await?;
    let request = Request::from_code(&link)?;
    let grant =
        Grant { answers: Vec::new(), not_on_record: Vec::new(), data_as_of: attestry::now().day() };
    let file = ReleaseFile::seal(
        &request,
        &Decision::Granted(grant),
        None,
        sites.signing_key("revenue")?,
        attestry::now(),
        &mut rand::rng(),
    )?;
    sites.set_release("revenue", &request.locator(), file.as_bytes())?;
    dialog.wait_for_text("This replaces a granted release").await.map(drop)
}
