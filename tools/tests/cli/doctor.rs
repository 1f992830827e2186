use std::{
    net::TcpListener,
    sync::{Arc, Mutex},
};

use attest::{encoding::to_json, inbox_key::PublishedKeys, keys::KeySet};
use attestry::{host::Host, now};
use axum::{
    extract::Request,
    http::{Method, StatusCode},
    middleware::{Next, from_fn},
    response::Response,
};
use base64ct::{Base64, Encoding};
use serde_json::{Value, json};

use crate::{
    office::{Office, mentions},
    releases::{new_key, publish_key},
};

const AGENCIES: [&str; 3] = ["revenue", "health", "housing"];

/// What a proxy does to a response, given the request's method and path.
type Meddling = fn(&Method, &str, &mut Response);

/// The four sites of a new `attestry.toml`, served until the test ends.
pub(crate) struct Deployment {
    /// In front of Revenue.
    proxy: Arc<Mutex<Meddling>>,
}

impl Deployment {
    pub(crate) fn of(office: &Office) -> Self {
        Self::with_only(office, &["broker", "revenue", "health", "housing"])
    }

    /// Builds and serves only these `sites`, which is quicker.
    fn with_only(office: &Office, sites: &[&str]) -> Self {
        office.run("init --editable");
        let listeners = ["broker", "revenue", "health", "housing"]
            .map(|site| (site, TcpListener::bind("127.0.0.1:0").unwrap()));
        for ((site, listener), usual) in listeners.iter().zip(8080..) {
            let origin = |port| format!("{site}.localhost:{port}");
            office.edit(
                "attestry.toml",
                &origin(usual),
                &origin(listener.local_addr().unwrap().port()),
            );
        }
        office.run(&format!("build --site {}", sites.join(" --site ")));

        let proxy = Arc::new(Mutex::<Meddling>::new(|_, _, _| ()));
        for (site, listener) in listeners.into_iter().filter(|(site, _)| sites.contains(site)) {
            let proxy = proxy.clone();
            let front = from_fn(move |request: Request, next: Next| {
                let meddle = Some(*proxy.lock().unwrap()).filter(|_| site == "revenue");
                async move {
                    let (method, uri) = (request.method().clone(), request.uri().clone());
                    let mut response = next.run(request).await;
                    meddle.inspect(|meddle| meddle(&method, uri.path(), &mut response));
                    response
                }
            });
            let router = Host::open(&office.path("dist").join(site)).unwrap().router().layer(front);
            listener.set_nonblocking(true).unwrap();
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            tokio::spawn(axum::serve(listener, router).into_future());
        }
        Self { proxy }
    }
}

fn healthy() -> (Office, Deployment) {
    let office = Office::new();
    let deployment = Deployment::of(&office);
    for agency in AGENCIES {
        publish_key(&office, agency, &new_key(1));
    }
    assert_eq!(office.run("doctor").out.matches("): ok\n").count(), 4);
    (office, deployment)
}

fn healthy_revenue() -> (Office, Deployment) {
    let office = Office::new();
    let deployment = Deployment::with_only(&office, &["revenue"]);
    publish_key(&office, "revenue", &new_key(1));
    office.run("doctor --site revenue");
    (office, deployment)
}

