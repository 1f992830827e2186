//! All that a desk sends and stores, searched for the extract and for the private key.

use std::{
    fs,
    sync::{Arc, Mutex},
};

use attest::encoding::{from_base64, to_base64};
use axum::{body::to_bytes, extract::Request};
use serde_json::Value;
use smoke::{Result, Sites, desk::BACKUP_PASSPHRASE};

use crate::office::{Asked, ROWS, Revenue, ZULEIKA};

/// The ways in which bytes might be written down. Base64 has one for each offset.
fn spellings(secret: &[u8]) -> Vec<Vec<u8>> {
    let hex = secret.iter().flat_map(|byte| format!("{byte:02x}").into_bytes()).collect();
    let decimal: Vec<_> = secret.iter().map(u8::to_string).collect();
    let base64 =
        (0..3).map(|skip| &secret[skip..]).map(|rest| to_base64(&rest[..rest.len() / 3 * 3]));
    let base64 = base64.filter(|text| text.len() >= 8);
    let base64 = base64.flat_map(|url| [url.replace('-', "+").replace('_', "/"), url]);
    [secret.to_vec(), hex, decimal.join(",").into()]
        .into_iter()
        .chain(base64.map(Vec::from))
        .collect()
}

fn leaks(haystack: &[u8], secret: &[u8]) -> bool {
    spellings(secret).iter().any(|needle| haystack.windows(needle.len()).any(|part| part == needle))
}

#[tokio::test]
async fn no_extract_value_or_private_key_is_sent_or_stored_in_the_clear() -> Result<()> {
    let (sites, received) = (Sites::production()?, Arc::new(Mutex::new(Vec::new())));
    sites.intercept("revenue", {
        let received = received.clone();
        move |request, next| {
            let received = received.clone();
            async move {
                let (head, body) = request.into_parts();
                let body = to_bytes(body, usize::MAX).await.unwrap();
                received.lock().unwrap().extend([format!("{head:?}").as_bytes(), &body].concat());
                next.run(Request::from_parts(head, body.into())).await
            }
        }
    });
    let (Revenue { desk, browser, backup, .. }, asked) =
        (&Revenue::set_up(&sites).await?, Asked::new(&sites, 2)?);
    desk.grant_request(&asked.code(), ZULEIKA).await?;
    desk.withdraw().await?;
    desk.go("Register").await?;
    desk.page.fill("Search the register", "Quartermaine").await?;
    desk.go("Backup").await?;
    let later_backup = fs::read(desk.save_backup(browser).await?)?;

    let requests = browser.requests()?;
    assert!(requests.iter().all(|request| {
        request.url.trim_start_matches("blob:").starts_with(&sites.origin("revenue"))
    }));
    let stored = desk.page.storage().await?.into_iter();
    let stored: Vec<u8> =
        stored.flat_map(|(key, value)| [key.into_bytes(), value].concat()).collect();
    let received = received.lock().unwrap().clone();
    let locator = asked.request.locator();
    assert!(leaks(&stored, locator.to_string().as_bytes()), "the register's records were not read");
    assert!(leaks(&received, &locator.0), "the uploads were not recorded");

    let opened = vault::open_file("desk backup", &fs::read(backup)?, BACKUP_PASSPHRASE)?;
    let keys: Value = serde_json::from_slice(&opened)?;
    let seed = from_base64(keys["keyring"]["keys"][0]["seed"].as_str().unwrap()).unwrap();
    assert!(leaks(&opened, &seed), "the search would not find the key");
    // Shorter values, such as "no", turn up by chance.
    let values = ROWS.split([',', ' ', '\n']).filter(|value| value.len() >= 6);
    let secrets: Vec<_> =
        values.map(str::as_bytes).chain([&seed[..], BACKUP_PASSPHRASE.as_bytes()]).collect();
    let places = [
        ("what the host received", received),
        ("the browser's requests", format!("{requests:?}").into()),
        ("the console", format!("{:?}", browser.console()?).into()),
        ("storage", stored),
        ("the backup", later_backup),
    ];
    for (place, bytes) in places {
        for secret in &secrets {
            assert!(!leaks(&bytes, secret), "{} is in {place}", String::from_utf8_lossy(secret));
        }
    }
    Ok(())
}
