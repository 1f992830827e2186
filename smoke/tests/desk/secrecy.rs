//! All that a desk sends and stores, searched for the extract and for the private key.

use std::fs;

use anyhow::Context;
use attest::encoding::from_base64;
use serde_json::Value;
use smoke::{
    Result, Sites,
    desk::BACKUP_PASSPHRASE,
    meddling::leaks::{Exchange, Haystack},
};

use crate::office::{Asked, ROWS, Revenue};

/// `asked` is a request that the desk has decided while `traffic` was being recorded.
pub(crate) async fn assert_nothing_leaked(
    sites: &Sites,
    revenue: &Revenue,
    traffic: impl Fn() -> Vec<Exchange>,
    asked: &Asked,
) -> Result<()> {
    let Revenue { desk, browser, backup, .. } = revenue;
    desk.go("Register").await?;
    desk.page.fill("Search the register", "Quartermaine").await?;
    desk.go("Backup").await?;
    let later_backup = fs::read(desk.save_backup(browser).await?)?;

    let requests = browser.requests()?;
    assert!(requests.iter().all(|request| {
        request.url.trim_start_matches("blob:").starts_with(&sites.origin("revenue"))
    }));
    let mut haystack = Haystack::default();
    for (key, value) in desk.page.storage().await? {
        haystack.add("storage", [key.into_bytes(), value].join(&b' '));
    }
    for exchange in traffic() {
        haystack.add("what the host received", exchange.request);
    }
    let locator = haystack.find(&[&asked.request.locator().0]).len();
    assert_eq!(locator, 2, "the register's records or the uploads were not read");
    haystack.add("the browser's requests", format!("{requests:?}"));
    haystack.add("the console", format!("{:?}", browser.console()?));
    haystack.add("the backup", later_backup);

    let opened = vault::open_file("desk backup", &fs::read(backup)?, BACKUP_PASSPHRASE)?;
    let keys: Value = serde_json::from_slice(&opened)?;
    let seed = keys["keyring"]["keys"][0]["seed"].as_str().and_then(from_base64);
    let seed = seed.context("the backup has no key")?;
    // Shorter values, such as "no", turn up by chance.
    let values = ROWS.split([',', ' ', '\n']).filter(|value| value.len() >= 6);
    let secrets: Vec<_> =
        values.map(str::as_bytes).chain([&seed[..], BACKUP_PASSPHRASE.as_bytes()]).collect();
    assert_eq!(haystack.find(&secrets), []);
    haystack.add("the backup, decrypted", opened);
    assert_eq!(haystack.find(&[&seed]).len(), 1, "the search would not find the key");
    Ok(())
}
