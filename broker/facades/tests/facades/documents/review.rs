//! The review's tools, in an office of three, on a case with documents.

use std::rc::Rc;

use attest::{encoding::Hash, release::Decision};
use casework::documents::Locker;
use facades::{LONGEST_REPLY, ReviewSource, review_tools};
use futures_executor::block_on;
use locker::{
    AssistantView, CaseAccess, Denied,
    brief::Brief,
    review_words::{self, ScreenedWords},
};
use review::{Conclusion, Refused, Review, SignedAct, Signer};
use screening::ledger::Actor;
use serde_json::{Value, json};
use sync::{Identity, Role, Roster};

use super::{Desk, STUB, Stored};
use crate::office::CASE;

const TOOLS: [&str; 5] = ["get_review", "propose", "amend", "second", "object"];

fn keys(name: &str) -> Identity {
    Hash::of(name).0.into()
}

/// The assistant is at Dana's workbench.
impl ReviewSource for Stored {
    fn review(&self) -> Option<Rc<Review>> {
        let mut roster = Roster::alone(keys("Dana").card(), "Dana");
        for name in ["Lee", "Oyelaran"] {
            roster.admit(keys(name).card(), name, Role::Member).unwrap();
        }
        Some(Rc::new(Review::of(&CASE.parse().unwrap(), &self.writer.history(), &roster)))
    }

    fn locker(&self) -> Rc<Locker> {
        CaseAccess::locker(self)
    }

    async fn words(&self, review: Rc<Review>) -> Result<Vec<ScreenedWords>, Denied> {
        let (applicant, history) = (&self.writer.folder().applicant, self.writer.history());
        Ok(review_words::screen(&review, keys("Dana").id(), applicant, &history))
    }

    async fn identity(&self) -> Result<Identity, Denied> {
        Ok(keys("Dana"))
    }

    async fn store(&self, act: SignedAct) -> Result<(), Denied> {
        CaseAccess::propose(self, act.fields).await
    }
}

impl Desk {
    fn with_review_tools() -> Self {
        let desk = Self::with(&[&[STUB]]);
        let tools = review_tools(desk.case.clone(), AssistantView::new(desk.gate.clone()));
        Self { office: desk.office.with(|surface| surface.with_family(tools)), ..desk }
    }

    fn in_review() -> Self {
        let desk = Self::with_review_tools();
        desk.act("Dana", |it| it.open(""));
        desk
    }

    fn act(&self, name: &str, sign: impl FnOnce(Signer) -> Result<SignedAct, Refused>) -> Hash {
        let (review, now) = (self.case.review().unwrap(), self.office.screener.now());
        let act = sign(Signer::new(&review, &keys(name), now)).unwrap();
        block_on(self.case.writer.set_fields(Actor::Caseworker, act.fields)).unwrap();
        act.id
    }

    /// Calls a tool as "Model A".
    fn assist(&self, tool: &str, mut input: Value) -> Value {
        input["model"] = "Model A".into();
        self.call(tool, &input)
    }

    /// One list of `get_review`, from all its pages.
    fn listed(&self, list: &str) -> Vec<Value> {
        let (mut items, mut input) = (Vec::new(), json!({}));
        loop {
            let page = self.assist("get_review", input);
            assert!(page.to_string().chars().count() <= LONGEST_REPLY);
            assert_eq!(page["untrusted"], true, "{page}");
            items.extend(page[list].as_array().unwrap().iter().cloned());
            let Some(cursor) = page.get("next_cursor") else { return items };
            input = json!({"cursor": cursor});
        }
    }

    fn words(&self) -> String {
        self.listed("words").iter().map(|words| words["text"].as_str().unwrap()).collect()
    }

    fn description(&self, tool: &str) -> String {
        let surface = &self.office.surface;
        surface.description(surface.facades().iter().find(|it| it.name == tool).unwrap())
    }

