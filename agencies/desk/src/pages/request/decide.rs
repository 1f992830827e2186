//! The three steps of a decision: the signed form, the record, the answers.

use std::{collections::BTreeSet, rc::Rc};

use attest::{
    identity::name_words,
    question::Question,
    release::{Decision, Link},
    request::Request,
    submission::Submission,
};
use issuer::{
    answers,
    register::{Release, Subject},
};
use ui::{Checkbox, Notice, Task, Tone, use_task};
use yew::prelude::*;

use super::{
    basis::{Asked, Basis, answers_without_a_record, grant_covers},
    finder::Finder,
    preview::Preview,
};
use crate::{
    controls::{bind_clearing, bullets, button, facts, focus_soon},
    desk::{Desk, use_desk},
    person::TypedPerson,
    wording::{day, person, withdrew_everything},
};

#[derive(Properties, PartialEq)]
pub(super) struct DecideProps {
    pub request: Rc<Request>,
    pub questions: Rc<Vec<Question>>,
    pub terms: Html,
    /// A colleague's file, which this decision would replace.
    pub over: Option<Link>,
    pub ondecide: Callback<()>,
    /// Leaves the earlier decision as it is. A first decision has nothing to go back to.
    pub oncancel: Option<Callback<()>>,
}

/// What staff have entered so far.
#[derive(Clone)]
struct Draft {
    signed: bool,
    /// The colleague's file that staff have agreed to replace.
    replacing: Option<Link>,
    basis: Option<Rc<Basis>>,
    /// Whom the form names, for when no record does.
    person: TypedPerson,
    withheld: BTreeSet<Question>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Grant,
    Decline,
    NoRecord,
}

#[component]
pub(super) fn Decide(props: &DecideProps) -> Html {
    let DecideProps { request, questions, over, .. } = props;
    let (desk, task) = (use_desk(), use_task());
    let draft = use_state(|| Draft::new(&desk, request, questions));
    let choose = desk.action(&task, {
        let (draft, request, over, ondecide) =
            ((*draft).clone(), request.clone(), *over, props.ondecide.clone());
        async move |desk, choice| {
            if request.expires <= web::now() {
                return Err(answers::Refusal::Expired(request.expires.day()).into());
            }
            let decision = draft.decision(choice, over)?;
            desk.decide(&request, decision, &draft.subjects(choice)?, over).await?;
            ondecide.emit(());
            Ok(String::new())
        }
    });
    let onbasis = edit(&draft, &task, |draft, basis: Option<Basis>| {
        focus_soon("record");
        draft.basis = basis.map(Rc::new);
    });
    let (over, replacing) = (*over, draft.replacing);
    let submission = desk.submission(&request.locator());
    let confirmation = match submission {
        Some(_) => "I have read the household's signed form, and it matches this request",
        None => "I hold the household's signed form, and it matches this request",
    };
    html! {
        <>
            <section class="card">
                <h2 id="decide" tabindex="-1">{"1. Check the signed form"}</h2>
                {props.terms.clone()}
                <Checkbox label={confirmation}
                    checked={draft.signed} onchange={edit(&draft, &task, |draft, signed| draft.signed = signed)} />
            </section>
            <section class="card">
                <h2 id="record" tabindex="-1">{"2. Find the record"}</h2>
                if let Some(basis) = &draft.basis {
                    {chosen(request, submission.as_ref(), basis, &onbasis.reform(|()| None))}
                } else {
                    <Finder {request} {questions} onfind={onbasis.reform(Some)} />
                }
            </section>
            <section class="card">
                <h2>{"3. Decide"}</h2>
                <Preview {request} {questions} basis={draft.basis.clone()} withheld={draft.withheld.clone()}
                    onchange={edit(&draft, &task, |draft, withheld| draft.withheld = withheld)} />
                if !draft.has_named_record() && (submission.is_none() || draft.basis.is_some()) {
                    <p>{"If no record gives the applicant's name, type it from the form, so that you can find this decision when the household phones."}</p>
                    {draft.person.fields(&edit(&draft, &task, |draft, person| draft.person = person))}
                }
                {for withdrawal_warning(&desk, request, &draft)}
                if over.is_some() {
                    <Notice tone={Tone::Warning} title="A colleague has decided this request">
                        <p>{"Their decision may be a withdrawal, and yours would replace it."}</p>
                        <Checkbox label="I have checked with them, and mean to replace it" checked={replacing == over}
                            onchange={edit(&draft, &task, move |draft, yes: bool| draft.replacing = over.filter(|_| yes))} />
                    </Notice>
                }
                {task.notice()}
                <div class="actions">
                    {button("primary", "Grant release", &choose.reform(|()| Choice::Grant))}
                    {button("", "Decline", &choose.reform(|()| Choice::Decline))}
                    if !answers_without_a_record(desk.schema()) {
                        {button("", "No record", &choose.reform(|()| Choice::NoRecord))}
                    }
                    {for props.oncancel.iter().map(|oncancel| button("link", "Cancel", oncancel))}
                </div>
            </section>
        </>
    }
}

fn edit<T: 'static>(
    draft: &UseStateHandle<Draft>,
    task: &Task,
    change: impl Fn(&mut Draft, T) + 'static,
) -> Callback<T> {
    let current = (**draft).clone();
    bind_clearing(draft, task).reform(move |input| {
        let mut draft = current.clone();
        change(&mut draft, input);
        draft
    })
}

