//! Finding a household and withdrawing for it, whatever this desk or a colleague did before.

use std::fs;

use attest::release::Contents;
use axum::http::Method;
use smoke::{Result, Sites, desk::Desk};
use tokio::sync::watch;

use crate::office::{Asked, Revenue, ZULEIKA, colleague};

const BARTHOLOMEW: &str = "R-55120984";

async fn search(desk: &Desk, query: &str) -> Result<()> {
    desk.go("Register").await?;
    desk.page.fill("Search the register", query).await
}

/// Ben withdraws a release while Ana grants it again, and her file reaches the host first.
async fn a_withdrawal_beats_a_grant(
    sites: &Sites,
    ana: &Desk,
    ben: &Desk,
    asked: &Asked,
) -> Result<()> {
    // The host holds back the first file, Ben's withdrawal, however often his desk retries it,
    // until Ana's new grant is live.
    let (first, go_on) = (watch::Sender::new(None), watch::Sender::new(false));
    sites.intercept("revenue", {
        let (first, go_on) = (first.clone(), go_on.clone());
        move |request, next| {
            let (first, mut go_on) = (first.clone(), go_on.subscribe());
            async move {
                let (head, body) = request.into_parts();
                let file = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
                let mut is_bens = false;
                if head.method == Method::PUT {
                    first.send_modify(|first| is_bens = *first.get_or_insert(file.clone()) == file);
                }
                go_on.wait_for(|&go| go || !is_bens).await.map(drop).ok();
                next.run(axum::extract::Request::from_parts(head, file.into())).await
            }
        }
    });
    ana.open_request(&asked.code()).await?;
    ana.page.press("Change this decision").await?;
    ana.page.tick("total assets", false).await?;
    search(ben, "oyelaran bar").await?;
    ben.page.press("Withdraw all for Bartholomew Oyelaran").await?;
    ben.page.within("dialog", "").press("Withdraw all").await?;
    smoke::wait_for("Ben's upload", async || Ok(first.borrow().clone())).await?;
    ana.decide("Grant release").await?;
    ana.page.wait_for_no("button", "Grant release").await?;
    ana.wait_for_state("Granted Live").await?;
    go_on.send_replace(true);
    ben.page.wait_for_text("Withdrawn Live").await?;
    assert_eq!(asked.released(sites).await?, Contents::Withdrawn);
    sites.restore("revenue");

    ana.open_request(&asked.code()).await?;
    ana.wait_for_state("Granted Replaced by a colleague").await?;
    ana.page.wait_for_text("merge their backup or join their team").await?;
    ana.page.press("Change this decision").await?;
    ana.page.wait_for_text("A colleague has decided this request").await?;
    ana.decide("Grant release").await?;
    ana.page.wait_for_text("Confirm that you mean to replace").await.map(drop)
}

#[tokio::test]
async fn a_household_that_phones_is_withdrawn_whichever_clerk_granted() -> Result<()> {
    let sites = Sites::production()?;
    let (ana, raced) = (Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    ana.desk.grant_request(&raced.code(), BARTHOLOMEW).await?;
    ana.desk.go("Backup").await?;
    let (ben, bens_browser) = colleague(&sites, &ana.desk.save_backup(&ana.browser).await?).await?;
    a_withdrawal_beats_a_grant(&sites, &ana.desk, &ben, &raced).await?;
    let [overruled, unseen] = [Asked::new(&sites, 2)?, Asked::new(&sites, 2)?];

    // Ben declines without a record or a name, and Ana grants over him.
    ben.open_request(&overruled.code()).await?;
    ben.decide("Decline").await?;
    ben.wait_for_state("Declined Live").await?;
    ben.go("Settings").await?;
    ana.desk.open_request(&overruled.code()).await?;
    ana.desk.pick_record(ZULEIKA).await?;
    ana.desk.page.tick("I have checked with them", true).await?;
    ana.desk.grant().await?;
    ana.desk.grant_request(&unseen.code(), ZULEIKA).await?;

    search(&ben, "Zuleika Quartermaine Jun 23, 1987").await?;
    ben.page.wait_for_text("Declined Replaced by a colleague").await?;
    ben.page.press("Withdraw for a household that is not listed").await?;
    ben.page.fill("Applicant's full name", "zuleika quartermaine").await?;
    ben.page.press("Withdraw for this household").await?;
    ben.page.wait_for_text("Type the date of birth").await?;
    ben.page.fill("Applicant's date of birth", "6/23/1987").await?;
    ben.page.wait_for_no_text("Type the date of birth").await?;
    ben.page.press("Withdraw for this household").await?;
    ben.page.within("dialog", "").press("Withdraw all").await?;
    ben.page.wait_for_text("Withdrawn Live").await?;
    ben.page.inspect("desk-withdrawals").await?;
    assert_eq!(overruled.released(&sites).await?, Contents::Withdrawn);
    assert_ne!(unseen.released(&sites).await?, Contents::Withdrawn);

    // The withdrawal outlasts a reload, and reaches the other release through Ben's backup.
    ben.page.reload().await?;
    ben.unlock().await?;
    ben.go("Backup").await?;
    ana.desk.merge_backup(&ben.save_backup(&bens_browser).await?).await?;
    ana.desk.page.wait_for_text("1 release is now withdrawn").await?;
    search(&ana.desk, ZULEIKA).await?;
    let row = ana.desk.page.within("row", unseen.request.case_id.as_str());
    row.wait_for_text("Withdrawn Live Withdrawn, by Ben").await?;
    assert_eq!(unseen.released(&sites).await?, Contents::Withdrawn);
    search(&ana.desk, BARTHOLOMEW).await?;
    let case = raced.request.case_id.as_str();
    ana.desk.page.within("row", case).wait_for_text("Withdrawn Live Withdrawn, by Ben").await?;
    ana.desk.page.press("Export as CSV").await?;
    let csv = fs::read_to_string(ana.browser.download("register").await?)?;
    let count = |act: &str| csv.lines().filter(|it| it.contains(case) && it.contains(act)).count();
    assert_eq!([count(r#""Ana","Granted""#), count(r#""Ben","Withdrawn""#)], [2, 1]);

    ana.desk.open_request(&Asked::new(&sites, 2)?.code()).await?;
    ana.desk.pick_record(ZULEIKA).await?;
    ana.desk.page.wait_for_text("The household withdrew everything").await?;
    sites.take_down("revenue");
    search(&ana.desk, ZULEIKA).await?;
    ana.desk.page.wait_for_text("Withdrawn Not confirmed").await.map(drop)
}
