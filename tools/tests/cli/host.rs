use std::{
    collections::BTreeSet,
    fs,
    io::{Read, Write},
    net::TcpStream,
};

use attest::release::{self, ReleaseFile};
use futures_util::{StreamExt, future::join_all, stream::FuturesUnordered};
use reqwest::Client;

use crate::{
    office::{Serving, http, mentions},
    releases::{is_published, new_key, publish_key, request, revenue, seal, stored_at},
};

pub(crate) const HOST: &str = "host dist/revenue --port 0";

pub(crate) fn url(host: &Serving, file: &ReleaseFile) -> String {
    host.origin.clone() + &release::path(&file.locator())
}

/// The status, or 0 if the host never answered.
pub(crate) async fn put(client: &Client, url: String, bytes: &[u8]) -> u16 {
    let sent = client.put(url).body(bytes.to_vec()).send().await;
    sent.map_or(0, |response| response.status().as_u16())
}

/// The whole response to a path that no client library would leave as it is.
fn raw_get(host: &Serving, path: &str) -> String {
    raw_get_with(host, path, "")
}

/// `headers` are whole lines.
fn raw_get_with(host: &Serving, path: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(host.origin.trim_start_matches("http://")).unwrap();
    write!(stream, "GET {path} HTTP/1.1\r\nHost: revenue\r\nConnection: close\r\n{headers}\r\n")
        .unwrap();
    let mut response = Vec::new();
    stream.read_to_end(&mut response).unwrap();
    String::from_utf8_lossy(&response).into_owned()
}

#[tokio::test]
async fn only_a_signed_file_that_replaces_the_current_one_is_stored() {
    let ((office, key), client, asked) = (revenue(), http(), request());
    let host = office.serve(HOST);
    let first = seal(&asked, None, &key);
    let [second, rival] = [(); 2].map(|()| seal(&asked, Some(&first), &key));
    let mut forged = first.as_bytes().to_vec();
    forged[500] ^= 1;

    for (what, bytes, status) in [
        ("empty", &[][..], 400),
        ("unsigned", &[0; release::SIZE], 400),
        ("cut short", &first.as_bytes()[..4000], 400),
        ("oversized", &[first.as_bytes(), b"x"].concat(), 413),
        ("forged", &forged, 403),
        ("a stranger's", seal(&asked, None, &new_key(1)).as_bytes(), 403),
        ("misplaced", seal(&request(), None, &key).as_bytes(), 400),
    ] {
        assert_eq!(put(&client, url(&host, &first), bytes).await, status, "{what}");
        assert!(!office.path(&stored_at(&first)).exists(), "{what}");
    }
    for (what, file, status, held) in [
        ("first", &first, 204, &first),
        ("repeated", &first, 204, &first),
        ("next", &second, 204, &second),
        ("stale", &first, 409, &second),
        ("colliding", &rival, 409, &second),
    ] {
        assert_eq!(put(&client, url(&host, file), file.as_bytes()).await, status, "{what}");
        let served = client.get(url(&host, file)).send().await.unwrap().bytes().await.unwrap();
        assert_eq!(served, held.as_bytes(), "{what}");
    }
}

#[tokio::test]
async fn a_new_key_counts_without_a_restart() {
    let ((office, _), client, key) = (revenue(), http(), new_key(2));
    let (host, file) = (office.serve(HOST), seal(&request(), None, &key));
    assert_eq!(put(&client, url(&host, &file), file.as_bytes()).await, 403);
    publish_key(&office, "revenue", &key);
    assert_eq!(put(&client, url(&host, &file), file.as_bytes()).await, 204);
}

#[tokio::test]
async fn of_clerks_who_collide_exactly_one_wins_even_across_processes() {
    let ((office, key), client, asked) = (revenue(), http(), request());
    let hosts = [office.serve(HOST), office.serve(HOST)];
    let files: Vec<_> = (0..40).map(|_| seal(&asked, None, &key)).collect();
    let puts = files.iter().zip(hosts.iter().cycle());
    let statuses =
        join_all(puts.map(|(file, host)| put(&client, url(host, file), file.as_bytes()))).await;

    let winners: Vec<_> = files.iter().zip(statuses).filter(|(_, status)| *status != 409).collect();
    assert!(matches!(winners[..], [(file, 204)] if is_published(&office, file)));
}

