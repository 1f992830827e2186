//! The form that came with a request: as it was signed on screen, or as it was scanned.

use std::fmt::Write;

use attest::{
    encoding::Hash,
    submission::{Identity, Mark, Signature, Submission},
};
use issuer::queue::{Reason, Source, Verdict};
use ui::{Dialog, Notice, Tone};
use yew::prelude::*;

use super::{Verdicts, use_verdicts};
use crate::{
    controls::{answers_table, button, facts},
    desk::use_desk,
    wording::{day, time},
};

#[derive(Properties, PartialEq)]
pub(super) struct FormDialogProps {
    pub locator: Hash,
    pub verdicts: Verdicts,
    pub onclose: Callback<()>,
}

#[component]
pub(super) fn FormDialog(FormDialogProps { locator, verdicts, onclose }: &FormDialogProps) -> Html {
    let desk = use_desk();
    let Some(waiting) = desk.office.queue().get(locator).cloned() else { return Html::default() };
    html! {
        <Dialog title={format!("The form of case {}", waiting.request.case_id)} {onclose}>
            <div class="actions">{button("", "Close", onclose)}</div>
            if let Some(submission) = waiting.submission() {
                {signers(submission)}
                {words(submission)}
            } else {
                <Scan locator={*locator} />
            }
            if let Some(Verdict::Ready(proposal)) = verdict(verdicts, locator) {
                <h3>{"What a grant would answer"}</h3>
                {answers_table(desk.schema(), proposal.grant())}
            }
        </Dialog>
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct FormProps {
    pub locator: Hash,
}

/// The form, on its request's own page.
#[component]
pub(super) fn OnFile(FormProps { locator }: &FormProps) -> Html {
    let (desk, verdicts) = (use_desk(), use_verdicts());
    let source = desk.office.queue().get(locator).map(|waiting| waiting.source.clone());
    let exception = match verdict(&verdicts, locator) {
        Some(Verdict::Exception(exception)) => Some(exception),
        _ => None,
    };
    // The page says these itself.
    let is_news = |reason| !matches!(reason, Reason::Paper | Reason::Notice | Reason::Inadmissible);
    html! {
        <>
            if let Some(exception) = exception.filter(|it| is_news(it.reason)) {
                <Notice tone={Tone::Warning} title={exception.reason.title()}><p>{&exception.detail}</p></Notice>
            }
            if let Some(submission) = &desk.submission(locator) {
                {signers(submission)}
                <details><summary>{"The form as it was signed"}</summary>{words(submission)}</details>
            } else if matches!(source, Some(Source::Scan { .. })) {
                <details open=true><summary>{"The scanned page"}</summary><Scan locator={*locator} /></details>
            }
        </>
    }
}

fn verdict<'a>(verdicts: &'a [(Hash, Verdict)], locator: &Hash) -> Option<&'a Verdict> {
    verdicts.iter().find(|(other, _)| other == locator).map(|(_, verdict)| verdict)
}

#[component]
fn Scan(FormProps { locator }: &FormProps) -> Html {
    let (desk, picture) = (use_desk(), use_state(|| None::<AttrValue>));
    use_effect_with(*locator, {
        let picture = picture.setter();
        move |&locator| {
            web::spawn(async move {
                picture.set(desk.office.environment().scan(&locator).await.map(AttrValue::from));
            });
        }
    });
    html! {
        if let Some(picture) = &*picture { <img class="scan" src={picture} alt="The scanned page" /> }
    }
}

fn signers(Submission { identity, form, .. }: &Submission) -> Html {
    let Identity { name, birth_date, other_surnames, address, other_adult, .. } = identity;
    let born = |name: &str, born| format!("{name}, born {}", day(born));
    let rows = [
        ("Applicant", born(name, *birth_date)),
        ("Other surnames", other_surnames.clone()),
        ("Address", address.clone()),
        ("Other adult", other_adult.iter().map(|it| born(&it.name, it.birth_date)).collect()),
        ("Signed on screen", time(form.signed)),
        ("Caseworker", form.caseworker.clone()),
    ];
    let rows = rows.into_iter().filter(|(_, value)| !value.is_empty());
    html! {
        <>
            {facts(rows.map(|(term, value)| (term.to_owned(), value)).collect())}
            <div class="signatures">{for form.signatures.iter().map(signature)}</div>
        </>
    }
}

fn signature(Signature { name, mark, .. }: &Signature) -> Html {
    let (how, mark) = match mark {
        Mark::Typed(text) => ("Typed", html!(<p dir="auto">{text}</p>)),
        Mark::Drawn(strokes) => (
            "Drawn",
            html! {
                <svg role="img" aria-label={format!("The signature of {name}")}
                    viewBox={format!("0 0 {} {}", Mark::WIDTH, Mark::HEIGHT)}>
                    <path d={path(strokes)} />
                </svg>
            },
        ),
        _ => ("Made", html!(<p>{"This desk cannot show it."}</p>)),
    };
    html!(<figure>{mark}<figcaption class="hint">{format!("{how} by {name}")}</figcaption></figure>)
}

/// Each stroke ends with a line of no length, so that a single point shows as a dot.
fn path(strokes: &[Vec<(u16, u16)>]) -> String {
    let mut path = String::new();
    for stroke in strokes.iter().filter(|stroke| !stroke.is_empty()) {
        path.push('M');
        for (x, y) in stroke {
            _ = write!(path, "{x} {y} ");
        }
        path.push_str("h0");
    }
    path
}

/// The text is the broker's account of what was shown. What a grant releases comes from the pack.
fn words(Submission { form, .. }: &Submission) -> Html {
    html! {
        <>
            <div class="form-text" lang={form.language.clone()} dir="auto">{&form.text}</div>
            if let Some(english) = &form.english {
                <h3>{"In English"}</h3>
                <div class="form-text">{english}</div>
            }
        </>
    }
}
