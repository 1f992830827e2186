//! Opening a form or a withdrawal notice by photo, camera and code, and refusing one.

use attest::{
    encoding::Hash,
    release::Contents,
    request::{PackId, Request},
};
use qrcodegen::{QrCode, QrCodeEcc};
use smoke::{Browser, Engine, Result, Sites, desk::Desk};

use crate::office::{Asked, Files, now};

const WIDTH: i32 = 960;
const HEIGHT: i32 = 720;

/// Grey pixels of the code as a phone sees it: askew, grainy and unevenly lit.
fn photograph(link: &str) -> Result<Vec<u8>> {
    let code = QrCode::encode_text(link, QrCodeEcc::Medium)?;
    let pixel = |(x, y): (i32, i32)| {
        // About 16 degrees, at seven pixels to a module.
        let (across, down) = (x - WIDTH / 2, y - HEIGHT / 2);
        let module = |turned: i32| turned.div_euclid(25 * 7) + code.size() / 2;
        let dark = code.get_module(module(24 * across + 7 * down), module(24 * down - 7 * across));
        let grain = (x * 7919 + y * 104_729) % 23;
        u8::try_from(if dark { 40 } else { 150 } + x / 16 + grain).unwrap_or(u8::MAX)
    };
    Ok((0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))).map(pixel).collect())
}

/// Grey pixels of the code as a scanner sees it on a whole page: sharp, tilted and small.
#[expect(clippy::cast_possible_truncation, reason = "the picture is small")]
fn scan(link: &str, degrees: f64) -> Result<Vec<u8>> {
    const PIXELS_TO_A_MODULE: f64 = 2.8;
    let code = QrCode::encode_text(link, QrCodeEcc::Medium)?;
    let (sin, cos) = degrees.to_radians().sin_cos();
    let is_light = |x: f64, y: f64| {
        let module = |turned: f64| (turned / PIXELS_TO_A_MODULE).floor() as i32 + code.size() / 2;
        !code.get_module(module(x * cos + y * sin), module(y * cos - x * sin))
    };
    let pixel = |(x, y): (i32, i32)| -> u8 {
        let (x, y) = (f64::from(x - WIDTH / 2), f64::from(y - HEIGHT / 2));
        let quarters = [(0.25, 0.25), (0.25, 0.75), (0.75, 0.25), (0.75, 0.75)];
        quarters.iter().map(|(right, down)| 63 * u8::from(is_light(x + right, y + down))).sum()
    };
    Ok((0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y))).map(pixel).collect())
}

fn bitmap(grey: &[u8]) -> Vec<u8> {
    let header =
        [54 + WIDTH * HEIGHT * 3, 0, 54, 40, WIDTH, -HEIGHT, 24 << 16 | 1, 0, 0, 0, 0, 0, 0];
    let header = header.into_iter().flat_map(i32::to_le_bytes);
    b"BM".iter().copied().chain(header).chain(grey.iter().flat_map(|&grey| [grey; 3])).collect()
}

fn film(grey: &[u8]) -> Vec<u8> {
    let header = format!("YUV4MPEG2 W{WIDTH} H{HEIGHT} F5:1 Ip A1:1 C420jpeg\nFRAME\n");
    [header.as_bytes(), grey, &vec![128; grey.len() / 2]].concat()
}

#[tokio::test]
async fn a_photo_the_camera_or_a_typed_code_opens_a_form_or_a_notice() -> Result<()> {
    let (sites, files) = (Sites::demo()?, Files::new()?);
    let [in_photo, on_camera] = [Asked::new(&sites, 2)?.request, Asked::new(&sites, 3)?.request];
    let seen = |request: &Request| photograph(&request.link(&sites.origin("revenue")));
    let film = files.save("camera.y4m", film(&seen(&on_camera)?))?;
    let film = format!("--use-file-for-fake-video-capture={}", film.display());
    let flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", &film];
    let browser = Browser::launch_with(Engine::WebMcp, &flags).await?;
    let desk = Desk::open(&browser, &sites.url("revenue", "/")).await?;
    desk.page.upload("Photo or scan", &files.save("notes.png", "no picture")?).await?;
    desk.page.wait_for_text("not a picture").await?;
    assert!(!desk.page.has_loaded("/assets/scanner").await?);
    desk.page
        .upload("Photo or scan", &files.save("other.bmp", bitmap(&photograph("a menu")?))?)
        .await?;
    desk.page.wait_for_text("No request code was found").await?;
    desk.page.upload("Photo or scan", &files.save("form.bmp", bitmap(&seen(&in_photo)?))?).await?;
    desk.page.find("heading", in_photo.case_id.as_str()).await?;
    for degrees in [12.0, -28.0, 44.0, 176.0] {
        let notice = scan(&in_photo.withdrawal_link(&sites.origin("revenue")), degrees)?;
        desk.go("Requests").await?;
        desk.page.upload("Photo or scan", &files.save("notice.bmp", bitmap(&notice))?).await?;
        desk.page.wait_for_text("This is a withdrawal notice").await?;
    }
    desk.go("Requests").await?;
    desk.page.press("Use the camera").await?;
    desk.page.find("heading", on_camera.case_id.as_str()).await?;

    a_typo_is_caught_and_an_unfit_request_is_refused(&sites, &desk).await?;
    a_notice_offers_only_to_withdraw(&sites, &desk).await?;
    assert_eq!(browser.csp_violations()?, [""; 0]);
    Ok(())
}

