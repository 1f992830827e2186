//! What an operator relies on in `attestry host`: time-outs, health, a graceful stop and the log.

use std::{
    fs::{self, File, Permissions},
    io::{ErrorKind, Read, Write},
    net::TcpStream,
    os::unix::{fs::PermissionsExt, process::CommandExt},
    process::Command,
    thread,
    time::{Duration, Instant},
};

use attest::{
    calendar::Timestamp,
    release::{self, ReleaseFile},
};
use rustix::process::{Pid, Signal, geteuid, kill_process};

use crate::{
    host::{HOST, put, url},
    office::{Office, Serving, http, mentions},
    releases::{is_published, new_key, request, revenue, seal, stored_at},
};

/// Only so that a failing test ends.
const PATIENCE: Duration = Duration::from_mins(1);

fn serve_with_log(office: &Office, command: &mut Command) -> Serving {
    Serving::start(command.stderr(File::create(office.path("log")).unwrap()))
}

#[track_caller]
fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "never saw {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

#[track_caller]
fn wait_for_log(office: &Office, text: &str) {
    wait_until(text, || office.read("log").contains(text));
}

fn address(host: &Serving) -> &str {
    host.origin.trim_start_matches("http://")
}

/// A connection on which `start` has been sent.
fn connect(host: &Serving, start: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address(host)).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    stream
}

