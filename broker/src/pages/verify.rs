//! Re-checks a receipt or a ref against the agencies' published keys. It needs nothing stored.

use std::{collections::BTreeMap, error::Error};

use attest::{
    keys,
    text::{Language::En, counted},
    token::Attestation,
};
use screening::{
    receipt::{CAVEAT, Evidence, Proved, Receipt},
    rules::Rulebook,
};
use ui::{
    FilePicker, Form, Notice, Page, Progress, TextField, Tone,
    files::{self, File},
    use_task,
};
use yew::prelude::*;

use crate::{
    labels::{self, date, date_of, fact, table, yes_or_no},
    lazy::lazy_view,
    setup::setup,
};

enum Source {
    File(File),
    Pasted(String),
}

async fn verify(source: Source) -> Result<Proved, Box<dyn Error>> {
    let text = match source {
        Source::File(file) => String::from_utf8_lossy(&files::read(&file, 2).await?).into_owned(),
        Source::Pasted(text) => text,
    };
    let (evidence, setup, mut published) = (Evidence::read(&text)?, setup(), BTreeMap::new());
    for agency in evidence.agencies().iter().filter_map(|name| setup.agency(name)) {
        let keys = web::fetch::json(&format!("{}{}", agency.origin, keys::PATH)).await;
        let unreachable = || {
            format!(
                "{} cannot be reached for its keys, so nothing was checked. Try again later.",
                agency.schema.title.en
            )
        };
        published.insert(agency.schema.agency.clone(), keys.ok_or_else(unreachable)?);
    }
    Ok(evidence.verify(&setup.books, &published)?)
}

lazy_view!(pub(crate) fn page() in records { html!(<Verify />) });

#[component]
fn Verify() -> Html {
    let (task, pasted, proved) = (use_task(), use_state(String::new), use_state(|| None));
    let check = task.callback(&proved.setter(), async |proved, source| {
        proved.set(None);
        proved.set(Some(verify(source).await?));
        Ok(String::new())
    });
    let text = (*pasted).clone();
    html! {
        <Page title="Verify a receipt">
            <p class="lead">{"Check a receipt, or a single ref, against the keys that the agencies publish. The file stays on this computer."}</p>
            <div class="card no-print">
                <FilePicker label="Receipt file" onpick={check.reform(Source::File)} />
                <Form onsubmit={check.reform(move |()| Source::Pasted(text.clone()))}>
                    <TextField label="Or paste a ref" kind="multiline" class="code" value={(*pasted).clone()} oninput={move |text| pasted.set(text)} />
                    <button>{"Verify"}</button>
                </Form>
            </div>
            if task.running() { <Progress label="Checking" /> }
            if let Some(error) = task.error() { <Notice tone={Tone::Bad} title="Not verified">{error}</Notice> }
            {for proved.iter().map(report)}
        </Page>
    }
}

fn report(proved: &Proved) -> Html {
    let Proved { receipt, answers, .. } = proved;
    let setup = setup();
    let first = answers.first().map(|answer| &answer.claims);
    let book = first.and_then(|claims| setup.book(&claims.pack)).unwrap_or(setup.current());
    let (tone, title, what) = match receipt {
        Some(_) if answers.is_empty() => (
            Tone::Warning,
            "Nothing is attested",
            "The receipt has no ref in it, so no agency vouches for any of it.".to_owned(),
        ),
        Some(_) => (
            Tone::Good,
            "Verified",
            format!(
                "The agencies signed {} for this case, and the rules give these outcomes from them.",
                counted(answers.len(), "answer")
            ),
        ),
        None => (Tone::Good, "Verified", "The agency signed this answer.".to_owned()),
    };
    html! {
        <>
            <Notice {tone} {title}><p>{what}</p><p>{CAVEAT}</p></Notice>
            for warning in proved.warnings(&setup.books) { <Notice tone={Tone::Warning}>{warning}</Notice> }
            if let Some(claims) = first {
                <div class="card">
                    <dl class="facts">
                        {fact("Case", claims.case_id.as_str())}
                        {fact("Rules", &claims.pack.to_string())}
                        {fact("As of", &date(claims.terms.screening_date))}
                        for (name, value) in &claims.terms.declared {
                            {fact(book.pack.terms.iter().find(|term| term.name == *name).map_or(name, |term| &term.label.en), &value.to_string())}
                        }
                    </dl>
                    {for receipt.iter().map(|receipt| outcomes(receipt, book))}
                    {table("Signed answers", &["Question", "Answer", "Signed by"], answers.iter().map(|answer| signed(answer, book)).collect())}
                </div>
            }
        </>
    }
}

fn outcomes(receipt: &Receipt, book: &Rulebook) -> Html {
    let rows = book.pack.programs.iter().map(|program| {
        let outcome = receipt.outcomes.get(&program.name).map(|outcome| labels::outcome(*outcome));
        vec![html!({ &program.title.en }), outcome.unwrap_or(html!({ "Not in this receipt" }))]
    });
    table("Outcomes", &["Program", "Outcome"], rows.collect())
}

fn signed(
    Attestation { claims, question, attested, .. }: &Attestation,
    book: &Rulebook,
) -> Vec<Html> {
    let ends = if web::now() < claims.expires { "expires" } else { "expired" };
    let by = format!(
        "{}, on {}, from data as of {}. Its release {ends} on {}.",
        book.agency_title(&claims.agency, En),
        date_of(claims.issued),
        date(claims.data_as_of),
        date_of(claims.expires)
    );
    vec![
        html!({ book.wording(&claims.agency, question, En) }),
        html!({ yes_or_no(*attested) }),
        html!({ by }),
    ]
}