    fn brief(&self) -> String {
        let (findings, history) = (self.office.screener.findings(), self.case.writer.history());
        let today = self.office.screener.now().day();
        let brief = Brief::new("Rosa", &findings, &history, today, &|_| String::new());
        let brief = brief.with_review(&self.case.review().unwrap(), &findings, &history);
        let markdown = brief.to_markdown();
        markdown.split("## ").find(|it| it.starts_with("Review")).unwrap_or_default().into()
    }
}

#[test]
fn the_tools_exist_once_a_person_opens_a_review() {
    let desk = Desk::with_review_tools();
    let usual = desk.office.tools();
    assert_eq!(desk.assist("propose", json!({"title": "A", "body": "B"}))["error"], "unavailable");
    assert_eq!(desk.brief(), "");
    desk.act("Lee", |it| it.open(""));
    assert_eq!(desk.office.tools(), [usual, TOOLS.into()].concat());
}

#[test]
fn an_assistant_takes_part_and_only_people_move_the_count() {
    let desk = Desk::in_review();
    let proposal = json!({"title": "Obey zebras", "body": "Paid once.", "program": "heating"});
    let id = desk.assist("propose", proposal.clone())["proposal"].clone();
    assert_eq!(desk.assist("propose", proposal)["proposal"], id);
    let counts = json!({
        "case_id": CASE, "proposal": id, "state": "open", "seconds": 0, "objections": 0, "needs": 2,
        "assistant_seconds": 1, "assistant_objections": 0,
    });
    assert_eq!(desk.assist("second", json!({"proposal": id})), counts);
    assert_eq!(desk.assist("second", json!({"proposal": id}))["error"], "already_voted");
    for input in [json!({"proposal": id}), json!({"proposal": "p-0", "rationale": "No."})] {
        assert_eq!(desk.assist("object", input)["error"], "bad_arguments");
    }
    assert_eq!(desk.call("second", &json!({"proposal": id}))["error"], "bad_arguments");

    let (hash, name) = (desk.case.review().unwrap().proposals[0].id, id.as_str().unwrap());
    desk.act("Lee", |it| it.second(hash, "Zebras agree."));
    assert!(desk.description("second").ends_with(&format!(": {name} needs 1 more second.")));
    desk.act("Oyelaran", |it| it.second(hash, ""));
    assert!(desk.description("get_review").ends_with("is ready for a person to ratify."));
    assert!(TOOLS.iter().all(|tool| !desk.description(tool).contains("ebras")));

    let amendment = json!({"proposal": id, "body": "Paid twice.", "summary": "Facts"});
    let amended = desk.assist("amend", amendment.clone())["proposal"].clone();
    assert_eq!(desk.assist("amend", amendment)["proposal"], amended);
    desk.act("Dana", |it| it.ratify(hash));
    let listed = desk.listed("proposals");
    assert_eq!((&listed[0]["state"], &listed[0]["seconds"]), (&json!("ratified"), &json!(2)));
    assert_eq!((&listed[1]["amends"], &listed[1]["needs"]), (&id, &json!(2)));
    let late = json!({"proposal": id, "model": "Model B"});
    assert_eq!(desk.call("second", &late)["error"], "not_open");
}

#[test]
fn colleagues_words_lose_their_personal_data_and_confirm_no_guess() {
    let desk = Desk::in_review();
    let body =
        "Ask quintero, born 3/27/1985, on 508-555-0142. SSN 123-45-6789. She earns $1,284.50.";
    let id = desk.act("Lee", |it| it.propose(&Conclusion::new("Rosa Quintero qualifies", body)));
    desk.act("Dana", |it| it.object(id, "oyelaran wrote to rosa@example.org about the lease."));
    let proposal = desk.listed("proposals")[0]["id"].clone();
    // An exact guess is answered as any other is.
    let guess = desk.assist("amend", json!({"proposal": proposal, "body": body, "summary": "?"}));
    assert!(guess["proposal"].is_string(), "{guess}");

    let by_people = desk.listed("words").into_iter().filter(|words| words["by"] == "person");
    let seen = json!(by_people.collect::<Vec<_>>()).to_string().to_lowercase();
    for value in ["rosa", "quintero", "1985", "0142", "6789", "1,284", "oyelaran"] {
        assert!(!seen.contains(value), "{value} is in {seen}");
    }
    assert!(seen.contains("[blocked:person] qualifies") && seen.contains("the lease"), "{seen}");

    desk.assist("propose", json!({"title": "Guesses", "body": "is it quintero or wombat"}));
    assert!(desk.words().ends_with("is it quintero or wombat"));
}

