//! The clerk's queue.

use std::{fs, io::Cursor, path::PathBuf};

use attest::{
    calendar::Day,
    encoding::to_json,
    keys::{KeySet, SigningKey},
    release::Contents,
    request::Request,
    sealed::{self, SealedRequest},
};
use qrcodegen::{QrCode, QrCodeEcc};
use smoke::{
    Browser, Engine, Page, Result, Sites,
    desk::{Desk, SendingOffice, Signed, invented_name},
    thirtyfour::Key,
    wait_for,
};
use specimens::Sheet;
use tempfile::TempDir;
use tiff::encoder::{TiffEncoder, colortype::Gray8};

const HEADER: &str = "record_id,filer_name,filer_birth_date,tax_year,annual_gross_income,\
    total_assets,filer_weekly_hours,filer_full_time_student,spouse_weekly_hours,spouse_full_time_student\n";
/// A strip down a page at 200 dots to the inch.
const STRIP: (u16, u16) = (400, 2200);

fn save(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = folder.path().join(name);
    fs::write(&path, contents)?;
    Ok(path)
}

fn row(id: &str, name: &str, born: &str, income: &str) -> String {
    format!("{id},{name},{born},2025,{income},9000,40,no,,\n")
}

/// Revenue's real desk, whose site takes requests from a new office.
async fn set_up<'a>(
    sites: &'a Sites,
    browser: &Browser,
    folder: &TempDir,
) -> Result<(Desk, PathBuf, SendingOffice<'a>)> {
    let (desk, backup) = Desk::set_up(browser, sites, "revenue").await?;
    let key = SigningKey::generate(1, &mut rand::rng());
    let keys = save(folder, "office-keys.json", to_json(&KeySet::of(&key)))?;
    sites.publish_office_keys("revenue", &keys)?;
    Ok((desk, backup, SendingOffice::new(sites, key).await?))
}

/// Tabs to a control, and presses Enter on it.
async fn enter(page: &Page, role: &str, name: &str) -> Result<()> {
    page.tab_to(role, name, Key::Enter.value()).await
}

fn is_granted(office: &SendingOffice, signed: &Signed) -> Result<bool> {
    Ok(matches!(office.released(signed)?, Some(Contents::Granted { .. })))
}

