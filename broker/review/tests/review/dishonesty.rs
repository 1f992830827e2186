//! Acts that no honest workbench would store. Each is shown, and has no effect.

use attest::encoding::Hash;
use casework::history::Fields;
use review::{Fault, Signer, State, Weight};
use serde_json::{Value, json};

use crate::office::{CASE, FIVE, Office, keys, now};

/// What a changed workbench could sign, with no regard for the rules.
fn signed(office: &Office, computer: &str, changes: &Value) -> Value {
    let turn = office.history().entries().len();
    let mut statement = json!({"case": CASE, "turn": turn, "at": now(), "model": null});
    statement.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let (text, keys) = (statement.to_string(), keys(computer));
    let signature = keys.sign("review act 1", text.as_bytes());
    json!({"format": 1, "signer": keys.card(), "text": text, "signature": signature})
}

fn store(office: &Office, value: Value) {
    office.store(Fields::from([(format!("review_act/{}", Hash::of(value.to_string())), value)]));
}

fn commit(office: &Office, computer: &str, act: &Value) {
    store(office, signed(office, computer, &json!({"act": act})));
}

fn second(proposal: Hash) -> Value {
    json!({"kind": "second", "proposal": proposal, "rationale": ""})
}

fn ratify(proposal: Hash, quorum: usize, seconds: &[Hash], uncounted: &[Hash]) -> Value {
    let count =
        json!({"quorum": quorum, "seconds": seconds, "objections": [], "uncounted": uncounted});
    json!({"kind": "ratify", "proposal": proposal, "count": count})
}

fn faults(office: &Office) -> Vec<Fault> {
    office.review().rejected.into_iter().map(|rejected| rejected.fault).collect()
}

#[test]
fn a_forged_altered_or_transplanted_act_is_caught() {
    let (office, id) = Office::with_proposal(FIVE);
    let mut forged = signed(&office, "Dana", &json!({"act": second(id)}));
    forged["signer"] = json!(keys("Lee").card());
    store(&office, forged);

    let mut altered = signed(&office, "Sam", &json!({"act": second(id), "model": "A"}));
    altered["text"] = altered["text"].as_str().unwrap().replace("\"A\"", "null").into();
    store(&office, altered);

    store(&office, signed(&office, "Kim", &json!({"act": second(id), "case": "open-0018"})));
    store(&office, json!({"format": 2}));
    store(&office, json!("second"));

    let expected =
        [Fault::Forged, Fault::Forged, Fault::OtherCase, Fault::Newer, Fault::Unreadable];
    assert_eq!(faults(&office), expected);
    assert_eq!(office.review().rejected[0].named.as_ref().unwrap().to_string(), "Lee");
    assert_eq!(office.proposal(id).votes, []);

    commit(&office, "Lee", &second(id));
    assert_eq!(office.proposal(id).tally.seconds, 1);
}

#[test]
fn a_double_vote_and_the_authors_own_are_shown_and_add_nothing() {
    let (office, id) = Office::with_proposal(FIVE);
    for computer in ["Lee", "Lee", "Dana", "A stranger"] {
        commit(&office, computer, &second(id));
    }
    let proposal = office.proposal(id);
    let weights: Vec<_> = proposal.votes.iter().map(|vote| vote.weight).collect();
    assert_eq!(weights, [Weight::Counted, Weight::Double, Weight::Author, Weight::Outsider]);
    assert_eq!(proposal.tally.needs(), 2);
}

#[test]
fn no_other_entry_erases_replaces_repeats_or_takes_back_an_act() {
    let before = Office::of(FIVE);
    let office = before.elsewhere("Dana's");
    office.act("Dana", |it| it.open("")).unwrap();
    let id = office.act("Dana", |it| it.propose(&crate::office::conclusion())).unwrap();
    let objection = Signer::new(&office.review(), &keys("Lee"), now()).object(id, "No.").unwrap();
    office.store(objection.fields.clone());
    let expected = office.proposal(id);

    let name = objection.fields.keys().next().unwrap();
    office.store(Fields::from([(name.clone(), Value::Null)]));
    office.store(Fields::from([(name.clone(), json!({"format": 1}))]));
    commit(&office, "Dana", &json!({"kind": "retract", "proposal": id, "votes": [objection.id]}));
    // This copy of the objection does not follow its proposal in the history.
    before.store(objection.fields.clone());
    office.take_from(&before);

    assert_eq!(office.proposal(id), expected);
    assert!(matches!(faults(&office)[..], [Fault::Erasure, Fault::Unreadable, Fault::Improper(_)]));
}

#[test]
fn a_ratification_that_counts_wrongly_fails_its_recheck() {
    let (office, id) = Office::with_proposal(FIVE);
    office.second(id, &["Lee", "Sam", "Kim"]);
    office.act("Ravi", |it| it.object(id, "No.")).unwrap();
    office.act("Ravi", |it| it.for_assistant("A").second(id, "")).unwrap();
    commit(&office, "Lee", &second(id));
    commit(&office, "Dana", &second(id));
    let votes: Vec<_> = office.proposal(id).votes.iter().map(|vote| vote.id).collect();
    let [lee, sam, kim, objection, assistant, lee_again, author] = votes[..] else { panic!() };

    let attempts: [(&[Hash], &str); 6] = [
        (&[lee, sam], "too few seconds"),
        (&[lee, sam, lee_again], "one person twice"),
        (&[lee, sam, author], "the author's own"),
        (&[lee, sam, assistant], "no member's own"),
        (&[lee, sam, objection], "not made on its proposal"),
        (&[lee, sam, Hash::of("invented")], "not made on its proposal"),
    ];
    for (seconds, reason) in attempts {
        commit(&office, "Dana", &ratify(id, 3, seconds, &[]));
        let fault = faults(&office).pop().unwrap().to_string();
        assert!(fault.contains(reason), "{fault}");
    }
    commit(&office, "Lee", &ratify(id, 0, &[], &[]));
    let by_assistant = json!({"act": ratify(id, 3, &[lee, sam, kim], &[]), "model": "A"});
    store(&office, signed(&office, "Dana", &by_assistant));
    assert_eq!((faults(&office).len(), office.proposal(id).state), (8, State::Open));
}

#[test]
fn a_ratifier_who_understates_the_quorum_or_leaves_out_an_objection_is_exposed() {
    let (office, id) = Office::with_proposal(FIVE);
    let objection = office.act("Ravi", |it| it.object(id, "No.")).unwrap();
    commit(&office, "Dana", &ratify(id, 1, &office.second(id, &["Lee"]), &[objection]));
    assert_eq!(
        office.caveats(id),
        [
            "Objection after the count: Ravi.",
            "It was ratified with 1 second, and the office now asks for 3.",
        ]
    );
}

#[test]
fn a_signed_act_that_breaks_the_rules_is_rejected() {
    let (office, id) = Office::with_proposal(FIVE);
    commit(&office, "Lee", &json!({"kind": "object", "proposal": id, "rationale": " "}));
    commit(&office, "Lee", &second(Hash::of("invented")));
    store(&office, signed(&office, "Lee", &json!({"act": second(id), "turn": u32::MAX})));
    let open = json!({"act": {"kind": "open", "question": ""}, "model": "A"});
    store(&office, signed(&office, "Lee", &open));
    assert!(matches!(
        faults(&office)[..],
        [Fault::Improper(_), Fault::Improper(_), Fault::Improper(_), Fault::Improper(_)]
    ));
    assert_eq!((office.review().openings.len(), office.proposal(id).votes.len()), (1, 0));
}
