//! The broker can tell two records apart only by the answers that were released.

use attest::{
    encoding::to_json,
    release::Decision,
    request::{Request, Terms},
};
use issuer::{answers, extract::Extract};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed, TestRunner},
};
use rand::{SeedableRng, rngs::StdRng};
use screening::case::{Case, Consent};
use site::Project;

use crate::offline::{Offline, now};

const HEADER: &str = "record_id,filer_name,filer_birth_date,tax_year,annual_gross_income,total_assets,filer_weekly_hours,filer_full_time_student,spouse_weekly_hours,spouse_full_time_student,\
head_family_name,head_given_name,head_birth_date,household_size,member_birth_dates,pregnant_member,expected_births,disabled_members,medicaid_members,ssi_members,snap_enrolled,tanf_enrolled,\
occupant_name,occupant_birth_date,state,housing_status,heat_payment";

/// Two rows that differ in every cell that can differ without changing an answer for a household
/// of two on 25 December 2026. Each row has the columns of all three agencies.
fn twins() -> impl Strategy<Value = [String; 2]> {
    let pair = |pattern: &'static str| [pattern, pattern];
    let either = |choices: Vec<&'static str>| select(choices).prop_flat_map(pair);
    let income = select(vec![
        (-90_000, 29_214),
        (29_215, 40_034),
        (43_281, 50_542),
        (70_074, 99_270),
        (99_271, 9_000_000),
    ])
    .prop_flat_map(|(least, most)| [least..=most, least..=most]);
    let revenue = (
        income,
        either(vec!["[1-9][0-9]{0,5}", "[2-9][0-9]{6}", "|unknown|about 5k"]),
        either(vec!["[2-6][0-9],(yes|no),(,|[2-4]0,no)", "1?[0-9],no,(,|40,no)"]),
    );
    let child = either(vec![
        "202[2-5]-0[1-9]-1[0-9]",
        "201[4-9]-0[1-9]-1[0-9]",
        "19[78][0-9]-0[1-9]-1[0-9]",
    ]);
    let health = (
        child,
        either(vec![",0", "1,1", "1,2", "1,[34]"]),
        either(vec!["", "1|2|1;2"]),
        either(vec!["yes|Y|1", "no|N|0"]),
    );
    let housing = (
        either(vec!["MA|Massachusetts", "NH|VT|RI"]),
        either(vec!["owner|renter", "subsidized", "homeless"]),
        either(vec!["direct", "in_rent", "none"]),
    );
    let person =
        (pair("[A-Z][0-9]{8}"), pair("[A-Z][a-z]{2,20}"), pair("19[78][0-9]-0[1-9]-2[0-8]"));
    (person, revenue, health, housing).prop_map(
        |(
            (id, name, born),
            (income, assets, work),
            (child, births, disabled, snap),
            (state, status, heat),
        )| {
            [0, 1].map(|i| {
                let (name, born) = (&name[i], &born[i]);
                let revenue =
                    format!("{},{name},{born},2025,{},{},{}", id[i], income[i], assets[i], work[i]);
                let health = format!(
                    "{name},{name},{born},2,{born};{},{},{},,,{},no",
                    child[i], births[i], disabled[i], snap[i]
                );
                format!(
                    "{HEADER}\n{revenue},{health},{name},{born},{},{},{}\n",
                    state[i], status[i], heat[i]
                )
            })
        },
    )
}

#[test]
fn records_with_the_same_answers_look_the_same_to_the_broker() {
    let rules = Project::named("massachusetts").unwrap().rules().unwrap();
    let (book, mut rng) = (rules.book(rules.pack()), StdRng::seed_from_u64(2));
    let mut case =
        Case::new("twins".parse().unwrap(), &book, Terms::for_household(2, now().day())).unwrap();
    for schema in &book.schemas {
        case.request(
            &book,
            &schema.agency,
            Consent { name: "Anyone", birth_date: now().day(), now: now(), days: 90 },
            &mut rng,
        )
        .unwrap();
    }
    // With the same salts, keys and times, every byte that reaches the broker must be the same.
    let seen = |csv: &str| {
        let offline = Offline::new(&book, &case, |request: &Request| {
            let schema = book.schema(&request.agency).unwrap();
            let extract = Extract::read(schema, csv.as_bytes(), now().day()).unwrap();
            let answers = answers::answer(
                &book.pack.requested(request).unwrap(),
                schema,
                &extract.rows().next().unwrap().record(),
                now().day(),
            );
            Decision::Granted(answers::grant(&answers, now().day()))
        });
        let replies = offline.walk();
        let files: Vec<_> =
            offline.files.values().map(attest::release::ReleaseFile::hash).collect();
        (replies, files, to_json(&offline.screener.findings().ledger().entries()))
    };
    let kinds = std::cell::RefCell::new(std::collections::BTreeSet::new());
    let config = Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&twins(), |[first, second]| {
        let view = seen(&first);
        prop_assert_eq!(&view, &seen(&second));
        kinds.borrow_mut().insert(view.1);
        Ok(())
    });
    outcome.unwrap();
    assert!(kinds.borrow().len() > 50, "records with other answers do look different");
}
