//! No test can reach Vercel, so these ask Vercel's routing library what it would do.

use std::{fs, path::Path, process::Command};

use serde_json::{Value, json};
use site::{
    headers::{ASSETS, FileKind, file_of},
    manifest::{self, Manifest},
};
use smoke::{Result, node, repository};

use crate::install::{Office, output};

/// Revenue's releases are a project of their own. Health's are in its site.
const CONFIG: &str = r#"
format = 1
pack = "massachusetts"
broker = { origin = "https://help.example.org", origin_trial_tokens = ["QQ=="] }
agencies = [
    { name = "revenue", origin = "https://revenue.example.gov", publishing = "files", releases_origin = "https://releases.example.gov" },
    { name = "health", origin = "https://health.example.gov", publishing = "files" },
    { name = "housing", origin = "https://housing.example.gov" },
]"#;
const LOCATOR: &str = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

fn office() -> Result<Office> {
    let office = Office::installed()?;
    office.write("attestry.toml", CONFIG)?;
    Ok(office)
}

async fn route(config: &Path, paths: &[String]) -> Result<Value> {
    let config: Value = serde_json::from_slice(&fs::read(config)?)?;
    node::run("vercel.js", &json!({ "config": config, "paths": paths })).await
}

/// Checks that every path of the site in `folder` gets the headers that the host would send, and
/// gives what becomes of those paths and of `others`.
async fn check(config: &Path, folder: &Path, others: &[&str]) -> Result<Value> {
    let site = Manifest::read(folder)?;
    let fixed = ["/", "/frame/", attest::keys::PATH, manifest::PATH].iter().chain(others);
    let mut paths: Vec<_> = fixed.map(|&path| path.to_owned()).collect();
    paths.extend([format!("/releases/{LOCATOR}"), site::pack_path(&site.packs[0])]);
    for asset in fs::read_dir(folder.join(&ASSETS[1..]))? {
        paths.push(format!("{ASSETS}{}", asset?.file_name().display()));
    }
    let routed = route(config, &paths).await?;

    let served: Vec<_> = paths.iter().filter_map(|path| Some((path, site.route(path)?))).collect();
    assert!(site.routes().iter().all(|kind| served.iter().any(|(_, route)| route == kind)));
    for (path, route) in served {
        let mut wanted: Value = site.headers(Some(route)).into_iter().collect();
        wanted["Content-Type"] = json!(route.content_type());
        let readers =
            if route == FileKind::Keys { "*".to_owned() } else { site.origin.to_string() };
        wanted["Access-Control-Allow-Origin"] = json!(readers);
        assert_eq!(routed[path]["headers"], wanted, "{} {path}", site.site);
    }
    Ok(routed)
}

#[tokio::test]
async fn each_sites_vercel_json_is_valid_and_gives_the_hosts_headers() -> Result<()> {
    let office = office()?;
    office.run("build")?;
    for name in ["broker", "revenue", "health", "housing"] {
        let folder = office.path("dist").join(name);
        let aliases = ["/index.html", "/frame", "/frame/index.html"];
        let routed = check(&folder.join("vercel.json"), &folder, &aliases).await?;
        assert_eq!(routed["/index.html"]["headers"]["Location"], "/");
        for alias in aliases[1..].iter().filter(|_| name != "broker") {
            assert_eq!(routed[alias]["headers"]["Location"], "/frame/");
        }
        let elsewhere =
            (name == "revenue").then(|| format!("https://releases.example.gov/{LOCATOR}"));
        assert_eq!(routed[format!("/releases/{LOCATOR}")]["destination"], json!(elsewhere));
    }
    let progress = [format!("/progress/{LOCATOR}")];
    for (name, releases) in [("revenue", "https://releases.example.gov"), ("health", "/releases")] {
        let routed = route(&office.path(&format!("dist/{name}/vercel.json")), &progress).await?;
        let routed = &routed[&progress[0]];
        assert_eq!(routed["destination"], format!("{releases}/{LOCATOR}"));
        assert_eq!(routed["headers"]["Access-Control-Allow-Origin"], "https://help.example.org");
    }
    let path = [format!("/{LOCATOR}")];
    let routed = route(&office.path("dist/revenue/releases/vercel.json"), &path).await?;
    assert_eq!(routed[&path[0]]["headers"]["Cache-Control"], "no-store");

    office.write("bad.json", r#"{ "headers": [{ "source": "/(", "headers": [] }] }"#)?;
    assert!(route(&office.path("bad.json"), &[]).await.is_err());
    Ok(())
}

#[tokio::test]
async fn the_top_level_vercel_json_builds_the_site_that_the_environment_names() -> Result<()> {
    route(&repository("vercel.json"), &[]).await?;
    let top: Value = serde_json::from_slice(&fs::read(repository("vercel.json"))?)?;
    let build = |name: &str| {
        let office = office()?;
        std::os::unix::fs::symlink(repository("tools"), office.path("tools"))?;
        let mut shell = Command::new("sh");
        shell.args(["-c", top["buildCommand"].as_str().unwrap()]).current_dir(office.path(""));
        output(shell.env("ATTESTRY", &office.binary).env("ATTESTRY_SITE", name))?;
        anyhow::Ok(office)
    };
    for name in ["broker", "revenue"] {
        let office = build(name)?;
        let files = office.path(".vercel/output/static");
        assert_eq!(Manifest::read(&files)?.site, name);
        let routed =
            check(&office.path(".vercel/output/config.json"), &files, &["/index.html"]).await?;
        assert_eq!(routed["/index.html"]["status"], 404);
        for (path, routed) in routed.as_object().unwrap() {
            let destination = routed["destination"].as_str().unwrap();
            if path.ends_with(LOCATOR) && name == "revenue" {
                assert_eq!(destination, format!("https://releases.example.gov/{LOCATOR}"));
            } else if routed["status"] != 404 && path != attest::keys::PATH {
                assert!(files.join(file_of(destination)).is_file(), "{name} {path}");
            }
        }
    }
    for (name, reason) in [("health", "would remove those of health"), ("", "ATTESTRY_SITE")] {
        let refusal = build(name).err().unwrap().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
    Ok(())
}
