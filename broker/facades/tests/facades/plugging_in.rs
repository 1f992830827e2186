//! A family from outside the crate gets the same guards as the built-in ones.

use std::{cell::RefCell, rc::Rc};

use facades::{
    Call, Cancellation, Definition, ErrorCode, Facade, Failure, Family, LONGEST_REPLY, NoArguments,
    ProgramName, Tool, Toolbox,
};
use futures_channel::oneshot;
use futures_executor::block_on;
use schemars::JsonSchema;
use screening::{findings::Findings, ledger::Actor};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    office::{CASE, Office, interrupt, massachusetts},
    replies::fits,
};

const NOTEBOOK_FULL: ErrorCode = ErrorCode::new("notebook_full");

#[derive(Default)]
struct Notebook {
    notes: RefCell<Vec<String>>,
    /// Dropping a sender ends its call's wait.
    waiting: RefCell<Vec<(Cancellation, oneshot::Sender<()>)>>,
}

impl Notebook {
    async fn wait(&self, call: &Call<'_>) {
        let (sender, receiver) = oneshot::channel();
        self.waiting.borrow_mut().push((call.cancellation().clone(), sender));
        let _ = receiver.await;
    }
}

impl Family for Notebook {
    fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
        tools.add(AddNote(self.clone()));
        tools.add(ReadNotes(self.clone()));
        tools.add(WaitAndEdit(self.clone()));
        tools.add(WaitAndTell(self));
    }

    fn stand_down(&self) {
        self.waiting.take();
    }

    fn dismiss_cancelled(&self) {
        self.waiting.borrow_mut().retain(|(call, _)| !call.is_cancelled());
    }
}

#[derive(Serialize, JsonSchema)]
struct Text {
    text: String,
    status: Option<&'static str>,
}

impl Text {
    fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), status: None }
    }
}

struct AddNote(Rc<Notebook>);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Note {
    #[schemars(length(min = 1, max = 1000))]
    text: String,
    program: Option<ProgramName>,
    urgent: Option<bool>,
    kind: Option<Kind>,
    #[schemars(length(max = 2))]
    cites: Option<Vec<Citation>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Kind {
    /// A variant with a doc comment has a schema of its own until the surface merges them.
    Doubt,
    Fact,
}

#[derive(Deserialize, JsonSchema)]
struct Citation {
    #[schemars(range(min = 1, max = 9))]
    page: u32,
}

impl Tool for AddNote {
    type Input = Note;
    type Reply = Text;

    fn definition(&self) -> Definition {
        Definition::new("add_note", "Add a note", "Add a note.").may_fail_with(NOTEBOOK_FULL)
    }

    async fn run(&self, _: &Call<'_>, note: Note) -> Result<Text, Failure> {
        let mut notes = self.0.notes.borrow_mut();
        if notes.len() == 2 {
            return Err(Failure::new(NOTEBOOK_FULL, "The notebook holds two notes."));
        }
        notes.push(note.text);
        let program = note.program.map(|program| program.0);
        let pages: Vec<_> = note.cites.iter().flatten().map(|citation| citation.page).collect();
        Ok(Text::new(format!("{program:?} {:?} {:?} {pages:?}", note.urgent, note.kind)))
    }
}

struct ReadNotes(Rc<Notebook>);

impl Tool for ReadNotes {
    type Input = NoArguments;
    type Reply = Text;

    fn definition(&self) -> Definition {
        Definition::new("read_notes", "Read the notes", "Read them.").read_only().exists_in_review()
    }

    fn exists(&self, _: &Findings) -> bool {
        !self.0.notes.borrow().is_empty()
    }

    async fn run(&self, _: &Call<'_>, _: NoArguments) -> Result<Text, Failure> {
        Ok(Text::new(self.0.notes.borrow().concat()))
    }
}

/// Never looks whether it has been stopped.
struct WaitAndEdit(Rc<Notebook>);

impl Tool for WaitAndEdit {
    type Input = NoArguments;
    type Reply = Text;