impl Draft {
    /// A release that was granted before starts from the same record and the same questions.
    fn new(desk: &Desk, request: &Request, questions: &[Question]) -> Self {
        let release = desk.release(&request.locator());
        let asked = Asked { schema: desk.schema(), request, questions };
        let from_extract = |release: &Release| {
            let (loaded, subject) = (desk.loaded()?, release.last_grant()?.0.subject.as_ref()?);
            let row = loaded.extract.only(&subject.record_id).ok()?;
            let source = format!("{}, row {}", loaded.file_name, row.number());
            Some(Basis::of_row(asked, row, loaded.as_of?, source))
        };
        // Where rows are gathered, only staff can say that every adult is still accounted for.
        let is_one_row = desk.schema().records().is_none();
        let basis = release.as_ref().and_then(|release| {
            let afresh = is_one_row.then(|| from_extract(release)).flatten();
            afresh.or_else(|| Basis::of_release(release, questions))
        });
        let was_withheld =
            |question: &&Question| release.as_ref().is_some_and(|it| !grant_covers(it, question));
        Self {
            // A demonstration has no signed form to compare with.
            signed: desk.site.demo && release.is_some(),
            replacing: None,
            basis: basis.map(Rc::new),
            person: TypedPerson::default(),
            withheld: questions.iter().filter(was_withheld).cloned().collect(),
        }
    }

    fn has_named_record(&self) -> bool {
        self.basis.as_ref().is_some_and(|basis| !basis.subject.name.trim().is_empty())
    }

    /// Whom the register is to file the decision under.
    fn subjects(&self, choice: Choice) -> Result<Vec<Subject>, String> {
        let basis = self.basis.iter().filter(|_| choice != Choice::NoRecord);
        let others = basis.flat_map(|basis| basis.others.iter().cloned());
        Ok(self.subject(choice)?.into_iter().chain(others).collect())
    }

    /// The first of them.
    fn subject(&self, choice: Choice) -> Result<Option<Subject>, String> {
        let record = self.basis.as_ref().filter(|_| choice != Choice::NoRecord);
        let record = record.map(|basis| basis.subject.clone());
        if self.has_named_record() {
            return Ok(record);
        }
        match (record, self.person.subject()?) {
            (Some(record), Some(typed)) => Ok(Some(Subject {
                birth_date: record.birth_date.or(typed.birth_date),
                name: typed.name,
                ..record
            })),
            (_, None) if choice == Choice::Grant => {
                Err("The record has no name. Type the applicant's full name from the form.".into())
            }
            (record, typed) => Ok(record.or(typed)),
        }
    }

    fn decision(&self, choice: Choice, over: Option<Link>) -> Result<Decision, &'static str> {
        if over.is_some() && self.replacing != over {
            return Err("Confirm that you mean to replace your colleague's decision.");
        }
        match choice {
            Choice::Decline => Ok(Decision::Declined),
            _ if !self.signed => Err("Confirm in step 1 that you hold the signed form."),
            Choice::NoRecord => Ok(Decision::NoRecord),
            Choice::Grant => {
                let basis = self.basis.as_ref().ok_or("Find the record in step 2 first.")?;
                let grant = basis.grant(&self.withheld);
                if grant.answers.is_empty() && grant.not_on_record.is_empty() {
                    return Err(
                        "No question is ticked. Tick at least one, or decline the request.",
                    );
                }
                Ok(Decision::Granted(grant))
            }
        }
    }
}

/// A form that was signed before a withdrawal may still be on its way to the desk.
fn withdrawal_warning(desk: &Desk, request: &Request, draft: &Draft) -> Option<Html> {
    let register = desk.office.register();
    let release = register.get(&request.locator());
    let what = if release.is_some_and(|release| release.standing().is_withdrawal()) {
        "The household has withdrawn this request.".to_owned()
    } else {
        let basis = draft.basis.as_ref()?;
        let withdrawals = basis.subjects().filter_map(|it| register.withdrawals().latest_by(it));
        let withdrawal = withdrawals.max_by_key(|withdrawal| withdrawal.at)?;
        if basis.others.is_empty() {
            withdrew_everything(withdrawal)
        } else {
            format!("{}: {}", withdrawal.subject.name, withdrew_everything(withdrawal))
        }
    };
    Some(
        html!(<Notice tone={Tone::Warning}>{what}{" Grant only if it has given its permission again since."}</Notice>),
    )
}

fn chosen(
    request: &Request,
    submission: Option<&Submission>,
    basis: &Basis,
    onclear: &Callback<()>,
) -> Html {
    let other_adult = submission.and_then(|it| it.identity.other_adult.as_ref());
    let has_signed = |subject: &Subject| {
        subject.fits(request)
            || other_adult.is_some_and(|adult| {
                subject.birth_date == Some(adult.birth_date)
                    && name_words(&subject.name) == name_words(&adult.name)
            })
    };
    html! {
        <>
            <p>
                for subject in basis.subjects() { <b>{person(subject)}</b><br /> }
                {format!("{}. Data as of {}.", basis.source, day(basis.as_of))}
            </p>
            if !basis.subjects().any(has_signed) {
                <Notice tone={Tone::Warning} title="This may be the wrong person">
                    <p>{"The request was made for another name or birth date than this record's. A middle name or another spelling is enough to cause this. Compare the record with the signed form before you grant."}</p>
                </Notice>
            }
            if !basis.problems.is_empty() {
                <Notice tone={Tone::Warning} title="This record has problems">{bullets(basis.problems.clone())}</Notice>
            }
            if !basis.cells.is_empty() {
                <details><summary>{"The record, which stays here"}</summary>{facts(basis.cells.clone())}</details>
            }
            {basis.details.clone()}
            {button("", "Find the record again", onclear)}
        </>
    }
}
