//! Deploying to Vercel and building there, with stand-ins for its command and for Rust's.

use std::{fs, os::unix::fs::symlink};

use crate::{
    office::{Office, mentions, repository},
    releases::{request, revenue, seal},
};

/// Does what Vercel documents, and keeps the address of the live deployment in `live`. A deployment
/// goes live by itself, unless the project has been rolled back. Promoting the live one fails.
const VERCEL: &str = r#"
echo "vercel $* with" * >>"$HOME/calls"
url=https://site-$$.vercel.app
case $1 in
deploy)
    [ -e "$HOME/rolled-back" ] || echo "$url" >"$HOME/live"
    echo "$url" >"$HOME/newest"
    if [ -e "$HOME/json" ]; then
        echo "{\"deployment\":{\"url\":\"$url\",\"inspectorUrl\":\"https://vercel.com/x\"}}"
    else
        printf %s "$url"
    fi ;;
promote)
    read -r live <"$HOME/live"
    if [ -e "$HOME/forbidden" ]; then echo "Error: Not authorized" >&2; exit 1; fi
    if [ "$live" = "$2" ]; then
        echo "Error: The provided deploymentId is already the current production deployment. (409)" >&2
        exit 1
    fi
    echo "$2" >"$HOME/live" ;;
esac"#;

#[test]
fn one_step_deploys_the_releases_alone_when_they_have_their_own_project() {
    let (office, key) = revenue();
    let apart = "publishing = \"files\"\nreleases_origin = \"https://releases.example.gov\"";
    office.edit("attestry.toml", "publishing = \"put\"", apart);
    office.run("build --site revenue");
    let file = seal(&request(), None, &key);
    office.write("saved", file.as_bytes());
    office.stand_in("bin/vercel", VERCEL);

    mentions(&office.refuses("publish dist/revenue saved --vercel"), &["vercel link"]);
    office.write("dist/revenue/releases/.vercel/project.json", "{}");
    office.run("publish dist/revenue saved --vercel");
    let deployed =
        format!("deploy --prod --yes --archive=tgz with {} vercel.json\n", file.locator());
    mentions(&office.read("calls"), &[&deployed]);
    mentions(&office.read("dist/revenue/.vercelignore"), &["\n/releases\n"]);
}

#[test]
fn a_deployment_goes_live_after_a_rollback_or_the_command_says_that_it_has_not() {
    let (office, key) = revenue();
    office.write("dist/revenue/.vercel/project.json", r#"{"orgId":"team_1"}"#);
    office.stand_in("bin/vercel", VERCEL);
    office.write("live", "https://site-old.vercel.app\n");
    let is_newest_live = || office.read("live") == office.read("newest");

    for situation in ["usual", "rolled-back", "json"] {
        office.write(situation, "");
        office.run("publish dist/revenue --vercel");
        assert!(is_newest_live(), "{situation}");
    }
    mentions(&office.read("calls"), &["--scope team_1"]);

    // A damaged download fails the command, but only after the rest has gone live.
    office.write("downloads/a", seal(&request(), None, &key).as_bytes());
    office.write("downloads/b.zip", "");
    let before = office.read("live");
    office.refuses("publish dist/revenue downloads --vercel");
    assert!(is_newest_live() && office.read("live") != before);

    office.write("forbidden", "");
    let refusal = office.refuses("publish dist/revenue --vercel");
    mentions(&refusal, &["may not be live", "vercel promote https://site-", "Not authorized"]);
    for (script, cause) in [("exit 1", "nothing new is live"), ("true", "was not promoted")] {
        office.stand_in("bin/vercel", script);
        mentions(&office.refuses("publish dist/revenue --vercel"), &[cause]);
    }
}

/// Runs the build script where `prepare` has made the only Rust tools, and gives all that it said.
fn build_with(prepare: impl Fn(&Office)) -> (bool, String) {
    let office = Office::new();
    office.write("attestry.toml", "");
    fs::create_dir(office.path("bin")).unwrap();
    for tool in ["awk", "cp", "dirname", "mkdir", "sed", "sh"] {
        symlink(which::which(tool).unwrap(), office.path("bin").join(tool)).unwrap();
    }
    office.stand_in("stable/cargo", &cargo("1.200.0"));
    prepare(&office);
    let mut script = office.command_of(&repository("tools/vercel-build.sh"), "");
    let output = script.env("ATTESTRY_SITE", "broker").output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn cargo(version: &str) -> String {
    format!(r#"echo "cargo {version} ($1)""#)
}

#[test]
fn the_build_on_vercel_installs_rust_if_its_cargo_is_missing_broken_or_too_old() {
    let rustup = r#"[ "$1" != which ] || echo "$HOME/stable/cargo""#;
    let installer =
        r#"echo 'mkdir -p "$HOME/.cargo/bin"; cp "$HOME/stable/cargo" "$HOME/.cargo/bin"'"#;
    let least = format!("{}.0", env!("CARGO_PKG_RUST_VERSION"));
    for (found, helper, script, used) in [
        (Some(cargo(&least)), "curl", "exit 1", least.as_str()),
        (Some(cargo("1.100.0-nightly")), "curl", "exit 1", "1.100.0-nightly"),
        (Some(cargo("1.94.9")), "rustup", rustup, "1.200.0"),
        (Some("exit 1".to_owned()), "rustup", rustup, "1.200.0"),
        (Some(cargo("1.9.0")), "curl", installer, "1.200.0"),
        (None, "curl", installer, "1.200.0"),
    ] {
        let (is_built, said) = build_with(|office| {
            if let Some(found) = &found {
                office.stand_in("bin/cargo", found);
            }
            office.stand_in(&format!("bin/{helper}"), script);
        });
        assert!(is_built, "{said}");
        mentions(&said, &[&format!("cargo {used} (run)")]);
    }

    let (is_built, said) = build_with(|office| {
        office.stand_in("bin/cargo", &cargo("1.75.0"));
        office.stand_in("bin/curl", "exit 6");
    });
    assert!(!is_built && !said.contains("(run)"), "{said}");
    mentions(&said, &["or later could not be installed"]);
}
