use pagetext::Page;
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};
use redaction::detect::{Detector, Kind};

/// Pieces that set off the rules, and characters that are awkward to cut at.
const PIECES: &str = "Name Mr Dear Bill Price MARÍA de O'Neil J St Calle Apt Box NC corner of and \
    SSN DOB card Phone Account Address City March th XXX GB82 ext 1 09 219 1984 27701 011000015 \
    - . , : / ( ) + * # @ $ ' ’ º ß İ ﬁ ９ 王 \u{301} \u{ad} \0 ﷺ";

fn text(most_pieces: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        9 => select(PIECES.split(' ').map(String::from).collect::<Vec<_>>()),
        1 => any::<char>().prop_map(String::from),
    ];
    let gap = select(vec!["", "", " ", " ", " ", "\t", "\n", "\r\n\r\n"]);
    prop::collection::vec((piece, gap), 0..most_pieces)
        .prop_map(|pieces| pieces.into_iter().map(|(piece, gap)| piece + gap).collect())
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn findings_are_in_order_apart_and_on_character_boundaries(
        text in text(40),
        kind in select(Kind::ALL.to_vec()),
        known in text(4),
    ) {
        let mut previous_end = 0;
        for finding in Detector::new().with_known(kind, &known).find(&Page::typed(&text)) {
            prop_assert!(previous_end <= finding.bytes.start);
            previous_end = finding.bytes.end;
            prop_assert!(text.get(finding.bytes).is_some_and(|value| !value.is_empty()));
        }
    }
}