#[tokio::test]
async fn of_300_requests_the_270_that_match_exactly_take_at_most_10_clicks() -> Result<()> {
    let (sites, folder) = (Sites::production()?, tempfile::tempdir()?);
    let browser = Browser::launch(Engine::WebMcp).await?;
    let (desk, _, office) = set_up(&sites, &browser, &folder).await?;
    let (mut extract, mut requests) = (HEADER.to_owned(), Vec::new());
    let first_birth: Day = "1960-01-01".parse()?;
    for number in 0..300 {
        let (id, name) = (format!("R-{number}"), invented_name(number));
        let born = first_birth.plus_days(i32::try_from(number * 37)?).expect("a day").to_string();
        let exact = row(&id, &name, &born, "45000");
        // Every tenth is an exception, of five kinds in turn.
        let (rows, signer) = match (number % 10, number / 10 % 5) {
            (9, 0) => (row(&format!("{id}b"), &name, &born, "100") + exact.as_str(), None),
            (9, 1) => (row(&id, &format!("{name} Jr"), &born, "45000"), None),
            (9, 2) => (String::new(), None),
            (9, 3) => (row(&id, &name, &born, "about 30k"), None),
            (9, _) => (String::new(), Some(number - 9)),
            _ => (exact, None),
        };
        extract += &rows;
        requests.push(match signer {
            Some(earlier) => {
                let born = first_birth.plus_days(i32::try_from(earlier * 37)?).expect("a day");
                office.sign(&invented_name(earlier), &born.to_string(), 4)?
            }
            None => office.sign(&name, &born, 2)?,
        });
    }
    desk.page.press("Lock").await?;
    for signed in &requests {
        office.send(signed).await?;
    }
    desk.unlock().await?;

    let page = &desk.page;
    let count = "window.clicks = 0; addEventListener('click', () => window.clicks++, true)";
    page.eval(count, &[]).await?;
    desk.wait_for_queue(300).await?;
    page.upload("Extract file", &save(&folder, "revenue.csv", extract)?).await?;
    page.press("Use this extract").await?;
    page.find("heading", "Ready to grant (270)").await?;
    let reasons = page.within("region", "Exceptions (30)").text().await?;
    for reason in ["Several matches", "Near match", "No match", "Bad cell", "Reveals more"] {
        assert_eq!(reasons.matches(reason).count(), 6, "{reason}");
    }
    let cases = "return [...document.querySelectorAll('#exceptions ~ table a')].map(it => it.text)";
    let exceptions: Vec<String> = serde_json::from_value(page.eval(cases, &[]).await?)?;
    page.press("Grant 270 requests").await?;
    page.press("Grant them").await?;
    // Each wait has its own patience, and a slow machine needs more than one for them all.
    for wanted in (30..=270).step_by(30) {
        let stored = |it: &&Signed| sites.release_path("revenue", &it.request.locator()).exists();
        let enough = async || Ok((requests.iter().filter(stored).count() >= wanted).then_some(()));
        wait_for("the grants", enough).await?;
    }
    page.wait_for_text("Granted 270 requests.").await?;
    // Choosing the extract takes two more, in the system's own dialog.
    let clicks = page.eval("return window.clicks + 2", &[]).await?;
    assert!(clicks.as_u64().is_some_and(|clicks| (3..=10).contains(&clicks)), "{clicks} clicks");

    page.wait_for_text("30 requests are waiting").await?;
    let mut granted = 0;
    for signed in &requests {
        let is_exception = exceptions.contains(&signed.request.case_id.to_string());
        assert_eq!(is_granted(&office, signed)?, !is_exception);
        granted += usize::from(!is_exception);
    }
    assert_eq!(granted, 270);
    Ok(())
}

