use serde_json::json;

use crate::{
    office::{Office, mentions, repository},
    releases::{new_key, publish_key, revenue},
};

#[test]
fn a_packs_mistakes_are_reported_by_file_and_line() {
    let (pack, schema) = ("rules/rental.toml", "rules/employer.toml");
    for (file, old, new, reason) in [
        (pack, "ask = \"age_at_least(", "ask = \"older_than(", "Unknown predicate"),
        (pack, "met = \"adult\"", "met = \"tenancy\"", "itself"),
        (pack, "ceil(rent_multiple * rent)", "least_income(rent)", "itself"),
        (pack, "value = 3,", "until = 2026-06-30, value = 3,", "no value from 2026-07-01"),
        (pack, "value = 18, source = \"policy\"", "value = 18", "no citation"),
        (pack, "sources = [\"policy\"]", "sources = []", "no citation"),
        (pack, ", es = \"Tiene 18 años o más\"", "", "`es`"),
        (pack, "es = \"Tiene 18 años o más\"", "es = \" \"", "wording is empty"),
        (pack, "least = 1", "least = one", "quote"),
        (schema, "monthly_gross_pay >= $amount", "monthly_pay >= $amount", "monthly_pay"),
    ] {
        let office = Office::new();
        office.run("init --scenario rental --editable");
        let line = office.edit(file, old, new);
        let report = office.refuses("check-pack");
        let found = report.lines().find(|found| found.contains(&format!("{file}:{line}: ")));
        mentions(found.unwrap_or_else(|| panic!("line {line}: {report}")), &[reason]);
        assert_eq!(office.refuses("build"), report);
    }
}

#[test]
fn a_packs_examples_are_run() {
    let office = Office::new();
    office.run("init --scenario rental --editable");
    std::fs::remove_file(office.path("attestry.toml")).unwrap();
    let check =
        "check-pack rules/rental.toml --schema rules/employer.toml --schema rules/registry.toml";
    mentions(&office.run(check).out, &["rental@", "2 examples passed"]);
    office.edit("rules/rental.toml", "value = 3,", "value = 4,");
    mentions(&office.refuses(check), &["An adult who earns enough", "income_at_least(6000)"]);
}

#[test]
fn an_extracts_problems_name_the_file_row_and_column() {
    let (office, check) =
        (Office::with_households(1), "check-extract revenue households/revenue.csv");
    assert_eq!(office.run(check).out, "households/revenue.csv: 300 rows, 0 with problems\n");
    let row = office.edit("households/revenue.csv", ",83612,", ",about 30k,");
    let problem = format!("households/revenue.csv, row {row}, annual_gross_income: \"about 30k\"");
    mentions(&office.exits(1, check).out, &["300 rows, 1 with problems", &problem]);
    mentions(&office.refuses("check-extract health households/revenue.csv"), &["no column for"]);
    mentions(&office.refuses("check-extract tax x.csv"), &["revenue, health, housing"]);
}

#[test]
fn the_manuals_schema_and_pack_are_sound() {
    let (office, manual) =
        (Office::new(), std::fs::read_to_string(repository("docs/packs.md")).unwrap());
    let blocks = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    for (name, text) in ["schema.toml", "pack.toml"].into_iter().zip(blocks) {
        office.write(name, text);
    }
    mentions(&office.run("check-pack pack.toml --schema schema.toml").out, &["1 example passed"]);
}

#[test]
fn a_sites_keys_for_other_purposes_stay_when_a_signing_key_is_added() {
    let ((office, _), published) = (revenue(), "dist/revenue/.well-known/jwks.json");
    let login_key = json!({"kty": "RSA", "kid": "login", "n": "0vx7", "e": "AQAB"});
    let mut set = office.json(published);
    set["keys"].as_array_mut().unwrap().push(login_key.clone());
    office.write(published, set.to_string());
    publish_key(&office, "revenue", &new_key(2));
    let keys = office.json(published)["keys"].as_array().unwrap().clone();
    assert_eq!((keys.len(), keys.contains(&login_key)), (3, true));

    office.write("login.json", json!({"keys": [login_key]}).to_string());
    mentions(&office.refuses("publish dist/revenue --keys login.json"), &["no signing key"]);
}
