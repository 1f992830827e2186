use attest::{encoding::to_json, question::Argument, request::Terms};
use screening::pack::{Pack, PackError};

use crate::office::{PACK, book, schemas};

fn limits(size: u32, day: &str) -> Vec<i64> {
    let pack = &book().pack;
    let questions = pack
        .pose(&Terms::for_household(size, day.parse().expect("a date")))
        .expect("covered terms");
    let amount = |name| match questions[pack.position(name).expect("a question")].arguments[0] {
        Argument::Whole(amount) => amount,
        Argument::Word(_) => panic!("{name} has no amount"),
    };
    ["snap_income", "lifeline_income", "wic_income", "heating_income", "childcare_income"]
        .map(amount)
        .into()
}

#[test]
fn the_shipped_pack_and_schemas_have_no_problems() {
    for schema in schemas() {
        assert_eq!(schema.check(), []);
    }
    assert_eq!(book().pack.check(&schemas()), []);
}

#[test]
fn limits_match_the_published_table_and_switch_on_their_days() {
    // Size, SNAP, Lifeline, then WIC, heating and childcare, each before and after its switch.
    let table = [
        (1, 31_920, 21_546, [28_953, 29_526], [51_777, 53_585], [73_352, 75_913]),
        (2, 43_280, 29_214, [39_128, 40_034], [67_709, 70_073], [95_921, 99_270]),
        (3, 54_640, 36_882, [49_303, 50_542], [83_641, 86_561], [118_491, 122_628]),
        (4, 66_000, 44_550, [59_478, 61_050], [99_573, 103_049], [141_061, 145_986]),
        (5, 77_360, 52_218, [69_653, 71_558], [115_504, 119_536], [163_631, 169_344]),
        (6, 88_720, 59_886, [79_828, 82_066], [131_436, 136_024], [186_201, 192_702]),
        (7, 100_080, 67_554, [90_003, 92_574], [134_423, 139_116], [190_433, 197_081]),
        (8, 111_440, 75_222, [100_178, 103_082], [137_410, 142_207], [194_665, 201_461]),
        (11, 145_520, 98_226, [130_703, 134_606], [146_372, 151_482], [207_360, 214_600]),
        (14, 179_600, 121_230, [161_228, 166_130], [155_333, 160_756], [220_056, 227_739]),
    ];
    let days = [
        ("2026-02-01", 0, 0),
        ("2026-06-30", 0, 0),
        ("2026-07-01", 1, 0),
        ("2026-09-30", 1, 0),
        ("2026-10-01", 1, 1),
        ("2027-08-01", 1, 1),
    ];
    for (size, snap, lifeline, wic, heating, childcare) in table {
        for (day, guideline, median) in days {
            assert_eq!(
                limits(size, day),
                [snap, lifeline, wic[guideline], heating[median], childcare[median]],
                "{size} on {day}"
            );
        }
    }
}

#[test]
fn terms_outside_the_rules_are_refused() {
    let pose =
        |size, day: &str| book().pack.pose(&Terms::for_household(size, day.parse().unwrap()));
    assert!(matches!(pose(2, "2026-01-31"), Err(PackError::TooEarly { .. })));
    assert!(matches!(pose(0, "2026-03-15"), Err(PackError::Term { .. })));
}

#[test]
fn a_pack_keeps_its_id_through_json() {
    let shipped: Pack = serde_json::from_str(&to_json(&book().pack)).unwrap();
    assert_eq!(shipped.id(), book().id);
}

#[test]
fn a_scope_covers_only_the_chosen_programs() {
    let pack = &book().pack;
    let count = |agency, programs: &[String]| pack.scope(agency, programs).0.count_ones();
    let all = pack.program_names();
    assert_eq!(["revenue", "health", "housing"].map(|agency| count(agency, &all)), [9, 12, 5]);
    assert_eq!(
        ["revenue", "health", "housing"].map(|agency| count(agency, &["arrears".into()])),
        [1, 1, 4]
    );
}

#[test]
fn each_kind_of_mistake_is_reported_where_it_stands() {
    let mistakes = [
        ("state_resident()", "state_residence()", "questions[0].ask: Unknown predicate"),
        ("child_under(13)", "child_under(14)", "questions[7].ask: Unknown predicate"),
        (
            "met = \"heating_income\"",
            "met = \"arrears\"",
            "programs[1].requirements[1].met: In this formula, \"arrears\" is defined in terms of itself",
        ),
        ("0.52 + 0.16", "size_factor(n) + 0.16", "limits[0].expression: In \"size_factor(n)"),
        (
            "\"2025-07-01\", value = 15650",
            "\"2025-07-01\", until = \"2026-05-31\", value = 15650",
            "figures[8].values[0].until: There is a gap",
        ),
        (
            "\"2026-02-01\", value = 2,",
            "\"2026-03-01\", value = 2,",
            "figures[1].values: There is a gap",
        ),
        (
            "value = 1.35, source = \"lifeline\"",
            "value = 1.35",
            "figures[4].values[0]: This value of \"lifeline_share\" has no citation",
        ),
        (
            "es = \"Programa de nutrición WIC\"",
            "es = \"\"",
            "programs[3].title.es: The wording is empty",
        ),
        ("url = \"https://aspe", "url = \"javascript://aspe", "sources[0].url: A source's address"),
        ("value = 2, source", "value = 3, source", "examples[0]: The example"),
        ("met = \"under_13\"", "met = \"not under_13\"", "examples[0]: The example"),
    ];
    for (right, wrong, expected) in mistakes {
        let pack: Pack = toml::from_str(&PACK.replacen(right, wrong, 1)).unwrap();
        let problems: Vec<_> = pack.check(&schemas()).iter().map(ToString::to_string).collect();
        assert!(
            problems.iter().any(|problem| problem.starts_with(expected)),
            "{wrong}: {problems:#?}"
        );
    }
}
