//! Three caseworkers in separate profiles, from the first invitation to a recovered team.

use std::fs;

use smoke::{
    Page, Result, Sites,
    meddling::leaks::Haystack,
    team::{self, Caseworker},
    workbench::{PASSPHRASE, Workbench},
};

const NAME: &str = "Marisol Quintanilla";
const LEASE: &str = "Residential lease\nNo quokka may be kept.";
/// Everything personal that the test types anywhere.
const PLANTED: [&str; 9] = [
    "Marisol",
    "Quintanilla",
    "1985-03-27",
    "Wisteria",
    "Larkspur",
    "quokka",
    "severance",
    "Whitlock",
    "Okafor",
];

async fn set_address(bench: &Workbench, address: &str) -> Result<()> {
    bench.tab("Details").await?;
    bench.page.fill("Address", address).await?;
    bench.page.press("Save changes").await?;
    bench.page.find("button", "Screen household").await.map(drop)
}

fn sharing(page: &Page) -> Page {
    page.within("group", "Sharing")
}

#[tokio::test]
async fn three_members_work_on_one_case_through_an_outage_and_end_alike() -> Result<()> {
    let sites = Sites::production()?;
    let dana = Caseworker::alone(&sites).await?;
    let id = dana.workbench.new_case(NAME, "3/27/1985", &[("Household size", "3")]).await?;
    dana.workbench.tab("Documents").await?;
    dana.workbench.add_document("lease.pdf", &specimens::pdf(&[LEASE])).await?;
    assert!(!dana.page().has("group", "Sharing").await?, "a lone caseworker sees none of this");
    let recovery_key = dana.start_office(&sites, "Dana Whitlock").await?;
    let lee = dana.colleague(&sites, "Lee Okafor").await?;
    let sam = dana.colleague(&sites, "Samira Haddad").await?;
    dana.page().inspect("team-members").await?;
    let all = [&dana, &lee, &sam];
    for member in all {
        member.workbench.open_case(NAME).await?;
    }
    lee.workbench.tab("Documents").await?;
    lee.page().fill("Search the documents", "quokka").await?;
    lee.page().within("search", "Documents").wait_for_text("No quokka may be kept").await?;

    sites.take_down("broker");
    set_address(&dana.workbench, "9 Wisteria Way").await?;
    set_address(&lee.workbench, "4 Larkspur Lane").await?;
    sam.workbench.tab("Review").await?;
    sam.page().press("Open review").await?;
    sam.page().fill("Title", "The payment was one-off").await?;
    sam.page().fill("Conclusion", "The severance is not income.").await?;
    sam.page().press("Propose").await?;
    for member in all {
        sharing(member.page()).wait_for_text("Work is saved here until it can").await?;
    }
    lee.page().inspect("team-outage").await?;
    sites.restore("broker");

    lee.workbench.tab("History").await?;
    lee.page().wait_for_text("9 Wisteria Way").await?;
    lee.page().inspect("team-conflict").await?;
    lee.page().within("listitem", "Wisteria").press("Keep").await?;
    for member in [&dana, &lee] {
        member.workbench.tab("Review").await?;
        member.page().within("region", "Proposal 1").press("Second").await?;
    }
    let proposal = sam.page().within("region", "Proposal 1");
    proposal.wait_for_text("Ready to ratify").await?;
    proposal.fill("Passphrase", PASSPHRASE).await?;
    proposal.press("Ratify").await?;

    let mut histories = Vec::new();
    for member in all {
        member.page().wait_for_text("Ratified by Samira Haddad").await?;
        team::wait_for_delivery(member.page()).await?;
        member.workbench.tab("History").await?;
        member.page().wait_for_no_text("Choose what to keep").await?;
        histories.push(member.page().within("table", "History").text().await?);
    }
    assert!(
        histories.iter().all(|it| *it == histories[0] && it.contains("Larkspur")),
        "{histories:#?}"
    );

    let mut stored = Haystack::default();
    stored.add_folder("the host", &sites.folder("broker").join(".team"))?;
    assert_eq!((stored.places(), stored.find(&PLANTED)), (vec!["the host"], vec![]));

    team::remove(dana.page(), "Samira Haddad").await?;
    lee.workbench.new_case("Odalys Brightwater", "1/2/1990", &[("Household size", "1")]).await?;
    dana.workbench.open_case("Odalys Brightwater").await?;
    sharing(sam.page()).wait_for_text("Removed from the team").await?;
    sam.workbench.go("Cases").await?;
    assert!(!sam.page().wait_for_text(NAME).await?.contains("Odalys"));
    drop(sam);

    let stranger = Caseworker::alone(&sites).await?;
    team::ask_to_join(dana.page(), stranger.page(), "Dana Whitlock").await?;
    dana.page().fill("Their reply", &team::link(stranger.page(), "Reply").await?).await?;
    dana.page().press("The codes match: admit").await?;
    dana.page().wait_for_text("That is not the passphrase").await?;
    dana.page().inspect("team-admitting").await?;
    sharing(stranger.page()).wait_for_text("Waiting to be admitted").await?;
    stranger.page().inspect("team-waiting").await?;
    stranger.workbench.go("Cases").await?;
    stranger.page().wait_for_text("No cases yet").await?;
    drop(dana);

    let rescuer = stranger;
    recover(&rescuer, &recovery_key).await?;
    lee.workbench.open_case(NAME).await?;
    rescuer.workbench.open_case(NAME).await?;
    rescuer.workbench.delete_case(&id).await?;
    lee.page().wait_for_text(&format!("There is no case {id}")).await.map(drop)
}