#[tokio::test(flavor = "multi_thread")]
async fn what_a_server_gets_wrong_is_found_with_its_fix() {
    fn set(response: &mut Response, name: &'static str, value: &str) {
        response.headers_mut().insert(name, value.parse().unwrap());
    }
    fn allow(response: &mut Response, when: bool) {
        if when {
            *response.status_mut() = StatusCode::OK;
        }
    }
    let (office, deployment) = healthy_revenue();
    let faults: [(Meddling, &str); 12] = [
        (|_, path, it| allow(it, path == "/inbox"), "An empty POST to /inbox gives 200"),
        (|_, path, it| allow(it, path.starts_with("/withdrawals/")), "PUT to /withdrawals/ gives"),
        (
            |method, _, it| {
                if method == Method::OPTIONS {
                    *it.status_mut() = StatusCode::METHOD_NOT_ALLOWED;
                }
            },
            "cannot use /inbox/, /withdrawals/.",
        ),
        (
            |_, _, it| drop(it.headers_mut().remove("content-security-policy")),
            "Content-Security-Policy is missing",
        ),
        (
            |_, _, it| drop(it.headers_mut().remove("access-control-allow-origin")),
            "missing: /.well-known/jwks.json",
        ),
        (|_, _, it| set(it, "access-control-allow-origin", "*"), "lets other sites read"),
        (|_, _, it| set(it, "cache-control", "max-age=60"), "should be \"no-store\": /releases/"),
        (|_, _, it| set(it, "content-type", "text/plain"), "should be \"application/wasm\""),
        (|_, _, it| set(it, "permissions-policy", "tools=()"), "should be \"tools=(self)"),
        (|_, path, it| allow(it, path == "/releases/"), "lists its releases"),
        (|_, path, it| allow(it, path == "/demo/desk.json"), "serves a demo"),
        (|method, _, it| allow(it, method == Method::PUT), "let a stranger upload"),
    ];
    for (meddling, fault) in faults {
        *deployment.proxy.lock().unwrap() = meddling;
        mentions(&office.exits(1, "doctor --site revenue").out, &[fault, "\n    fix: "]);
    }

    // The frame of an earlier version lets the browser send client hints, which is no fault.
    *deployment.proxy.lock().unwrap() = |_, path, it| {
        if path == "/frame/" {
            set(it, "permissions-policy", "tools=(self), camera=(), microphone=(), geolocation=()");
        }
    };
    office.run("doctor --site revenue");
}

