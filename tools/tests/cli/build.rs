use std::{fs, path::Path};

use serde_json::{Value, json};
use site::manifest::Manifest;

use crate::{
    office::{Office, mentions, repository},
    releases::{is_published, request, revenue, seal, stored_at},
};

fn files_under(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            files.extend(files_under(&entry.path()).iter().map(|inner| format!("{name}/{inner}")));
        } else {
            files.push(name);
        }
    }
    files
}

/// The settings that a page starts with.
fn settings(office: &Office, page: &str) -> Value {
    let html = office.read(page);
    let json = html.split_once(r#"id="site">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(json).unwrap()
}

#[test]
fn a_production_build_holds_no_key_record_or_sample() {
    let office = Office::new();
    office.run("init");
    office.run("build");
    for site in ["broker", "revenue", "health", "housing"] {
        let folder = office.path("dist").join(site);
        let manifest = Manifest::read(&folder).unwrap();
        for file in files_under(&folder) {
            let path = format!("/{}", file.trim_end_matches("index.html"));
            let for_servers = ["nginx.conf", "vercel.json", ".vercelignore", "releases/.gitignore"];
            assert!(manifest.route(&path).is_some() || for_servers.contains(&&file[..]), "{file}");
            assert_ne!(file, ".well-known/jwks.json");
            let text = String::from_utf8_lossy(&fs::read(folder.join(&file)).unwrap()).into_owned();
            for sample in ["open-0098", "Alvarado", "R-04235354", "Harbor Benefits"] {
                assert!(!text.contains(sample), "{sample} is in {site}/{file}");
            }
        }
        let demo = &settings(&office, &format!("dist/{site}/index.html"))["demo"];
        assert!(matches!(demo, Value::Null | Value::Bool(false)), "{site}");
    }
}

#[test]
fn an_agency_builds_its_own_site_knowing_only_the_brokers_origin() {
    let office = Office::new();
    office.write(
        "attestry.toml",
        r#"format = 1
        pack = "massachusetts"
        broker.origin = "https://help.example.org"
        agencies = [
            { name = "revenue" },
            { name = "health", origin = "https://health.example.gov", origin_trial_tokens = ["A+b/=", "C"] },
            { name = "housing" },
        ]"#,
    );
    office.run("build --site health --out public");
    assert_eq!(fs::read_dir(office.path("public")).unwrap().count(), 1);
    mentions(
        &office.read("public/health/nginx.conf"),
        &[
            "frame-ancestors https://help.example.org\"",
            "Origin-Trial \"A+b/=, C\"",
            "Strict-Transport",
        ],
    );
    mentions(&office.refuses("build --site broker"), &["revenue has no origin"]);
    mentions(&office.refuses("build --site helth"), &["broker, revenue, health, housing"]);
}

#[test]
fn unsafe_settings_are_refused_by_file_and_line() {
    let health = "http://health.localhost:8082";
    for (old, new, reason) in [
        (health, "http://health.example.gov", "plain HTTP"),
        (health, "health.example.gov", "Write one such as"),
        (health, "https://example.gov/health", "leave out any user, path"),
        (health, "HTTP://Revenue.localhost:8081/", "revenue already has the origin"),
        ("origin_trial_tokens = []", r#"origin_trial_tokens = ["a\"; b"]"#, "only letters"),
        ("name = \"health\"", "name = \"../health\"", "cannot be a name"),
        ("publishing = \"put\"", "publish = \"put\"", "unknown field `publish`"),
        ("format = 1", "format = 2", "reads format 1"),
    ] {
        let office = Office::new();
        office.run("init");
        let line = office.edit("attestry.toml", old, new);
        mentions(&office.refuses("build"), &[&format!("attestry.toml:{line}: "), reason]);
        assert!(!office.path("dist").exists());
    }
}

#[test]
fn init_overwrites_nothing_and_writes_nothing_unsound() {
    let office = Office::new();
    mentions(&office.refuses("build"), &["attestry init"]);
    office.refuses("init --origin broker=https://a.example --origin health=https://a.example");
    office.run("init --origin broker=https://a.example");
    mentions(&office.refuses("init --editable"), &["attestry.toml exists already"]);
    mentions(&office.read("attestry.toml"), &["https://a.example"]);
    assert!(!office.path("rules").exists());
}

#[test]
fn rebuilding_keeps_releases_and_keys_and_drops_old_code() {
    let (office, key) = revenue();
    let (file, keys) =
        (seal(&request(), None, &key), office.read("dist/revenue/.well-known/jwks.json"));
    office.write(&stored_at(&file), file.as_bytes());
    office.write("dist/revenue/assets/desk-0123.js", "an earlier version");
    office.edit("attestry.toml", "http://revenue.localhost:8081", "https://revenue.example.gov");
    office.run("build");
    assert!(is_published(&office, &file));
    assert_eq!(office.read("dist/revenue/.well-known/jwks.json"), keys);
    assert!(!office.path("dist/revenue/assets/desk-0123.js").exists());
}

#[test]
fn a_site_supports_each_version_of_the_pack_until_it_is_retired() {
    let office = Office::new();
    office.run("init --scenario rental --editable");
    let build = |out: &str| {
        office.run(&format!("build --site employer --out {out}"));
        let packs = Manifest::read(&office.path(out).join("employer")).unwrap().packs;
        let frame = settings(&office, &format!("{out}/employer/frame/index.html"));
        assert_eq!(frame["packs"], json!(packs));
        packs
    };
    let old = build("dist").remove(0);
    office.edit(
        "rules/rental.toml",
        "value = 3, source = \"policy\" }",
        "value = 3, source = \"policy\" }, { from = 2027-01-01, value = 2.5, source = \"policy\" }",
    );
    let both = build("dist");
    assert_eq!((both.len(), &both[1]), (2, &old));
    assert_eq!(build("dist"), both);

    // A build that starts from nothing is told of the earlier version.
    let published = format!("dist/employer{}", site::pack_path(&old));
    office.write("old.json", office.read(&published));
    fs::remove_file(office.path(&published)).unwrap();
    assert_eq!(build("dist"), both[..1]);
    office.edit("attestry.toml", "earlier_packs = []", "earlier_packs = [\"old.json\"]");
    assert_eq!(build("fresh"), both);
}

#[test]
fn files_of_the_first_format_are_still_read() {
    let (office, samples) = (Office::new(), repository("tools/tests/formats"));
    office.write("attestry.toml", fs::read(samples.join("attestry-1.toml")).unwrap());
    office.write("keys/employer.json", fs::read(samples.join("jwks-1.json")).unwrap());
    office.write(
        "dist/employer/.well-known/attestry.json",
        fs::read(samples.join("manifest-1.json")).unwrap(),
    );
    let earlier = Manifest::read(&office.path("dist/employer")).unwrap().packs.remove(0);
    office.write(
        &format!("dist/employer{}", site::pack_path(&earlier)),
        fs::read(samples.join("pack-1.json")).unwrap(),
    );

    mentions(&office.run("build").out, &[&format!(" {earlier}\n")]);
    assert_eq!(
        office.json("dist/employer/.well-known/jwks.json"),
        office.json("keys/employer.json")
    );
}

#[test]
fn the_command_explains_itself() {
    let office = Office::new();
    assert_eq!(office.run("--version").out, format!("attestry {}\n", env!("CARGO_PKG_VERSION")));
    mentions(&office.run("--help").out, &["check-extract", "attestry init", "Exit status"]);
    mentions(&office.exits(2, "biuld").err, &["build"]);
    office.exits(2, "simulate");
}