/// Fails unless the host closes the connection.
fn read_until_closed(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    if let Err(error) = stream.read_to_end(&mut bytes) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A connection whose upload the host has begun to wait for.
fn begin_upload(host: &Serving, file: &ReleaseFile) -> TcpStream {
    let path = release::path(&file.locator());
    let headers = "Host: revenue\r\nContent-Length: 8192\r\nExpect: 100-continue";
    let mut stream = connect(host, &format!("PUT {path} HTTP/1.1\r\n{headers}\r\n\r\n"));
    let mut reply = *b"HTTP/1.1 100 Continue\r\n\r\n";
    stream.read_exact(&mut reply).unwrap();
    assert!(reply.starts_with(b"HTTP/1.1 100"));
    stream
}

async fn health(host: &Serving) -> u16 {
    let response = http().get(host.origin.clone() + "/healthz").send().await.unwrap();
    assert_eq!(response.headers()["cache-control"], "no-store");
    response.status().as_u16()
}

#[test]
fn idle_and_half_sent_connections_are_closed() {
    let (office, key) = revenue();
    let host = office.serve(&format!("{HOST} --timeout 1"));
    let mut upload = begin_upload(&host, &seal(&request(), None, &key));
    upload.write_all(b"ATTESTR").unwrap();
    let stalled = [
        (connect(&host, ""), ""),
        (connect(&host, "GET / HTTP/1.1\r\nHost: rev"), ""),
        (connect(&host, "GET /healthz HTTP/1.1\r\nHost: revenue\r\n\r\n"), "200 OK"),
        (connect(&host, "GET /healthz HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf"), "200 OK"),
        (upload, "408 Request Timeout"),
    ];
    for (stream, reply) in stalled {
        mentions(&read_until_closed(stream), &[reply]);
    }

    let mut trickle = connect(&host, "GET / HTTP/1.1\r\nX-Slow: ");
    wait_until("a trickle of headers cut off", || trickle.write_all(b"a").is_err());
}

#[test]
fn a_client_that_stops_reading_is_cut_off() {
    let (office, _) = revenue();
    // It is more than the two sockets' buffers hold.
    office.write("dist/revenue/assets/large.js", vec![b' '; 32 << 20]);
    let host = office.serve(&format!("{HOST} --timeout 1"));
    let mut stream = connect(&host, "GET /assets/large.js HTTP/1.1\r\nHost: revenue\r\n\r\n");
    wait_until("the connection closed", || stream.write_all(b"\r\n").is_err());
}

#[tokio::test]
async fn running_out_of_descriptors_is_logged_and_the_host_recovers() {
    let (office, _) = revenue();
    office.stand_in("limited", r#"ulimit -n 40; exec "$ATTESTRY" "$@""#);
    let mut command = office.command_of(&office.path("limited"), HOST);
    let host = serve_with_log(&office, command.env("ATTESTRY", env!("CARGO_BIN_EXE_attestry")));

    let crowd: Vec<_> = (0..60).map(|_| connect(&host, "")).collect();
    wait_for_log(&office, "Too many open files");
    drop(crowd);
    wait_for_log(&office, "Accepting connections again");
    assert_eq!(health(&host).await, 200);
    assert_eq!(office.read("log").matches("Cannot accept connections").count(), 1);
}

#[tokio::test]
async fn the_host_takes_more_connections_than_the_default_limit_on_open_files() {
    let (office, _) = revenue();
    office.stand_in("limited", r#"ulimit -Sn 40; exec "$ATTESTRY" "$@""#);
    let mut command = office.command_of(&office.path("limited"), HOST);
    let host = serve_with_log(&office, command.env("ATTESTRY", env!("CARGO_BIN_EXE_attestry")));

    let _crowd: Vec<_> = (0..60).map(|_| connect(&host, "")).collect();
    assert_eq!(health(&host).await, 200);
    assert!(!office.read("log").contains("Cannot accept"));
}

#[tokio::test]
async fn the_host_is_healthy_while_it_can_read_its_releases_keys_and_pages() {
    let (office, _) = revenue();
    office.run("build --site broker");
    assert_eq!(health(&office.serve("host dist/broker --port 0")).await, 200);

    let host = serve_with_log(&office, &mut office.command(HOST));
    for part in ["dist/revenue/releases", "dist/revenue"] {
        assert_eq!(health(&host).await, 200, "{part}");
        fs::rename(office.path(part), office.path("away")).unwrap();
        assert_eq!(health(&host).await, 503, "{part}");
        fs::rename(office.path("away"), office.path(part)).unwrap();
    }
    office.write("dist/revenue/.well-known/jwks.json", "{");
    assert_eq!(health(&host).await, 503);
    mentions(&office.read("log"), &["cannot read the releases folder", "not a key set"]);
}

#[test]
fn a_signal_stops_the_host_once_the_upload_in_progress_is_stored() {
    let (office, key) = revenue();
    for signal in [Signal::TERM, Signal::INT] {
        let mut host = serve_with_log(&office, &mut office.command(HOST));
        let file = seal(&request(), None, &key);
        let idle = connect(&host, "GET /healthz HTTP/1.1\r\nHost: revenue\r\n\r\n");
        let mut upload = begin_upload(&host, &file);

        kill_process(Pid::from_child(&host.process), signal).unwrap();
        wait_for_log(&office, "Stopping on SIG");
        assert!(TcpStream::connect(address(&host)).is_err());
        upload.write_all(file.as_bytes()).unwrap();
        mentions(&read_until_closed(upload), &["204 No Content"]);
        read_until_closed(idle);
        assert!(host.process.wait().unwrap().success());
        assert!(is_published(&office, &file));
        mentions(&office.read("log"), &["Stopped.\n"]);
    }
}

#[test]
fn a_stalled_client_cannot_keep_the_host_from_stopping() {
    let (office, key) = revenue();
    let mut host = serve_with_log(&office, &mut office.command(&format!("{HOST} --timeout 3600")));
    let _stalled = begin_upload(&host, &seal(&request(), None, &key));
    kill_process(Pid::from_child(&host.process), Signal::TERM).unwrap();
    wait_for_log(&office, "closed the unfinished connections");
    assert!(host.process.wait().unwrap().success());
}

#[tokio::test]
async fn the_log_has_times_and_refused_uploads_and_no_locator() {
    let ((office, key), client, asked) = (revenue(), http(), request());
    let host = serve_with_log(&office, &mut office.command(HOST));
    let [file, rival] = [(); 2].map(|()| seal(&asked, None, &key));
    let strangers = seal(&asked, None, &new_key(1));
    for bytes in [file.as_bytes(), rival.as_bytes(), strangers.as_bytes(), b"", &[0; 9000]] {
        put(&client, url(&host, &file), bytes).await;
    }
    drop(begin_upload(&host, &file));
    wait_for_log(&office, "broke off");
    // A link to itself cannot be read.
    let stored = office.path(&stored_at(&file));
    fs::remove_file(&stored).unwrap();
    std::os::unix::fs::symlink(&stored, &stored).unwrap();
    assert_eq!(client.get(url(&host, &file)).send().await.unwrap().status(), 500);
    assert_eq!(put(&client, url(&host, &file), file.as_bytes()).await, 500);

    let log = office.read("log");
    mentions(&log, &["with 409", "with 403", "with 400", "with 413", "cannot read a release"]);
    assert!(!log.contains(&file.locator().to_string()[..12]), "{log}");
    for line in log.lines() {
        assert!(format!("{}Z", &line[..19]).parse::<Timestamp>().is_ok(), "{line}");
    }
}

#[tokio::test]
async fn a_read_only_site_is_served_and_takes_uploads_once_it_is_writable() {
    const NOBODY: u32 = 65534;
    let ((office, key), client, asked) = (revenue(), http(), request());
    let grant = seal(&asked, None, &key);
    let withdrawal = seal(&asked, Some(&grant), &key);
    office.write(&stored_at(&grant), grant.as_bytes());
    let set_mode = |name, mode| {
        fs::set_permissions(office.path(name), Permissions::from_mode(mode)).unwrap();
    };
    set_mode("dist/revenue/releases", 0o555);

    // Permissions do not bind root. Another user may not be able to reach the checkout.
    let mut command = office.command(HOST);
    if geteuid().is_root() {
        set_mode("", 0o755);
        let (binary, copy) = (env!("CARGO_BIN_EXE_attestry"), office.path("attestry"));
        assert!(Command::new("cp").arg(binary).arg(&copy).status().unwrap().success());
        command = office.command_of(&copy, HOST);
        // The clock that `faketime` shares between processes is root's.
        command.uid(NOBODY).env_remove("FAKETIME_SHARED");
    }
    let host = serve_with_log(&office, &mut command);

    assert_eq!(health(&host).await, 200);
    let served = client.get(url(&host, &grant)).send().await.unwrap();
    assert_eq!(served.bytes().await.unwrap(), grant.as_bytes());
    let upload = client.put(url(&host, &grant)).body(withdrawal.as_bytes().to_vec());
    let refusal = upload.send().await.unwrap();
    assert_eq!(refusal.status(), 503);
    mentions(&refusal.text().await.unwrap(), &["read-only"]);
    mentions(&office.read("log"), &["uploads will be refused", "with 503"]);

    set_mode("dist/revenue/releases", 0o777);
    assert_eq!(put(&client, url(&host, &grant), withdrawal.as_bytes()).await, 204);
}