/// Gives up waiting to be admitted, and enters the team with its printed key alone.
async fn recover(caseworker: &Caseworker, key: &str) -> Result<()> {
    let page = caseworker.page();
    team::open(page).await?;
    for button in ["Leave the team", "Leave"] {
        page.press(button).await?;
    }
    page.within("dialog", "").press("Leave the team").await?;
    page.press("Recover a team from its printed key").await?;
    page.fill("Recovery key", &key[1..]).await?;
    page.press("Recover the team").await?;
    page.wait_for_text("eight groups of four").await?;
    page.inspect("team-alone").await?;
    page.fill("Recovery key", &key.to_lowercase()).await?;
    page.press("Recover the team").await?;
    team::wait_for_delivery(page).await
}

#[tokio::test]
async fn a_team_with_no_host_shares_by_file_and_a_host_that_loses_work_is_noticed() -> Result<()> {
    let sites = Sites::production()?;
    let (dana, lee) = (Caseworker::alone(&sites).await?, Caseworker::alone(&sites).await?);
    dana.workbench.new_case(NAME, "3/27/1985", &[("Household size", "3")]).await?;
    team::start(dana.page(), "Dana Whitlock").await?;
    sharing(dana.page()).wait_for_text("No host keeps this team's work yet").await?;
    team::admit(dana.page(), lee.page(), "Lee Okafor").await?;
    dana.page().press("Share by file").await?;
    dana.page().press("Save a team file").await?;
    lee.page().press("Share by file").await?;
    lee.page()
        .upload("A colleague's team file", &dana.browser.download("broker-team").await?)
        .await?;
    lee.page().find("table", "Members").await?;
    lee.workbench.open_case(NAME).await?;
    dana.page().inspect("team-without-host").await?;

    team::publish(dana.page(), &dana.browser, &sites, "broker").await?;
    team::wait_for_delivery(lee.page()).await?;
    let stored = sites.folder("broker").join(".team");
    dana.page().press("Lock").await?;
    fs::rename(&stored, stored.with_extension("lost"))?;
    sharing(lee.page()).wait_for_text("The host had lost some of the team's work").await?;
    set_address(&lee.workbench, "4 Larkspur Lane").await?;
    lee.page().follow("See what to check").await?;
    lee.page().inspect("team-rolled-back").await?;
    lee.page().press("Dismiss this warning").await?;
    lee.page().wait_for_no_text("had lost").await?;
    dana.workbench.unlock().await?;
    dana.workbench.open_case(NAME).await?;
    dana.workbench.tab("History").await?;
    dana.page().wait_for_text("4 Larkspur Lane").await.map(drop)
}