async fn a_typo_is_caught_and_an_unfit_request_is_refused(
    sites: &Sites,
    desk: &Desk,
) -> Result<()> {
    let good = Asked::new(sites, 2)?.request;
    desk.go("Requests").await?;
    let typed = good.code_groups().join(" ").to_lowercase();
    let typo = format!(
        "{}{}{}",
        &typed[..20],
        if &typed[20..21] == "7" { "8" } else { "7" },
        &typed[21..]
    );
    desk.page.fill("Request link or code", &typo).await?;
    desk.page.press("Open request").await?;
    desk.page.wait_for_text("The code has a typing mistake").await?;
    desk.page.fill("Request link or code", &typed).await?;
    desk.page.wait_for_no_text("The code has a typing mistake").await?;
    desk.page.press("Open request").await?;
    desk.page.find("button", "Grant release").await?;

    let pack = PackId::new("elsewhere", &Hash::default());
    for (request, reason) in [
        (Request { expires: now()?.plus_days(-1), ..good.clone() }, "This request expired on"),
        (Request { agency: "health".into(), ..good.clone() }, "for another agency, \"health\""),
        (Request { pack, ..good }, "elsewhere@000000000000, which this desk does not have"),
    ] {
        desk.page.goto(&request.link(&sites.origin("revenue"))).await?;
        desk.page.wait_for_text(reason).await?;
        assert!(!desk.page.has("button", "Grant release").await?);
    }
    Ok(())
}

async fn a_notice_offers_only_to_withdraw(sites: &Sites, desk: &Desk) -> Result<()> {
    let (withdrawn, typed) = (Asked::new(sites, 2)?, Asked::new(sites, 2)?);
    let page = &desk.page;
    desk.go("Requests").await?;
    let notice = withdrawn.request.withdrawal_link(&sites.origin("revenue"));
    page.fill("Request link or code", &notice).await?;
    page.find("field", "Request link or code").await?.send_keys("\u{e007}").await?;
    page.wait_for_text("This is a withdrawal notice").await?;
    page.inspect("desk-opening").await?;
    assert!(!page.has("button", "Grant release").await?);
    page.press("Record the withdrawal").await?;
    desk.wait_for_state("Withdrawn Live").await?;
    assert!(!page.has("button", "Grant release").await?);
    assert_eq!(withdrawn.released(sites).await?, Contents::Withdrawn);
    desk.open_request(&withdrawn.code()).await?;
    page.wait_for_text("The household has withdrawn this request").await?;

    // A typed record needs a name, and a later notice of its case covers it too.
    desk.open_request(&typed.code()).await?;
    page.press("Type in one record").await?;
    page.fill("Record ID", "T-1").await?;
    page.press("Use this record").await?;
    desk.decide("Grant release").await?;
    page.wait_for_text("The record has no name").await?;
    page.fill("Applicant's full name", "Zuleika Quartermaine").await?;
    page.wait_for_no_text("The record has no name").await?;
    desk.grant().await?;
    page.press("Change this decision").await?;
    page.press("Cancel").await?;
    page.wait_for_no("button", "Grant release").await?;
    desk.go("Register").await?;
    page.fill("Search the register", "quartermaine").await?;
    page.wait_for_text("Zuleika Quartermaine (record T-1)").await?;

    let corrected = Request { case_id: typed.request.case_id.clone(), ..withdrawn.request };
    page.goto(&corrected.withdrawal_link(&sites.origin("revenue"))).await?;
    page.press("Withdraw these too").await?;
    page.within("region", "Other requests").wait_for_text("Withdrawn Live").await?;
    assert_eq!(typed.released(sites).await?, Contents::Withdrawn);
    Ok(())
}