#[tokio::test]
async fn killing_the_host_during_a_thousand_publishes_loses_and_tears_nothing() {
    // A thousand connections are more than some systems allow a process by default.
    attestry::host::server::raise_open_file_limit();
    let ((office, key), client) = (revenue(), http());
    // Half of them replace a file, and half are the first at their place.
    let mut pairs = Vec::new();
    for index in 0..1000 {
        let asked = request();
        let old = (index % 2 == 0).then(|| seal(&asked, None, &key));
        if let Some(old) = &old {
            office.write(&stored_at(old), old.as_bytes());
        }
        pairs.push((seal(&asked, old.as_ref(), &key), old));
    }

    let mut acknowledged = BTreeSet::new();
    for kill_after in [Some(50), Some(200), Some(400), None] {
        let mut host = Some(office.serve(HOST));
        let waiting = pairs.iter().filter(|(file, _)| !acknowledged.contains(&file.hash()));
        let mut puts: FuturesUnordered<_> = waiting
            .map(|(file, _)| {
                let sent = put(&client, url(host.as_ref().unwrap(), file), file.as_bytes());
                async move { (file, sent.await) }
            })
            .collect();
        while let Some((file, status)) = puts.next().await {
            assert!(status == 204 || host.is_none(), "a live host answered {status}");
            acknowledged.extend((status == 204).then(|| file.hash()));
            host.take_if(|_| kill_after.is_some_and(|count| acknowledged.len() >= count));
        }
        assert!(kill_after != Some(50) || acknowledged.len() < 1000, "the kill came too late");

        for (file, old) in &pairs {
            let held = fs::read(office.path(&stored_at(file))).ok();
            let untouched = held.as_deref() == old.as_ref().map(ReleaseFile::as_bytes);
            let may_be_untouched = !acknowledged.contains(&file.hash());
            assert!(is_published(&office, file) || (untouched && may_be_untouched));
        }
    }
    assert_eq!(acknowledged.len(), 1000);
    let left = fs::read_dir(office.path("dist/revenue/releases/.incoming")).unwrap();
    assert_eq!(left.map(|entry| entry.unwrap().file_name()).collect::<Vec<_>>(), ["lock"]);
}

#[cfg(unix)]
#[test]
fn nothing_is_listed_and_nothing_outside_the_site_is_served() {
    let (office, key) = revenue();
    let linked = seal(&request(), None, &key);
    for link in ["dist/revenue/assets/link.js", &stored_at(&linked)] {
        std::os::unix::fs::symlink(office.path("attestry.toml"), office.path(link)).unwrap();
    }
    let host = office.serve(HOST);
    mentions(
        &raw_get(&host, "/frame/"),
        &["200 OK", "frame-ancestors http://broker.localhost:8080"],
    );
    for path in [
        "/releases",
        "/releases/",
        "/releases/.incoming/lock",
        "/assets/",
        "/assets/link.js",
        "/assets/missing.js",
        &release::path(&linked.locator()),
        "/.well-known/",
        "/nginx.conf",
        "/../../attestry.toml",
        "/assets/../../../attestry.toml",
        "/assets/..%2f..%2f..%2fattestry.toml",
        "/assets/..\\..\\..\\attestry.toml",
        &format!("/assets/{}.js", "a".repeat(300)),
        "/demo/desk.json",
    ] {
        mentions(&raw_get(&host, path), &["404 Not Found", "cache-control: no-store"]);
    }
}

#[tokio::test]
async fn each_kind_of_file_has_its_own_caching_and_only_keys_have_cors() {
    let ((office, key), client) = (revenue(), http());
    let file = seal(&request(), None, &key);
    office.write(&stored_at(&file), file.as_bytes());
    let page = office.read("dist/revenue/index.html");
    let wasm = page.split('"').find(|part| part.starts_with("/assets/") && part.contains(".wasm"));
    let host = office.serve(HOST);

    for (path, kind, caching, cors) in [
        ("/", "text/html; charset=utf-8", "no-cache", None),
        (wasm.unwrap(), "application/wasm", "public, max-age=31536000, immutable", None),
        ("/.well-known/jwks.json", "application/json", "no-store", Some("*")),
        (&release::path(&file.locator()), "application/octet-stream", "no-store", None),
    ] {
        let response = client.get(host.origin.clone() + path).send().await.unwrap();
        let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
        assert_eq!(header("content-type"), Some(kind), "{path}");
        assert_eq!(header("cache-control"), Some(caching), "{path}");
        assert_eq!(header("access-control-allow-origin"), cors, "{path}");
        assert_eq!(header("referrer-policy"), Some("no-referrer"), "{path}");
        mentions(header("content-security-policy").unwrap(), &["frame-ancestors 'none'"]);
    }
    assert_eq!(put(&client, host.origin.clone() + "/.well-known/jwks.json", b"{}").await, 405);
}