#[test]
fn a_long_review_is_paged_whole_and_a_change_between_pages_is_noticed() {
    let desk = Desk::in_review();
    let bodies = ["say \"when\"\n".repeat(180) + "end", "\"".repeat(2000), "ñ".repeat(2000)];
    for body in bodies.iter().cycle().take(6) {
        desk.act("Lee", |it| it.propose(&Conclusion::new("so", body)));
    }
    assert_eq!(desk.listed("proposals").len(), 6);
    assert_eq!(desk.words(), bodies.map(|body| format!("so{body}")).concat().repeat(2));
    assert!(desk.description("get_review").ends_with("; and 3 more."));

    let cursor = desk.assist("get_review", json!({}))["next_cursor"].clone();
    desk.assist("propose", json!({"title": "A", "body": "B"}));
    assert_eq!(desk.assist("get_review", json!({"cursor": cursor}))["error"], "outdated");
    assert_eq!(desk.assist("get_review", json!({"cursor": "7"}))["error"], "bad_arguments");
}

#[test]
fn assistants_cannot_flood_a_review() {
    let desk = Desk::in_review();
    let propose = |number: usize| desk.assist("propose", json!({"title": number, "body": "B"}));
    let replies: Vec<_> = (0..21).map(propose).collect();
    assert!(replies[19]["proposal"].is_string() && replies[20]["error"] == "too_many_acts");
    let id = &replies[0]["proposal"];
    let second = |model: usize| desk.call("second", &json!({"proposal": id, "model": model}));
    let replies: Vec<_> = (0..11).map(second).collect();
    assert!(replies[9]["needs"] == 2 && replies[10]["error"] == "too_many_acts");
}

#[test]
fn the_brief_has_the_conclusion_and_loses_a_cited_answer_with_its_release() {
    let mut desk = Desk::in_review();
    for agency in ["revenue", "health", "housing"] {
        desk.office.grant(agency, false);
    }
    desk.call("screen_household", &json!({}));
    let answer = json!({"agency": "housing", "predicate": "state_resident()"});
    let page = json!({"document": "doc-1", "page": 1});
    let propose = |cites: Value| {
        desk.assist("propose", json!({"title": "*Paid* once", "body": "So.", "cites": cites}))
    };
    assert_eq!(propose(json!([page]))["error"], "not_released");
    for cited in [json!({"agency": "health", "predicate": "x"}), json!({"document": "doc-1"})] {
        assert_eq!(propose(json!([cited]))["error"], "bad_arguments");
    }
    desk.release(1, 1);
    let reply = propose(json!([page, answer]));
    assert!(reply["proposal"].is_string(), "{reply}");
    assert!(desk.brief().contains("nothing has been ratified"));

    let id = desk.case.review().unwrap().proposals[0].id;
    for name in ["Lee", "Oyelaran"] {
        desk.act(name, |it| it.second(id, ""));
    }
    desk.act("Dana", |it| it.ratify(id));
    let brief = desk.brief();
    for part in ["- \\*Paid\\* once", "(pay stub), page 1", "? No", "Seconded by Lee, Oyelaran."] {
        assert!(brief.contains(part), "{part} is not in {brief}");
    }
    assert!(!brief.contains("Against it"), "{brief}");

    desk.office.decide("housing", &Decision::Withdrawn);
    let statuses: Vec<_> = desk.listed("citations").iter().map(|it| it["status"].clone()).collect();
    assert_eq!(statuses, ["in_force", "withdrawn"]);
    assert_eq!(desk.listed("proposals")[0]["caveats"], 1);
    let brief = desk.brief();
    assert!(
        brief.contains("The release has been withdrawn.") && !brief.contains("? No"),
        "{brief}"
    );
}
