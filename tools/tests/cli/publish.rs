use attest::{encoding::to_json, keys::KeySet};
use issuer::bundle::zip;

use crate::{
    office::mentions,
    releases::{is_published, new_key, publish_key, request, revenue, seal},
};

#[test]
fn an_old_download_cannot_undo_a_withdrawal() {
    let ((office, key), asked) = (revenue(), request());
    let grant = seal(&asked, None, &key);
    let withdrawal = seal(&asked, Some(&grant), &key);
    office.write("downloads/a.zip", zip(std::slice::from_ref(&withdrawal)));
    office.write("downloads/b.zip", zip(std::slice::from_ref(&grant)));
    office.write("downloads/holiday.jpg", "not a release");

    office.run("publish dist/revenue downloads");
    assert!(is_published(&office, &withdrawal));
    mentions(
        &office.run("publish dist/revenue downloads/b.zip").out,
        &["replaced by a later file"],
    );
    assert!(is_published(&office, &withdrawal));
}

#[test]
fn a_refused_file_does_not_hold_back_the_others() {
    let (office, key) = revenue();
    let files = [seal(&request(), None, &new_key(1)), seal(&request(), None, &key)];
    office.write("saved.zip", zip(&files));
    mentions(
        &office.refuses("publish dist/revenue saved.zip"),
        &["saved.zip, file 1", "not published"],
    );
    assert_eq!(files.map(|file| is_published(&office, &file)), [false, true]);
}

#[test]
fn an_old_key_file_cannot_bring_back_a_compromised_key() {
    let ((office, old), new) = (revenue(), new_key(2));
    let rotated = KeySet { compromised: vec![old.public().id()], ..KeySet::of(&new) };
    office.write("rotated.json", to_json(&rotated));
    office.run("publish dist/revenue --keys rotated.json");
    publish_key(&office, "revenue", &old);
    assert_eq!(office.read("dist/revenue/.well-known/jwks.json"), to_json(&rotated));

    office.write("private.json", to_json(&new));
    mentions(&office.refuses("publish dist/revenue --keys private.json"), &["is not a jwks.json"]);
}

#[cfg(unix)]
#[test]
fn one_step_deploys_the_releases_alone_when_they_have_their_own_project() {
    let (office, key) = revenue();
    let apart = "publishing = \"files\"\nreleases_origin = \"https://releases.example.gov\"";
    office.edit("attestry.toml", "publishing = \"put\"", apart);
    office.run("build --site revenue");
    let file = seal(&request(), None, &key);
    office.write("saved", file.as_bytes());
    office.stand_in("bin/vercel", r#"echo "vercel $* with" *"#);

    mentions(&office.refuses("publish dist/revenue saved --vercel"), &["vercel link"]);
    office.write("dist/revenue/releases/.vercel/project.json", "{}");
    let deployed = format!("vercel deploy --prod --yes with {} vercel.json\n", file.locator());
    mentions(&office.run("publish dist/revenue saved --vercel").out, &[&deployed]);
    mentions(&office.read("dist/revenue/.vercelignore"), &["\n/releases\n"]);
}
