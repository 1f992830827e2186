//! Email addresses.

use super::{
    finding::{Confidence, Kind},
    scan::Scan,
    tokens::Token,
};

/// The most tokens on each side of the @.
const REACH: usize = 32;

pub(super) fn find(scan: &mut Scan) {
    for sign in 1..scan.len() {
        if scan.at(sign).text != "@" || !scan.at(sign).is_near() || scan.at(sign - 1).is_mark() {
            continue;
        }
        let in_mailbox =
            |token: &Token| !token.is_mark() || token.is_one_of(&[".", "_", "-", "+", "'"]);
        let mailbox = (0..sign - 1).rev().take(REACH);
        let mailbox =
            mailbox.take_while(|at| scan.at(at + 1).is_attached() && in_mailbox(scan.at(*at)));
        let start = mailbox.filter(|at| !scan.at(*at).is_mark()).last().unwrap_or(sign - 1);

        let in_domain = |token: &Token| !token.is_mark() || token.is_one_of(&[".", "-"]);
        let domain = sign + 2..sign + REACH;
        let domain = domain.take_while(|at| scan.at(*at).is_attached() && in_domain(scan.at(*at)));
        let Some(last) = domain.filter(|at| scan.at(*at).is_word()).last() else { continue };
        if scan.tokens(sign..last).iter().any(|token| token.text == ".") {
            scan.claim(start..last + 1, Kind::Email, Confidence::High);
        }
    }
}
