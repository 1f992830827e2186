//! Tries whether an agency's answers fit in a release file, by writing out the longest that it
//! could be asked for.

use attest::{
    calendar::Timestamp,
    keys::SigningKey,
    question::Question,
    release::{self, Decision, Grant},
    request::{Request, RequestSecret, Terms},
};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::pack::Pack;

const LONGEST_CASE_ID: usize = 64;
/// It has as many digits as any sequence number that a desk makes.
const LONGEST_SEQUENCE: u64 = 1 << 49;

/// Whether every answer of `agency` fits, under each of `trials`.
pub(super) fn always_fits(pack: &Pack, agency: &str, trials: &[Terms]) -> bool {
    // The keys are thrown away with the file, so they need no secret seed.
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let (_, key) = RequestSecret::generate(rng);
    let signing_key = SigningKey::generate(1, rng);
    let now: Timestamp = pack.review_by.start();
    let pack_id = pack.id();
    let ask = |terms: &Terms| -> Option<(Request, Vec<Question>)> {
        let request = Request {
            key,
            case_id: "x".repeat(LONGEST_CASE_ID).parse().expect("letters make a case id"),
            agency: agency.to_owned(),
            pack: pack_id.clone(),
            terms: terms.clone(),
            scope: pack.questions_of(agency),
            expires: now,
            check: key.identity_check("", now.day()),
        };
        let questions = pack.requested(&request).ok()?;
        Some((request, questions))
    };
    let fits = |(request, questions): (Request, Vec<Question>)| {
        // "false" is the longer answer, and any answer is longer than "not on record".
        let answers = questions.into_iter().map(|question| (question, false)).collect();
        let grant = Grant { answers, not_on_record: Vec::new(), data_as_of: now.day() };
        release::fits(&request, &Decision::Granted(grant), LONGEST_SEQUENCE, &signing_key, now, rng)
    };
    trials.iter().filter_map(ask).all(fits)
}
