use attest::{
    keys::{KeySet, SigningKey},
    protocol::Ticket,
    release::{self, Contents, ReleaseFile},
};
use issuer::demo::DemoDesk;
use screening::site::Sample;
use serde::de::DeserializeOwned;

use crate::{
    office::{Office, Serving, http, mentions},
    releases::seal,
};

fn url(demo: &Serving, site: &str, path: &str) -> String {
    demo.origin.replace("broker", site) + path
}

async fn get(url: String) -> Vec<u8> {
    let response = http().get(url).send().await.unwrap().error_for_status().unwrap();
    response.bytes().await.unwrap().into()
}

async fn json<T: DeserializeOwned>(url: String) -> T {
    serde_json::from_slice(&get(url).await).unwrap()
}

/// A sample's release at an agency, checked against the keys that the agency publishes.
async fn release_of(demo: &Serving, case: &str, agency: &str) -> (Ticket, ReleaseFile, Contents) {
    let mut sample: Sample = json(url(demo, "broker", &format!("/demo/samples/{case}.json"))).await;
    let ticket = sample.case.requests.remove(agency).unwrap().ticket;
    let locator = ticket.request.locator();
    let file =
        ReleaseFile::from_bytes(get(url(demo, agency, &release::path(&locator))).await).unwrap();
    let keys: KeySet = json(url(demo, agency, attest::keys::PATH)).await;
    let contents = file.verify(&locator, &keys).unwrap().open(&ticket.secret).unwrap();
    (ticket, file, contents)
}

#[tokio::test]
async fn keys_and_a_withdrawal_outlast_the_demo() {
    let office = Office::new();
    let demo = office.serve("--port 0");
    let (ticket, grant, contents) = release_of(&demo, "open-0098", "revenue").await;
    assert!(matches!(contents, Contents::Granted { answers, .. } if answers.len() == 9));
    let key: SigningKey = json::<DemoDesk>(url(&demo, "revenue", "/demo/desk.json")).await.key;
    let withdrawal = seal(&ticket.request, Some(&grant), &key).as_bytes().to_vec();
    let put = http().put(url(&demo, "revenue", &release::path(&grant.locator())));
    put.body(withdrawal).send().await.unwrap().error_for_status().unwrap();
    drop(demo);

    let again = office.serve("demo --port 0 --state .local/state/attestry");
    assert_eq!(release_of(&again, "open-0098", "revenue").await.2, Contents::Withdrawn);
    let other = office.serve("demo --port 0 --state elsewhere");
    assert_ne!(release_of(&other, "open-0098", "revenue").await.1.key(), grant.key());
}

#[tokio::test]
async fn an_edited_household_gets_a_new_release() {
    let office = Office::with_households(2);
    let noes = async || {
        let demo = office.serve("demo --port 0 --households households");
        let missing = http().get(url(&demo, "broker", "/demo/samples/open-0098.json")).send().await;
        assert_eq!(missing.unwrap().status(), 404);
        match release_of(&demo, "open-0002", "revenue").await.2 {
            Contents::Granted { answers, .. } => answers.iter().filter(|(_, yes, _)| !yes).count(),
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(noes().await, 0);
    office.edit("households/revenue.csv", ",14687,", ",999999,");
    assert_eq!(noes().await, 7);
}

#[tokio::test]
async fn only_an_agencys_own_name_reaches_its_key() {
    let office = Office::new();
    let demo = office.serve("demo --port 0 --scenario rental");
    for (site, status) in [("employer", 200), ("broker", 404), ("employer.rebound", 307)] {
        let response = http().get(url(&demo, site, "/demo/desk.json")).send().await.unwrap();
        assert_eq!(response.status(), status, "{site}");
        assert!(!response.headers().contains_key("access-control-allow-origin"));
    }
    let port = demo.origin.rsplit(':').next().unwrap();
    mentions(&office.refuses(&format!("demo --port {port}")), &["choose another --port"]);
    mentions(
        &office.refuses("demo --scenario rentals"),
        &["massachusetts, north-carolina, rental"],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn on_a_terminal_with_a_display_the_demo_offers_a_browser_with_webmcp() {
    let office = Office::new();
    // The demo would serve for ever, so the browser ends it.
    office.stand_in("browser", r#"echo "$@" >opened; kill $PPID"#);
    let mut demo = office.on_terminal("demo --port 0 --state state", "\n");
    let shown = demo.env("DISPLAY", ":0").env("CHROMIUM", office.path("browser")).output().unwrap();
    mentions(&String::from_utf8_lossy(&shown.stdout), &["with WebMCP turned on? [Y/n]"]);
    let opened = ["--enable-features=WebMCP", "/state/chromium ", " http://broker.localhost:"];
    mentions(&office.read("opened"), &opened);
}
