//! What goes over the wire, from a real nginx and from the host.

use std::fs;

use attest::{
    encoding::Hash,
    inbox::{self, Features, Progress},
    keys, release,
};
use polling::HeldFile;
use reqwest::{Client, Response, header};
use site::{
    headers::{NO_UPLOADS, file_of},
    manifest::{self, Manifest},
};
use smoke::{Result, free_port};

use crate::{
    install::Office,
    nginx::{self, origin},
};

/// Polls as a frame that holds `file` does. Gives whether the file was confirmed, and the
/// response's bytes with its headers.
async fn poll(client: &Client, url: &str, file: &[u8]) -> Result<(bool, usize)> {
    let held = HeldFile::new(file.to_vec());
    let mut request = client.get(url);
    for (name, value) in held.headers() {
        request = request.header(name, value);
    }
    let response = request.send().await?;
    let status_line = format!("HTTP/1.1 {}\r\n\r\n", response.status());
    let lines = response.headers().iter().map(|(name, it)| name.as_str().len() + it.len() + 4);
    let header_bytes = status_line.len() + lines.sum::<usize>();
    let status = response.status().as_u16();
    let body = response.bytes().await?.to_vec();
    let bytes = header_bytes + body.len();
    Ok((held.is_confirmed_by(&polling::Response { status, body, date: None }), bytes))
}

fn header_of(response: &Response, name: header::HeaderName) -> Option<&str> {
    response.headers().get(name).and_then(|value| value.to_str().ok())
}

#[tokio::test]
async fn nginx_compresses_the_pages_and_a_poll_is_small_but_never_stale() -> Result<()> {
    let (office, port) = (Office::installed()?, free_port()?);
    let site = origin("revenue", port);
    office.run(&format!("init --origin revenue={site}"))?;
    office.run("build --site revenue")?;
    let directives = "root dist/revenue; include dist/revenue/nginx.conf;".to_owned();
    let _nginx = nginx::start(&office, port, &[("revenue", directives)]).await?;
    let (_host, host) = office.serve("host dist/revenue --port 0")?;
    let client = attestry::client::loopback().danger_accept_invalid_certs(true).build()?;
    let folder = office.path("dist/revenue");

    let published: serde_json::Value =
        serde_json::from_slice(&fs::read(folder.join(file_of(manifest::PATH)))?)?;
    let mut paths = Vec::new();
    for asset in fs::read_dir(folder.join("assets"))? {
        paths.push(format!("/assets/{}", asset?.file_name().display()));
    }
    paths.extend(["/", "/frame/", published["service_worker"].as_str().unwrap()].map(String::from));
    for path in paths {
        let request = client.get(format!("{site}{path}")).header(header::ACCEPT_ENCODING, "gzip");
        let response = request.send().await?.error_for_status()?;
        let route = Manifest::read(&folder)?.route(&path).unwrap();
        assert_eq!(header_of(&response, header::CONTENT_ENCODING), Some("gzip"), "{path}");
        assert_eq!(header_of(&response, header::CONTENT_TYPE), Some(route.content_type()));
    }

    let path = release::path(&Hash::of("a request"));
    let [grant, withdrawal] = [1, 2].map(|byte| vec![byte; release::SIZE]);
    let stored = folder.join(file_of(&path));
    for (server, address) in [("nginx", &site[..]), ("attestry host", host.trim_end_matches('/'))] {
        let url = format!("{address}{path}");
        fs::write(&stored, &grant)?;
        let (confirmed, bytes) = poll(&client, &url, &grant).await?;
        println!("A poll of {server} is answered in {bytes} bytes.");
        assert!(confirmed && bytes < 800, "{server}: {bytes}");

        // The withdrawal has the grant's size and time.
        let written = stored.metadata()?.modified()?;
        fs::write(&stored, &withdrawal)?;
        fs::File::open(&stored)?.set_modified(written)?;
        assert!(!poll(&client, &url, &grant).await?.0, "{server}");
    }

    fs::write(folder.join(file_of(keys::PATH)), r#"{"keys":[]}"#)?;
    for path in [&path, keys::PATH] {
        let request = client.get(format!("{site}{path}"));
        let since = request.header(header::IF_MODIFIED_SINCE, "Thu, 01 Jan 2099 00:00:00 GMT");
        let response = since.send().await?;
        assert_eq!(response.status(), 200);
        for validator in [header::ETAG, header::LAST_MODIFIED] {
            assert_eq!(header_of(&response, validator), None, "{path}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn nginx_offers_no_inbox_and_shows_the_broker_only_that_a_release_exists() -> Result<()> {
    let (office, port) = (Office::installed()?, free_port()?);
    let site = origin("revenue", port);
    office.run(&format!("init --origin revenue={site}"))?;
    office.run("build --site revenue")?;
    let directives = "root dist/revenue; include dist/revenue/nginx.conf;".to_owned();
    let _nginx = nginx::start(&office, port, &[("revenue", directives)]).await?;
    let client = attestry::client::loopback().danger_accept_invalid_certs(true).build()?;

    let offer = client.get(format!("{site}{}", inbox::OFFER_PATH)).send().await?;
    assert_eq!(header_of(&offer, header::ACCESS_CONTROL_ALLOW_ORIGIN), Some("*"));
    assert_eq!(
        serde_json::from_slice::<Features>(&offer.bytes().await?)?,
        Features::current(false)
    );

    let locator = Hash::of("a request");
    for folder in [inbox::INBOX, inbox::WITHDRAWALS] {
        let refusal = client.put(format!("{site}{folder}{locator}")).body("x").send().await?;
        assert_eq!(refusal.status(), 405);
        assert_eq!(refusal.text().await?.trim_end(), NO_UPLOADS);
    }
    for expected in [Progress::Unknown, Progress::Replied] {
        let reply = client.get(format!("{site}{}{locator}", inbox::PROGRESS)).send().await?;
        let readers = header_of(&reply, header::ACCESS_CONTROL_ALLOW_ORIGIN);
        assert_eq!(readers, Some("http://broker.localhost:8080"));
        let status = reply.status().as_u16();
        assert_eq!(Progress::of_reply(status, &reply.bytes().await?), Ok(expected));
        fs::write(office.path(&format!("dist/revenue/releases/{locator}")), release::MAGIC)?;
    }
    Ok(())
}
