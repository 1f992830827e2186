use crate::office::{Office, mentions};

const VERIFY: &str = "verify out/open-0001.json --keys out/keys";

fn with_receipts() -> Office {
    let office = Office::with_households(2);
    office.run("simulate households --receipts out");
    office
}

#[test]
fn a_receipt_and_each_of_its_refs_verify() {
    let office = with_receipts();
    mentions(&office.run(VERIFY).out, &["case open-0001", "heating: eligible", "later withdrawal"]);
    office.write("ref.txt", office.json("out/open-0001.json")["refs"][0].as_str().unwrap());
    mentions(&office.run("verify ref.txt --keys out/keys").out, &["1 signed answer\n"]);
}

#[test]
fn a_receipt_with_another_outcome_or_another_cases_ref_fails() {
    let office = with_receipts();
    let (sound, other) = (office.json("out/open-0001.json"), office.json("out/open-0002.json"));
    for (pointer, value, reason) in [
        ("/outcomes/snap", "eligible".into(), "its refs make it ineligible"),
        ("/refs/0", other["refs"][0].clone(), "another case"),
    ] {
        let mut receipt = sound.clone();
        *receipt.pointer_mut(pointer).unwrap() = value;
        office.write("out/open-0001.json", receipt.to_string());
        mentions(&office.refuses(VERIFY), &["does not verify", reason]);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn keys_and_packs_come_from_the_configured_origins_or_a_folder_and_nowhere_else() {
    let office = with_receipts();
    mentions(&office.refuses("verify out/open-0001.json"), &["--keys"]);
    office.run("simulate households --receipts other");
    mentions(
        &office.refuses("verify out/open-0001.json --keys other/keys"),
        &["has not published"],
    );

    let _sites = crate::doctor::Deployment::of(&office);
    for agency in ["revenue", "health", "housing"] {
        office.run(&format!("publish dist/{agency} --keys out/keys/{agency}.json"));
    }
    office.run("verify out/open-0001.json");
    office.refuses("verify other/open-0001.json");

    // The agencies still publish the version that the receipt was made under.
    office.edit("rules/massachusetts.toml", "version = \"", "version = \"next ");
    office.run("verify out/open-0001.json");
    mentions(&office.refuses(VERIFY), &["which this verifier does not have"]);
}
