//! After a switch of case, a call that names no case must not reach the new household.

use std::{cell::RefCell, rc::Rc};

use futures_executor::block_on;
use serde_json::json;
use smoke::{Browser, Engine, Result, Sites, assistant::Assistant, workbench::Workbench};

use crate::{
    AGREED, CASE,
    offline::{Offline, case},
};

/// What a browser tab keeps from one case to the next.
#[derive(Clone, Default)]
struct Tab(Rc<RefCell<Option<String>>>);

impl Tab {
    fn open(&self, id: &str) -> Offline {
        let mut offline = case(|case| {
            case.id = id.parse().unwrap();
            case.requests.clear();
        });
        let (note, kept) = (self.0.borrow().clone(), self.0.clone());
        let save = move |note: &str| *kept.borrow_mut() = Some(note.to_owned());
        offline.surface = offline.surface.with_switch_guard(note.as_deref(), save);
        offline
    }
}

fn is_refused(offline: &Offline) -> bool {
    offline.call("check_snap", "{}")["error"] == "wrong_case"
}

#[test]
fn every_tool_but_get_case_is_refused_after_a_switch_and_changes_nothing() {
    let tab = Tab::default();
    assert!(!is_refused(&tab.open("first")));
    let second = tab.open("second");
    let before = second.screener.findings().case().clone();
    for facade in second.surface.facades().iter().filter(|facade| facade.name != "get_case") {
        let input = match facade.name.as_str() {
            "set_case_details" => json!({"household_size": 7}),
            "request_release" => json!({"agency": "health"}),
            "flag_uncertain" => json!({"program": "snap", "note": "Unsure."}),
            _ => json!({}),
        };
        let reply = second.call(&facade.name, &input.to_string());
        assert_eq!(reply["error"], "wrong_case", "{}", facade.name);
        assert!(!reply.to_string().contains("second"), "a refusal does not name the case");
    }
    assert_eq!(*second.screener.findings().case(), before);
}

#[test]
fn only_get_case_or_naming_the_open_case_ends_the_refusals() {
    let tab = Tab::default();
    tab.open("first");
    let second = tab.open("second");
    assert_eq!(second.call("get_case", r#"{"case_id":"first"}"#)["error"], "wrong_case");
    assert_eq!(second.call("get_case", r#"{"stray":1}"#)["error"], "bad_arguments");
    for tool in ["get_case", "check_snap"] {
        assert!(block_on(second.surface.call_from_page(tool, "{}")).contains("second"));
    }
    assert!(is_refused(&second));
    assert!(is_refused(&tab.open("second")), "opening it again tells the assistant nothing");

    let first = tab.open("first");
    assert!(is_refused(&first), "going back is a switch too");
    assert_eq!(first.call("get_case", "{}")["case_id"], "first");
    assert!(!is_refused(&first));
    assert!(!is_refused(&tab.open("first")));

    let second = tab.open("second");
    assert_eq!(second.call("check_wic", r#"{"case_id":"second"}"#)["case_id"], "second");
    assert!(!is_refused(&second));
}

#[tokio::test]
async fn a_switch_is_noticed_by_link_by_list_and_across_a_lock_or_a_reload() -> Result<()> {
    const OTHER: &str = "open-0001";
    let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
    let workbench = Workbench::sample(&browser, &sites.origin("broker"), CASE).await?;
    let (page, assistant) = (&workbench.page, Assistant(&workbench.page));
    let unnamed = async || assistant.call("get_disclosure_ledger", json!({})).await;
    let switch_on = async || {
        workbench.tab("Assistant").await?;
        page.tick(AGREED, true).await
    };
    let refused_until_get_case = async |id: &str| {
        assert_eq!(unnamed().await?["error"], "wrong_case");
        assert_eq!(assistant.call("get_case", json!({})).await?["case_id"], id);
        assert_eq!(unnamed().await?["case_id"], id);
        anyhow::Ok(())
    };
    assert_eq!(unnamed().await?["case_id"], CASE);

    page.goto(&sites.url("broker", &format!("/#/sample/{OTHER}"))).await?;
    page.wait_until(&format!("return location.hash.includes('case/{OTHER}')")).await?;
    workbench.tab("Assistant").await?;
    page.press("What may this household qualify for?").await?;
    page.within("region", "Activity").wait_for_text("outcomes").await?;
    refused_until_get_case(OTHER).await?;

    workbench.open_case(CASE).await?;
    switch_on().await?;
    refused_until_get_case(CASE).await?;

    page.press("Lock").await?;
    page.press("Unlock").await?;
    workbench.open_case(OTHER).await?;
    switch_on().await?;
    assert_eq!(unnamed().await?["error"], "wrong_case");
    page.reload().await?;
    switch_on().await?;
    refused_until_get_case(OTHER).await?;

    page.reload().await?;
    switch_on().await?;
    assert_eq!(unnamed().await?["case_id"], OTHER, "the same case needs no get_case");
    page.reload().await?;
    workbench.open_case(CASE).await?;
    switch_on().await?;
    refused_until_get_case(CASE).await
}
