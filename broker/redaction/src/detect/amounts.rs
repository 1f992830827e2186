//! Amounts of money.

use super::{
    finding::{Confidence, Kind},
    scan::Scan,
    tags::Tag,
    tokens::Gap,
};

const SIGNS: &[&str] = &["$", "€", "£"];

pub(super) fn find(scan: &mut Scan) {
    for start in 0..scan.len() {
        if !scan.at(start).is_digits() || !scan.is_free(start) || scan.continues_number(start) {
            continue;
        }
        let mut end = start + 1;
        while end < start + 12 && scan.joins_digits(end, &[",", "."]) {
            end += 2;
        }
        let (before, after) = (scan.before(start, 1), scan.at(end));
        if before.is_one_of(SIGNS) && scan.at(start).gap <= Gap::Column && scan.is_free(start - 1) {
            scan.claim(start - 1..end, Kind::Amount, Confidence::High);
        } else if after.is_near() && (after.is(Tag::Currency) || after.text == "€") {
            scan.claim(start..end + 1, Kind::Amount, Confidence::High);
        } else if after.text != "%" && !scan.joins_digits(end, &["-", "/"]) {
            let groups: Vec<usize> =
                (start..end).step_by(2).map(|at| scan.at(at).digits()).collect();
            let is_amount = match groups[..] {
                [1..=7, 2] => true,
                [1..=3, ref thousands @ .., last] => {
                    thousands.iter().all(|digits| *digits == 3)
                        && (last == 2 || last == 3 && scan.at(start + 1).text == ",")
                }
                _ => false,
            };
            if is_amount {
                scan.claim(start..end, Kind::Amount, Confidence::Medium);
            }
        }
    }
}
