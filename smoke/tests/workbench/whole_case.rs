//! One household, from its first sitting to a receipt that someone else checks.

use attest::request::Request;
use smoke::{Browser, Engine, Result, paper, workbench::Workbench};

use crate::office::{AGENCIES, Office, THREE, assert_holds, family};

const NAME: &str = "Rosa Muñoz";

#[tokio::test]
async fn a_case_goes_from_its_first_sitting_to_a_verified_receipt() -> Result<()> {
    let office = Office::real().await?;
    let requests = first_sitting(&office).await?;
    interview(&office).await?;

    let Office { browser, sites, .. } = office;
    let browser = browser.restart().await?;
    let office =
        Office { bench: Workbench::open(&browser, &sites.origin("broker")).await?, browser, sites };
    let (bench, page) = (&office.bench, &office.bench.page);
    office.grant(&requests[2], family)?;
    bench.unlock().await?;
    let news =
        page.within("region", "News from agencies").wait_for_text("Housing: Granted").await?;
    assert_holds(&news, &[NAME, "Health, Revenue"]);

    bench.open_case(NAME).await?;
    bench.screen().await?;
    assert_eq!(bench.outcome("Heating").await?, "Indeterminate Provisional: eligible");
    office.grant(&requests[0], family)?;
    bench.wait_for_release("Revenue", "Granted").await?;
    bench.row("Heating").wait_for_text("Health has not answered the request yet.").await?;
    office.grant(&requests[1], family)?;
    let attested = ["Eligible", "Eligible", "Eligible", "Eligible", "Ineligible", "Eligible"];
    page.wait_for("attested outcomes", async || {
        Ok((office.outcomes().await? == attested).then_some(()))
    })
    .await?;

    bench.tab("Handout").await?;
    let handout = page.within("article", "").text().await?;
    let says = [
        NAME,
        "Usted podría calificar",
        "DTAConnect.com",
        "Vivienda",
        "retirar su permiso",
        "no una decisión",
    ];
    assert_holds(&handout, &says);
    assert!(!handout.contains("provisional"), "{handout}");
    assert!(paper::print(page, "handout").await? <= 2);

    let receipt = bench.save_receipt(&office.browser).await?;
    let elsewhere = Browser::launch(Engine::Fallback).await?;
    let verifier = elsewhere.open(&office.sites.url("broker", "/#/verify")).await?;
    verifier.upload("Receipt file", &receipt).await?;
    let report = verifier.wait_for_text("Verified").await?;
    assert_holds(
        &report,
        &["attested at the time", "later withdrawal", "Lifeline phone and internet Ineligible"],
    );
    assert!(!std::fs::read_to_string(receipt)?.contains("Muñoz"));
    Ok(())
}

async fn first_sitting(office: &Office) -> Result<Vec<Request>> {
    let (bench, page) = (&office.bench, &office.bench.page);
    bench.go("Settings").await?;
    page.fill("Your name", "Dana Whitfield").await?;
    page.press("Save contact").await?;
    page.wait_for_text("Your contact is saved.").await?;
    // Every optional line, two languages and the warning of overdue rules: the longest papers.
    let overdue = office.overdue()?;
    let details = [
        THREE,
        ("Screening date", &overdue),
        ("Other surnames", "Reyes"),
        ("Address", "12 Elm Street, Lowell"),
        ("Another adult's name", "Luis Muñoz"),
        ("That adult's birth date", "5/2/1983"),
    ];
    bench.fill_new_case(NAME, "3/27/1985", &details).await?;
    page.tick("Español", true).await?;
    bench.create_case().await?;

    let mut links = Vec::new();
    for agency in AGENCIES {
        links.push(bench.request_link(agency).await?);
        page.within("region", agency).find("article", "").await?;
    }
    let requests: Vec<_> =
        links.iter().map(|link| Request::from_code(link)).collect::<Result<_, _>>()?;
    let form = page.within("region", "Health").within("article", "").text().await?;
    let code = requests[1].code_groups().join(" ");
    assert_holds(
        &form,
        &[
            NAME,
            "Reyes",
            "Luis Muñoz",
            "27 de marzo de 1985",
            "Dana Whitfield",
            "Firma",
            "counsel",
            &code,
        ],
    );
    assert_holds(
        &form,
        &[
            "Is anyone in the household pregnant or under 5?",
            "Este permiso vence",
            "This permission ends",
            "If I refuse",
        ],
    );
    // At their longest, Revenue's and Health's forms run to a second sheet.
    assert!((3..=5).contains(&paper::print(page, "forms").await?));
    assert_eq!(paper::as_printed(page, async || paper::scan(page).await).await?, links);
    Ok(requests)
}

async fn interview(office: &Office) -> Result<()> {
    let reply = |question: &str| {
        let yes = ["Massachusetts", "ingreso", "bienes", "Trabajan", "menor", "directamente"];
        if question.contains("SSI") {
            "No sé"
        } else if yes.iter().any(|word| question.contains(word)) {
            "Sí"
        } else {
            "No"
        }
    };
    let asked = office.bench.interview(reply).await?;
    assert!(asked[0].contains("SNAP") && asked.len() <= 14, "{asked:#?}");
    office.bench.page.follow("See the results").await?;
    office.bench.wait_for_outcome("SNAP", "Indeterminate Provisional: eligible").await?;
    let snap = office.bench.page.within("region", "SNAP food assistance").text().await?;
    assert_holds(
        &snap,
        &["Stated by the household: met.", "has not answered the request yet. Next: Wait for"],
    );
    assert!(!snap.contains("Attested"), "{snap}");
    Ok(())
}
