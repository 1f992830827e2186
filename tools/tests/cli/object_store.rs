//! `attestry host --store`, against a stand-in for S3 that can misbehave.

use std::{
    collections::BTreeMap,
    fs::File,
    process::Command,
    sync::{Arc, Mutex},
};

use attest::{encoding::Hash, release::ReleaseFile};
use axum::{
    Router,
    body::Bytes,
    extract::State,
    http::{HeaderMap, Method, StatusCode, Uri},
    response::{IntoResponse, Response},
};
use tokio::net::TcpListener;

use crate::{
    host::{HOST, put, url},
    office::{Office, Serving, http, mentions},
    releases::{new_key, publish_key, request, revenue, seal, stored_at},
    s3::use_endpoint,
};

pub(crate) const STORE: &str = "s3://attestry/revenue";

/// The host of Revenue's site, with the S3 server at `endpoint`.
pub(crate) fn host_with_store(office: &Office, endpoint: &str, store: &str) -> Command {
    let mut command = office.command(&format!("{HOST} --store {store}"));
    use_endpoint(&mut command, endpoint);
    command.stderr(File::options().create(true).append(true).open(office.path("log")).unwrap());
    command
}

/// What the host serves at the place of `file`.
pub(crate) async fn served(
    client: &reqwest::Client,
    host: &Serving,
    file: &ReleaseFile,
) -> Option<Vec<u8>> {
    let response = client.get(url(host, file)).send().await.unwrap();
    if response.status() == 404 {
        return None;
    }
    Some(response.error_for_status().unwrap().bytes().await.unwrap().into())
}

#[derive(Default)]
struct Objects {
    by_path: BTreeMap<String, Bytes>,
    ignored_header: Option<&'static str>,
    is_down: bool,
    /// Written by another host just before the next write arrives.
    rival: Option<Bytes>,
}

struct StandIn {
    endpoint: String,
    objects: Arc<Mutex<Objects>>,
}

impl StandIn {
    async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let endpoint = format!("http://{}", listener.local_addr().unwrap());
        let objects = Arc::<Mutex<Objects>>::default();
        let router = Router::new().fallback(respond).with_state(objects.clone());
        tokio::spawn(axum::serve(listener, router).into_future());
        Self { endpoint, objects }
    }

    fn change(&self, change: impl FnOnce(&mut Objects)) {
        change(&mut self.objects.lock().unwrap());
    }

    fn host(&self, office: &Office) -> Serving {
        Serving::start(&mut host_with_store(office, &self.endpoint, STORE))
    }

    /// Why the host does not start.
    fn refusal(&self, office: &Office, store: &str) -> String {
        let status = host_with_store(office, &self.endpoint, store).status().unwrap();
        assert_eq!(status.code(), Some(1));
        office.read("log")
    }
}

async fn respond(
    State(objects): State<Arc<Mutex<Objects>>>,
    method: Method,
    uri: Uri,
    mut headers: HeaderMap,
    body: Bytes,
) -> Response {
    let (mut objects, path) = (objects.lock().unwrap(), uri.path().to_owned());
    if objects.is_down {
        return (StatusCode::INTERNAL_SERVER_ERROR, format!("Cannot reach {path}")).into_response();
    }
    let tag = |bytes: &Bytes| format!("\"{}\"", Hash::of(bytes));
    if method == Method::GET {
        let Some(bytes) = objects.by_path.get(&path) else {
            return StatusCode::NOT_FOUND.into_response();
        };
        return ([("etag", tag(bytes))], bytes.clone()).into_response();
    }
    if let Some(rival) = objects.rival.take() {
        objects.by_path.insert(path.clone(), rival);
    }
    objects.ignored_header.map(|name| headers.remove(name));
    let current = objects.by_path.get(&path).map(tag);
    let has_changed =
        headers.get("if-match").is_some_and(|it| it.to_str().ok() != current.as_deref());
    if has_changed || (headers.contains_key("if-none-match") && current.is_some()) {
        return StatusCode::PRECONDITION_FAILED.into_response();
    }
    let response = [("etag", tag(&body))].into_response();
    objects.by_path.insert(path, body);
    response
}

#[tokio::test(flavor = "multi_thread")]
async fn what_one_host_takes_the_other_serves_and_an_old_file_stays_out() {
    let ((office, key), client, asked, store) =
        (revenue(), http(), request(), StandIn::start().await);
    let hosts = [store.host(&office), store.host(&office)];
    let grant = seal(&asked, None, &key);
    let withdrawal = seal(&asked, Some(&grant), &key);
    assert_eq!(served(&client, &hosts[1], &grant).await, None);
    for (what, file, status, held) in [
        ("first", &grant, 204, &grant),
        ("repeated", &grant, 204, &grant),
        ("a stranger's", &seal(&asked, Some(&grant), &new_key(1)), 403, &grant),
        ("next", &withdrawal, 204, &withdrawal),
        ("stale", &grant, 409, &withdrawal),
    ] {
        assert_eq!(put(&client, url(&hosts[0], file), file.as_bytes()).await, status, "{what}");
        assert_eq!(served(&client, &hosts[1], file).await.unwrap(), held.as_bytes(), "{what}");
    }
    assert!(!office.path(&stored_at(&grant)).exists());
}