#[tokio::test]
async fn two_clerks_work_one_queue_and_see_a_households_withdrawal() -> Result<()> {
    let (sites, folder) = (Sites::production()?, tempfile::tempdir()?);
    let browser = Browser::launch(Engine::WebMcp).await?;
    let (ana, backup, office) = set_up(&sites, &browser, &folder).await?;
    let extract = [
        HEADER.to_owned(),
        row("R-1", "Rosa Marín", "1990-05-17", "45000"),
        row("R-2", "Wei Flynn", "1971-02-03", "21000"),
        row("R-3", "Imani K Baptiste", "1991-04-17", "30000"),
        row("R-4", "Tomas Berg", "1958-09-30", "12000"),
    ];
    let extract = save(&folder, "revenue.csv", extract.concat())?;
    let rosa = office.sign("Rosa Marin", "1990-05-17", 2)?;
    let wei = office.sign("Wei Flynn", "1971-02-03", 2)?;
    let imani = office.sign("Imani Baptiste", "1991-04-17", 2)?;
    let tomas = office.sign("Tomas Berg", "1958-09-30", 2)?;
    for signed in [&rosa, &wei, &imani, &tomas] {
        office.send(signed).await?;
    }
    let page = &ana.page;
    ana.load_extract(&extract).await?;
    ana.go("Requests").await?;
    page.within("region", "Next step").wait_for_text("4 requests are waiting").await?;
    page.follow("Open the queue").await?;
    page.find("heading", "Ready to grant (3)").await?;
    page.inspect("queue-waiting").await?;
    enter(page, "button", &format!("Signed form, case {}", rosa.request.case_id)).await?;
    let form = page.within("dialog", "The form of case");
    form.wait_for_text("Yo, Rosa Marin, doy mi permiso. <b>Nada más.</b>").await?;
    form.find("img", "The signature of Rosa Marin").await?;
    page.inspect("queue-form").await?;
    enter(page, "button", "Close").await?;

    // While Ana is asked to confirm three, Ben declines one and a household withdraws another.
    enter(page, "button", "Grant 3 requests").await?;
    let other_browser = Browser::launch(Engine::Fallback).await?;
    let ben = Desk::join(&other_browser, &sites.url("revenue", "/"), "Ben", &backup).await?;
    ben.wait_for_queue(4).await?;
    ben.page.follow(wei.request.case_id.as_str()).await?;
    ben.page.press("Decline").await?;
    ben.wait_for_state("Declined Live").await?;
    office.withdraw(&tomas).await?;
    enter(page, "button", "Grant them").await?;
    page.wait_for_text("Granted 1 request.").await?;
    assert!(is_granted(&office, &rosa)?);
    assert_eq!(office.released(&wei)?, Some(Contents::Declined));
    page.within("region", "Withdrawn by households").wait_for_text("Tomas Berg").await?;

    page.within("region", "Exceptions").wait_for_text("Row 4 is Imani K Baptiste").await?;
    page.follow(imani.request.case_id.as_str()).await?;
    page.wait_for_text("Near match").await?;
    page.inspect("queue-exception").await?;
    page.press("Use row 4").await?;
    ana.grant().await?;
    page.follow("Back to the queue").await?;
    page.wait_for_text("Nothing is waiting").await?;

    office.withdraw(&rosa).await?;
    for signed in [&rosa, &tomas] {
        let is_signed =
            async || Ok((office.released(signed)? == Some(Contents::Withdrawn)).then_some(()));
        wait_for("the ordinary withdrawal", is_signed).await?;
    }
    page.within("row", "Rosa Marín").wait_for_text("Withdrawn Live").await?;
    page.inspect("queue-withdrawn").await?;
    page.reload().await?;
    ana.unlock().await?;
    page.follow(rosa.request.case_id.as_str()).await?;
    page.wait_for_text("The household has withdrawn this request").await?;
    page.find("img", "The signature of Rosa Marin").await?;
    page.inspect("queue-ended").await?;
    assert!(
        !page.has("button", "Grant release").await? && !page.has("button", "Change this").await?
    );
    ben.go("Queue").await?;
    ben.page.wait_for_text("Nothing is waiting").await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}

/// Grey pixels of a page with a QR code of `text`, at three to a module.
fn scanned(text: &str) -> Result<Vec<u8>> {
    let code = QrCode::encode_text(text, QrCodeEcc::Medium)?;
    let (width, height) = (i32::from(STRIP.0), i32::from(STRIP.1));
    let is_dark = |at: i32| code.get_module(at % width / 3 - 20, at / width / 3 - 60);
    Ok((0..width * height).map(|at| if is_dark(at) { 0 } else { 255 }).collect())
}

fn pdf(pages: &[Vec<u8>]) -> Vec<u8> {
    let (across, down) = (f32::from(STRIP.0) * 0.36, f32::from(STRIP.1) * 0.36);
    let sheet = |page: &Vec<u8>| {
        let rgba: Vec<u8> = page.iter().flat_map(|&grey| [grey, grey, grey, 255]).collect();
        Sheet::sized(across, down).picture([0.0, 0.0, across, down], STRIP.0, STRIP.1, &rgba)
    };
    specimens::pdf_of(&pages.iter().map(sheet).collect::<Vec<_>>())
}

fn fax(pages: &[Vec<u8>]) -> Result<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file)?;
    for page in pages {
        encoder.write_image::<Gray8>(STRIP.0.into(), STRIP.1.into(), page)?;
    }
    Ok(file.into_inner())
}