#[tokio::test(flavor = "multi_thread")]
async fn missing_and_shared_keys_are_found() {
    let office = Office::new();
    let _deployment = Deployment::of(&office);
    mentions(&office.exits(1, "doctor").out, &["publishes no keys", "publish dist/health --keys"]);
    let key = new_key(1);
    for agency in AGENCIES {
        publish_key(&office, agency, &key);
    }
    mentions(&office.exits(1, "doctor").out, &["the same key as health"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_damaged_team_key_and_a_proxy_that_drops_the_teams_calls_are_found() {
    let (office, deployment) = healthy_revenue();
    office.write("team.json", to_json(&"0".repeat(64).parse::<sync::TeamKey>().unwrap()));
    office.run("publish dist/revenue --team team.json");
    let doctor = |status| office.exits(status, "doctor --site revenue").out;
    assert!(!doctor(0).contains("team"));

    *deployment.proxy.lock().unwrap() = |_, path, it| {
        if path == "/team" {
            *it.status_mut() = StatusCode::NOT_FOUND;
        }
    };
    mentions(&doctor(0), &["POST to /team gives 404", "only by file"]);
    office.write("dist/revenue/.well-known/team.json", "{}");
    mentions(&doctor(1), &["is not a team's key", "--team team.json"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn what_keeps_an_agency_on_paper_is_found() {
    let (office, _deployment) = healthy_revenue();
    let doctor = |status| office.exits(status, "doctor --site revenue").out;
    mentions(&doctor(0), &["note: It has no inbox key", "note: It has no key of the office's"]);

    office.write("office-keys.json", to_json(&KeySet::of(&new_key(1))));
    office.edit("attestry.toml", "\n[broker]\n", "\n[broker]\nkeys = \"office-keys.json\"\n");
    mentions(&doctor(1), &["the office's keys is out of date", "--broker-keys"]);
    office.write("jwks.json", to_json(&PublishedKeys::of(&new_key(2))));
    office.run("publish dist/revenue --keys jwks.json --broker-keys office-keys.json");
    assert!(doctor(0).ends_with("): ok\n"));

    office.write("dist/revenue/.well-known/broker-keys.json", office.read("jwks.json"));
    mentions(&doctor(1), &["as both its own and the office's"]);
    std::fs::remove_file(office.path("dist/revenue/.well-known/attestry-offer.json")).unwrap();
    mentions(&doctor(0), &["note: It takes only paper forms."]);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_agency_that_lacks_the_brokers_pack_is_found() {
    let (office, _deployment) = healthy();
    office.edit("rules/massachusetts.toml", "version = \"", "version = \"next ");
    office.run("build --site broker --site revenue --site health");
    let report = office.exits(1, "doctor").out;
    assert_eq!(report.matches("): ok\n").count(), 3, "{report}");
    mentions(&report, &["the broker cannot use its newest rules", "build --site housing"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_moved_site_is_found_from_both_sides() {
    let (office, _deployment) = healthy();
    let gone = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let origin = office.json("dist/broker/.well-known/attestry.json")["origin"].clone();
    office.edit("attestry.toml", origin.as_str().unwrap(), &format!("http://{gone}"));
    mentions(
        &office.exits(1, "doctor").out,
        &["cannot reach", "built with broker at http://broker."],
    );
}

/// An origin-trial token with these claims, and a signature of zeros.
fn token(claims: &Value) -> String {
    let json = claims.to_string();
    let length = u32::try_from(json.len()).unwrap().to_be_bytes();
    Base64::encode_string(&[&[3][..], &[0; 64], &length, json.as_bytes()].concat())
}

#[tokio::test(flavor = "multi_thread")]
async fn an_origin_trial_token_is_checked_for_its_origin_feature_and_expiry() {
    let office = Office::new();
    let _deployment = Deployment::with_only(&office, &["broker"]);
    let config = office.read("attestry.toml");
    let origin = office.json("dist/broker/.well-known/attestry.json")["origin"].clone();
    let origin = origin.as_str().unwrap();
    let parent = origin.replace("broker.", "");
    let in_days = |days| now().plus_days(days);
    let token_with = |changes: Value| {
        let mut claims =
            json!({ "origin": origin, "feature": "WebMCP", "expiry": in_days(60).unix() });
        claims.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        token(&claims)
    };
    // The host keeps the headers that it started with, so only the findings on tokens are read.
    let findings = |tokens: &[String]| {
        let listed = format!("origin_trial_tokens = {}", json!(tokens));
        office.write("attestry.toml", config.replacen("origin_trial_tokens = []", &listed, 1));
        let report = office.exits(1, "doctor --site broker").out;
        let is_on_a_token = |line: &&str| {
            !line.contains("fix:") && !line.contains("built with") && line.contains("trial token")
        };
        report.lines().filter(is_on_a_token).map(str::trim).collect::<Vec<_>>().join("\n")
    };

    let good = token_with(json!({}));
    assert_eq!(findings(std::slice::from_ref(&good)), "");
    assert_eq!(findings(&[token_with(json!({ "origin": parent, "isSubdomain": true }))]), "");

    let (past, soon) = (in_days(-1), in_days(10));
    let expired = token_with(json!({ "expiry": past.unix() }));
    let lookalike = origin.replace("broker", "ker");
    for (token, flaw) in [
        (token_with(json!({ "origin": parent })), "is for the origin http://localhost"),
        (token_with(json!({ "origin": lookalike, "isSubdomain": true })), "is for the origin"),
        (token_with(json!({ "origin": "http://broker.localhost:1" })), "is for the origin"),
        (token_with(json!({ "origin": origin.replace("http", "https") })), "is for the origin"),
        (token_with(json!({ "feature": "WebGPU" })), "is for the feature WebGPU"),
        (token_with(json!({ "isThirdParty": true })), "is a third-party token"),
        (expired.clone(), &format!("expired on {}", past.day())),
        (good[..120].to_owned(), "cannot be read"),
        ("QQ==".to_owned(), "cannot be read"),
    ] {
        mentions(&findings(&[token]), &[&format!("fault: Origin-trial token 1 {flaw}")]);
    }

    let ending = token_with(json!({ "expiry": soon.unix() }));
    let warning =
        format!("note: Its origin-trial token expires on {}, within 10 days.", soon.day());
    assert_eq!(findings(std::slice::from_ref(&ending)), warning);
    let spare = format!("note: Origin-trial token 1 expired on {}.", past.day());
    assert_eq!(findings(&[expired, ending, good]), spare);
}