#[tokio::test(flavor = "multi_thread")]
async fn a_file_that_another_host_writes_meanwhile_is_not_overwritten() {
    let ((office, key), client, asked, store) =
        (revenue(), http(), request(), StandIn::start().await);
    let host = store.host(&office);
    let mut current = None;
    // The first round creates the object, and the second updates it.
    for _ in 0..2 {
        let [late, rival] = [(); 2].map(|()| seal(&asked, current.as_ref(), &key));
        store.change(|objects| objects.rival = Some(rival.as_bytes().to_vec().into()));
        assert_eq!(put(&client, url(&host, &late), late.as_bytes()).await, 409);
        assert_eq!(served(&client, &host, &late).await.unwrap(), rival.as_bytes());
        current = Some(rival);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_host_that_lacks_the_newest_key_does_not_let_an_old_grant_back() {
    let ((updated, old_key), (behind, _), store) = (revenue(), revenue(), StandIn::start().await);
    let (client, asked, key) = (http(), request(), new_key(2));
    publish_key(&behind, "revenue", &old_key);
    publish_key(&updated, "revenue", &key);
    let hosts = [store.host(&updated), store.host(&behind)];
    let grant = seal(&asked, None, &old_key);
    let withdrawal = seal(&asked, Some(&grant), &key);

    assert_eq!(put(&client, url(&hosts[0], &grant), withdrawal.as_bytes()).await, 204);
    assert_eq!(put(&client, url(&hosts[1], &grant), grant.as_bytes()).await, 500);
    assert_eq!(served(&client, &hosts[1], &grant).await.unwrap(), withdrawal.as_bytes());
    mentions(&behind.read("log"), &["a key that this host lacks"]);
}

#[tokio::test(flavor = "multi_thread")]
async fn the_folders_releases_move_to_the_store_and_the_folder_is_not_served_again() {
    let ((office, key), client, asked, store) =
        (revenue(), http(), request(), StandIn::start().await);
    let grant = seal(&asked, None, &key);
    let withdrawal = seal(&asked, Some(&grant), &key);
    office.write(&stored_at(&grant), withdrawal.as_bytes());
    let host = store.host(&office);
    assert_eq!(put(&client, url(&host, &grant), grant.as_bytes()).await, 409);

    // A second host starts from an older copy of the folder.
    let (older, _) = revenue();
    publish_key(&older, "revenue", &key);
    older.write(&stored_at(&grant), grant.as_bytes());
    assert_eq!(served(&client, &store.host(&older), &grant).await.unwrap(), withdrawal.as_bytes());

    older.write("saved/release", withdrawal.as_bytes());
    for refusal in [
        older.refuses(HOST),
        older.refuses("publish dist/revenue saved"),
        store.refusal(&older, "s3://attestry/other"),
    ] {
        mentions(&refusal, &["releases have moved to s3://attestry/revenue"]);
    }
    publish_key(&older, "revenue", &new_key(2));
}

#[tokio::test(flavor = "multi_thread")]
async fn an_outage_of_the_store_is_an_error_and_never_a_missing_release() {
    let ((office, key), client, store) = (revenue(), http(), StandIn::start().await);
    let (host, file) = (store.host(&office), seal(&request(), None, &key));
    let status = async |url: String| client.get(url).send().await.unwrap().status().as_u16();
    let health = async || status(host.origin.clone() + "/healthz").await;

    store.change(|objects| objects.is_down = true);
    assert_eq!(put(&client, url(&host, &file), file.as_bytes()).await, 503);
    assert_eq!([status(url(&host, &file)).await, health().await], [500, 503]);
    let log = office.read("log");
    mentions(&log, &["Cannot reach /attestry/revenue/releases/…"]);
    assert!(!log.contains(&file.locator().to_string()), "{log}");

    store.change(|objects| objects.is_down = false);
    assert_eq!(put(&client, url(&host, &file), file.as_bytes()).await, 204);
    assert_eq!(health().await, 200);
    store.change(|objects| objects.by_path.clear());
    assert_eq!(health().await, 503);
}

#[tokio::test(flavor = "multi_thread")]
async fn a_store_that_cannot_be_relied_on_is_refused_at_the_start() {
    let store = StandIn::start().await;
    for header in ["if-match", "if-none-match"] {
        store.change(|objects| objects.ignored_header = Some(header));
        mentions(&store.refusal(&revenue().0, STORE), &["ignores the conditions on a write"]);
    }
    store.change(|objects| objects.is_down = true);
    let (office, _) = revenue();
    mentions(
        &store.refusal(&office, STORE),
        &["cannot use the store s3://attestry/revenue: cannot write to it"],
    );
    mentions(
        &store.refusal(&office, "file:///srv/releases"),
        &["must start with s3://, gs:// or az://"],
    );
    // Nothing has moved, so the folder can still be served.
    office.serve(HOST);
}