#[tokio::test]
async fn a_file_a_scanned_stack_and_a_barcode_gun_fill_the_queue() -> Result<()> {
    let (sites, folder) = (Sites::demo()?, tempfile::tempdir()?);
    let browser = Browser::launch(Engine::WebMcp).await?;
    let office = SendingOffice::new(&sites, sites.office_key()?.clone()).await?;
    let stranger = SendingOffice::new(&sites, SigningKey::generate(1, &mut rand::rng())).await?;
    let sign = |office: &SendingOffice| office.sign("Rosa Marin", "1990-05-17", 2);
    let desk = Desk::open(&browser, &sites.url("revenue", "/#/queue")).await?;
    let (page, origin) = (&desk.page, sites.origin("revenue"));
    page.press("Load the sample extract").await?;
    page.press("Add sample requests").await?;
    page.within("region", "Exceptions").wait_for_text("Near match").await?;
    let samples_left = 10 - page.all("field", "Grant case").await?.len();
    desk.grant_ready().await?;
    desk.wait_for_queue(samples_left).await?;

    let good = sign(&office)?.sealed;
    let mut altered = sign(&office)?.sealed.as_bytes().to_vec();
    altered[400] ^= 1;
    let requests =
        [good.clone(), good, SealedRequest::from_bytes(altered)?, sign(&stranger)?.sealed];
    let file = sealed::to_file(&requests);
    let cut_short = save(&folder, "cut.attestry-requests", &file[..file.len() - 9])?;
    page.upload("File of requests", &cut_short).await?;
    page.wait_for_text("The file is incomplete").await?;
    page.upload("File of requests", &save(&folder, "monday.attestry-requests", file)?).await?;
    let report = page.wait_for_text("Added 1 request.").await?;
    for reason in ["received before", "changed after", "has not agreed to take requests from"] {
        assert!(report.contains(reason), "{reason}");
    }

    let papers: Vec<_> = (0..5).map(|_| Ok(sign(&office)?.request)).collect::<Result<_>>()?;
    let misdirected = Request { agency: "health".into(), ..papers[0].clone() };
    let links = [papers[0].link(&origin), "a menu".into(), misdirected.link(&origin)];
    let pages: Vec<_> = links.iter().map(|link| scanned(link)).collect::<Result<_>>()?;
    page.upload("Scanned stack", &save(&folder, "notes.pdf", "no scan")?).await?;
    page.wait_for_text("notes.pdf: it is not a scan").await?;
    page.upload("Scanned stack", &save(&folder, "stack.pdf", pdf(&pages))?).await?;
    let report = page.wait_for_text("Added 1 from 3 pages.").await?;
    assert!(
        report.contains("Page 2: no code") && report.contains("Page 3: the form is for another")
    );
    let links =
        [papers[0].link(&origin), papers[1].link(&origin), papers[2].withdrawal_link(&origin)];
    let pages: Vec<_> = links.iter().map(|link| scanned(link)).collect::<Result<_>>()?;
    page.upload("Scanned stack", &save(&folder, "fax.tif", fax(&pages)?)?).await?;
    page.wait_for_text("Added 2 from 3 pages. 1 was queued or decided already.").await?;

    let shots = format!("{}\n\n{}\t", papers[3].link(&origin), papers[4].link(&origin));
    page.find("field", "Barcode gun").await?.send_keys(shots).await?;
    desk.wait_for_queue(samples_left + 6).await?;
    page.inspect("queue-paper").await?;

    page.reload().await?;
    page.within("region", "Withdrawal notices").follow(papers[2].case_id.as_str()).await?;
    page.press("Record the withdrawal").await?;
    desk.wait_for_state("Withdrawn Live").await?;
    desk.wait_for_queue(samples_left + 5).await?;
    page.follow(papers[1].case_id.as_str()).await?;
    page.find("img", "The scanned page").await?;
    page.press("Decline").await?;
    desk.wait_for_queue(samples_left + 4).await?;
    page.press(&format!("Remove, case {}", papers[3].case_id)).await?;
    page.press("Remove it").await?;
    desk.wait_for_queue(samples_left + 3).await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}