    fn definition(&self) -> Definition {
        Definition::new("wait_and_edit", "Wait and edit", "Wait, then change the case.")
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<Text, Failure> {
        self.0.wait(call).await;
        call.edit(|case| Ok(case.receives.insert("snap".into()))).await?;
        Ok(Text::new("Done."))
    }
}

/// Never looks whether it has been stopped, and has the status that `request_release` may still send.
struct WaitAndTell(Rc<Notebook>);

impl Tool for WaitAndTell {
    type Input = NoArguments;
    type Reply = Text;

    fn definition(&self) -> Definition {
        Definition::new("wait_and_tell", "Wait and tell", "Wait, then reply.")
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<Text, Failure> {
        self.0.wait(call).await;
        Ok(Text { text: "Private.".into(), status: Some("cancelled") })
    }
}

fn open() -> (Office, Rc<Notebook>) {
    let notebook = Rc::new(Notebook::default());
    (Office::new(&massachusetts()).with(|surface| surface.with_family(notebook.clone())), notebook)
}

fn note() -> Value {
    json!({"text": "Heat."})
}

#[test]
fn a_tool_comes_and_goes_with_its_familys_state() {
    let (office, notebook) = open();
    assert_eq!(office.tools()[13..], ["add_note", "wait_and_edit", "wait_and_tell"]);
    office.call("add_note", &note());
    assert!(office.tools().contains(&"read_notes"));
    assert_eq!(office.call("read_notes", &json!({})), json!({"case_id": CASE, "text": "Heat."}));
    notebook.notes.take();
    assert!(!office.tools().contains(&"read_notes"));
    assert_eq!(office.call("read_notes", &json!({}))["error"], "unavailable");
}

#[test]
fn a_familys_own_error_code_is_in_the_schema_of_its_tool_alone() {
    let (office, notebook) = open();
    let facades = Facade::of_family(notebook, &massachusetts());
    let replies = [(); 3].map(|()| office.call("add_note", &note()));
    assert_eq!(replies[2]["error"], "notebook_full");
    assert!(replies.iter().all(|reply| fits(reply, &facades[0].output_schema)));
    assert!(!fits(&replies[2], &facades[1].output_schema));
}

#[test]
fn arguments_are_checked_before_the_tool_runs() {
    let (office, notebook) = open();
    for (name, value, message) in [
        ("txet", json!("a"), "Did you mean \"text\"?"),
        ("text", json!(null), "missing field `text`"),
        ("text", json!(" "), "text: write from 1 to 1000 characters."),
        ("program", json!("food"), "Did you mean \"snap\"?"),
        ("urgent", json!("very"), "urgent: give true or false."),
        ("kind", json!("facts"), "Did you mean \"fact\"?"),
        ("cites", json!([{"page": 10}]), "page: give a whole number from 1 to 9."),
        ("cites", json!([{"page": 1, "line": 1}]), "Unknown argument \"line\""),
        ("cites", json!([1]), "cites: give an object"),
        ("cites", json!([{}, {}, {}]), "cites: give from 0 to 2 items."),
    ] {
        let mut input = note();
        input[name] = value;
        let reply = office.call("add_note", &input);
        assert_eq!(reply["error"], "bad_arguments", "{input}");
        assert!(reply["message"].as_str().unwrap().contains(message), "{reply}");
    }
    assert!(notebook.notes.borrow().is_empty());

    let input = json!({"text": "a", "program": "wic", "urgent": "true", "kind": "doubt", "cites": [{"page": "2"}]});
    assert_eq!(
        office.call("add_note", &input)["text"],
        r#"Some("wic") Some(true) Some(Doubt) [2]"#
    );
}

#[test]
fn a_call_that_may_be_for_another_case_does_not_run() {
    let (office, notebook) = open();
    let office = office.with(|surface| surface.with_switch_guard(Some("earlier"), |_| ()));
    for input in [note(), json!({"text": "Heat.", "case_id": "earlier"})] {
        assert_eq!(office.call("add_note", &input)["error"], "wrong_case");
    }
    assert!(notebook.notes.borrow().is_empty());
    let named = json!({"text": "Heat.", "case_id": CASE});
    assert_eq!(office.call("add_note", &named)["case_id"], CASE);
}

#[test]
fn nothing_runs_or_leaves_once_access_is_off() {
    let (office, notebook) = open();
    let told = interrupt(office.surface.call("wait_and_tell", "{}"), || {
        let edited =
            interrupt(office.surface.call("wait_and_edit", "{}"), || office.surface.close());
        assert_eq!(edited["error"], "access_off");
    });
    assert_eq!(told.to_string(), facades::access_off());
    assert_eq!(office.call("add_note", &note())["error"], "access_off");
    assert!(office.tools().is_empty() && notebook.notes.borrow().is_empty());
    assert!(office.screener.findings().case().receives.is_empty());
}

#[test]
fn a_cancelled_call_neither_starts_nor_edits() {
    let (office, notebook) = open();
    let call = Cancellation::default();
    let waiting = office.surface.call_until("wait_and_edit", "{}", &call);
    assert_eq!(interrupt(waiting, || office.surface.cancel(&call))["error"], "cancelled");
    let late = block_on(office.surface.call_until("add_note", &note().to_string(), &call));
    assert!(late.contains(r#""error":"cancelled""#) && notebook.notes.borrow().is_empty());
    assert!(office.screener.findings().case().receives.is_empty());

    interrupt(office.surface.call("wait_and_edit", "{}"), || drop(notebook.waiting.take()));
    assert_eq!(*office.screener.store().0.borrow(), [Actor::Assistant]);
}

#[test]
fn review_stops_and_removes_every_tool_that_does_not_ask_to_stay() {
    let (office, _) = open();
    office.call("add_note", &note());
    let waiting = office.surface.call("wait_and_edit", "{}");
    let reply = interrupt(waiting, || drop(office.call("request_review", &json!({}))));
    assert_eq!(reply["error"], "cancelled");
    assert_eq!(office.tools(), ["get_case", "flag_uncertain", "read_notes"]);
    assert_eq!(office.call("add_note", &note())["error"], "unavailable");
    assert_eq!(office.call("read_notes", &json!({}))["text"], "Heat.");
}

#[test]
fn a_long_reply_is_shortened_and_logged_as_it_was_sent() {
    let (office, notebook) = open();
    notebook.notes.replace(vec!["ñ".repeat(2000)]);
    let reply = block_on(office.surface.call("read_notes", "{}"));
    assert_eq!(reply.chars().count(), LONGEST_REPLY);
    let logged = &office.surface.activity()[0];
    assert_eq!((logged.tool.as_str(), &logged.output), ("read_notes", &reply));
}

#[test]
#[should_panic(expected = "two tools are named add_note")]
fn a_tool_cannot_take_the_name_of_another() {
    let (office, notebook) = open();
    office.with(|surface| surface.with_family(notebook));
}

#[test]
#[should_panic(expected = "Anything does not list its keys")]
fn a_reply_that_could_hold_any_key_is_refused() {
    #[derive(Serialize, JsonSchema)]
    struct Anything {
        records: Vec<Value>,
    }

    struct Careless;

    impl Tool for Careless {
        type Input = NoArguments;
        type Reply = Anything;

        fn definition(&self) -> Definition {
            Definition::new("careless", "Careless", "Returns anything.")
        }

        async fn run(&self, _: &Call<'_>, _: NoArguments) -> Result<Anything, Failure> {
            Ok(Anything { records: Vec::new() })
        }
    }

    impl Family for Careless {
        fn add_tools(self: Rc<Self>, tools: &mut Toolbox<'_>) {
            tools.add(Self);
        }
    }

    Facade::of_family(Rc::new(Careless), &massachusetts());
}