#[tokio::test]
async fn a_file_is_compressed_only_as_the_client_accepts_and_a_release_never() {
    let ((office, key), client) = (revenue(), http());
    let file = seal(&request(), None, &key);
    office.write(&stored_at(&file), file.as_bytes());
    let page = office.read("dist/revenue/index.html");
    let style = page.split('"').find(|part| part.starts_with("/assets/") && part.contains(".css"));
    office.write("dist/revenue/assets/from-another-version.css", "p { margin: 0 }");
    let host = office.serve(HOST);

    for (path, accepted, coding) in [
        (style.unwrap(), "gzip, BR;q=0.5", Some("br")),
        (style.unwrap(), "gzip, br; q=0", Some("gzip")),
        (style.unwrap(), "brief, zstd", None),
        ("/assets/from-another-version.css", "br, gzip", Some("gzip")),
        ("/", "br, gzip", Some("gzip")),
        (&release::path(&file.locator()), "br, gzip", None),
    ] {
        let get = client.get(host.origin.clone() + path).header("accept-encoding", accepted);
        let response = get.send().await.unwrap();
        let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
        assert_eq!(header("content-encoding"), coding, "{path} for {accepted}");
        assert_eq!(header("vary").is_none(), path.starts_with("/releases/"));
    }
}

#[tokio::test]
async fn polling_an_unchanged_release_costs_only_headers_and_never_hides_a_withdrawal() {
    let ((office, key), client, asked) = (revenue(), http(), request());
    let grant = seal(&asked, None, &key);
    office.write(&stored_at(&grant), grant.as_bytes());
    let (host, path) = (office.serve(HOST), release::path(&grant.locator()));
    let tag = format!("\"{}\"", grant.hash());
    let etag = format!("etag: {tag}\r\n");

    let whole = raw_get(&host, &path);
    mentions(&whole, &["200 OK", &etag]);
    assert!(!whole.contains("last-modified"));
    for condition in [
        format!("If-None-Match: {tag}\r\n"),
        format!("If-None-Match: {tag}\r\nRange: bytes=0-111\r\nAccept-Encoding: gzip\r\n"),
        format!("If-None-Match: \"other\", W/{tag}\r\n"),
    ] {
        let unchanged = raw_get_with(&host, &path, &condition);
        mentions(&unchanged, &["304 Not Modified", &etag, "cache-control: no-store"]);
        assert!(unchanged.ends_with("\r\n\r\n") && unchanged.len() < 200, "{unchanged}");
    }
    let by_date = "If-Modified-Since: Fri, 31 Dec 9999 23:59:59 GMT\r\n";
    mentions(&raw_get_with(&host, &path, by_date), &["200 OK"]);

    // The withdrawal has the grant's size and is given its date.
    let withdrawal = seal(&asked, Some(&grant), &key);
    let stored = office.path(&stored_at(&grant));
    let date = fs::metadata(&stored).unwrap().modified().unwrap();
    fs::write(&stored, withdrawal.as_bytes()).unwrap();
    fs::File::options().write(true).open(&stored).unwrap().set_modified(date).unwrap();
    let poll =
        async || client.get(url(&host, &grant)).header("if-none-match", &tag).send().await.unwrap();
    assert_eq!(poll().await.bytes().await.unwrap(), withdrawal.as_bytes());
    fs::remove_file(stored).unwrap();
    assert_eq!(poll().await.status(), 404);
}

#[tokio::test]
async fn keys_pages_and_code_can_be_read_conditionally_and_keep_their_headers() {
    let ((office, _), client) = (revenue(), http());
    let page = office.read("dist/revenue/index.html");
    let style = page.split('"').find(|part| part.starts_with("/assets/") && part.contains(".css"));
    let host = office.serve(HOST);
    let get = async |path: &str, coding: &str, tag: &str| {
        let get = client.get(host.origin.clone() + path).header("accept-encoding", coding);
        get.header("if-none-match", tag).send().await.unwrap()
    };

    for path in ["/", "/frame/", style.unwrap(), attest::keys::PATH] {
        for coding in ["identity", "gzip"] {
            let whole = get(path, coding, "\"other\"").await;
            let tag = whole.headers()["etag"].to_str().unwrap();
            assert_eq!(tag.starts_with("W/"), coding == "gzip", "{path}");
            let unchanged = get(path, coding, tag).await;
            assert_eq!(unchanged.status(), 304, "{path}");
            for (name, value) in whole.headers() {
                let of_body = ["content-type", "content-length", "content-encoding", "date"];
                if !of_body.contains(&name.as_str()) {
                    assert_eq!(unchanged.headers().get(name), Some(value), "{path} {name}");
                }
            }
        }
    }
    let old_keys = get(attest::keys::PATH, "gzip", "\"other\"").await;
    publish_key(&office, "revenue", &new_key(2));
    let tag = old_keys.headers()["etag"].to_str().unwrap();
    assert_eq!(get(attest::keys::PATH, "gzip", tag).await.status(), 200);
}

#[test]
fn a_folder_that_is_not_a_site_is_refused() {
    mentions(&revenue().0.refuses("host dist"), &["dist is not a built site", "dist/revenue"]);
}
