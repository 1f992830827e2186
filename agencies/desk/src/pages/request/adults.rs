//! Finding a record that is gathered from rows. Where a record is one person's, staff account for
//! each adult of the household in turn, and nothing is answered until they have.

use attest::{
    schema::{ADULTS_TERM, Records, Schema},
    text::counted,
};
use issuer::{
    answers::answer,
    extract::{Adult, Extract, Row},
    register::Subject,
};
use ui::{
    Form, Notice, TextField, Tone, bind,
    later::{Drawing, NotLoaded, Part},
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use super::{
    basis::Basis,
    finder::{FinderProps, Search},
};
use crate::{
    controls::{bullets, button, focus_soon},
    desk::{Loaded, use_desk},
    person::TypedPerson,
    wording::person,
};

const MOST_ADULTS: usize = 20;
const MOST_ROWS_SHOWN: usize = 100;

/// What staff have said about one adult.
#[derive(Clone, PartialEq)]
enum Account {
    /// With the index of a row of their record.
    Recorded(usize, Subject),
    Unrecorded(Subject),
    Unsigned,
}

impl Account {
    fn subject(&self) -> Option<&Subject> {
        match self {
            Self::Recorded(_, subject) | Self::Unrecorded(subject) => Some(subject),
            Self::Unsigned => None,
        }
    }

    fn row<'a>(&self, extract: &'a Extract) -> Option<Row<'a>> {
        if let Self::Recorded(index, _) = self { extract.get(*index) } else { None }
    }

    fn describe(&self, records: &Records) -> String {
        match self {
            Self::Recorded(_, subject) => person(subject),
            Self::Unrecorded(subject) => {
                let meaning = records.no_record_means.as_deref().unwrap_or_default();
                format!("{} has no record. {meaning}", person(subject))
            }
            Self::Unsigned => "An adult did not sign.".to_owned(),
        }
    }
}

/// [`Adults`], whose code is downloaded on demand.
#[derive(Clone, PartialEq, Properties)]
pub(super) struct LazyAdults {
    pub loaded: Loaded,
    pub finder: FinderProps,
}

impl Part for LazyAdults {
    fn draw(self) -> Drawing {
        Box::pin(draw_adults(self))
    }
}

// It is wanted only with an extract, so it comes with the code that reads one.
#[wasm_split(extract, fallible)]
fn draw_adults(props: LazyAdults) -> Result<Html, NotLoaded> {
    Ok(html!(<Adults ..props />))
}

#[component]
fn Adults(props: &LazyAdults) -> Html {
    let (desk, accounts) = (use_desk(), use_state(Vec::<Account>::new));
    let (typed_count, mistake) = (use_state(|| None), use_state(|| None::<String>));
    let (request, records) = (&props.finder.request, desk.schema().records().unwrap_or_default());
    let declared = request.terms.declared.get(ADULTS_TERM).map(|count| (*count as usize).max(1));
    let count = if records.one_record_per_adult { declared.or(*typed_count) } else { Some(1) };
    let Some(count) = count else {
        return html!(<AdultCount oncount={bind(&typed_count).reform(Some)} />);
    };
    let add = {
        let (props, accounts, mistake) = (props.clone(), accounts.clone(), mistake.setter());
        Callback::from(move |account: Result<Account, String>| {
            let added = account.and_then(|account| with_account(&accounts, account));
            let outcome = added.and_then(|all| {
                if all.len() == count {
                    props.finder.onfind.emit(basis(&props, desk.schema(), &all)?);
                } else {
                    accounts.set(all);
                    focus_soon("adult");
                }
                Ok(())
            });
            mistake.set(outcome.err());
        })
    };
    let number = accounts.len() + 1;
    let restart = bind(&accounts).reform(|()| Vec::new());
    // A new key clears what was typed for the adult before.
    let step = html! {
        <div key={number}>
            <Search loaded={props.loaded.clone()} {request} is_further_adult={number > 1}
                onpick={add.reform(|(index, subject)| Ok(Account::Recorded(index, subject)))} />
            if records.one_record_per_adult || records.no_record_means.is_some() {
                <NoRecord loaded={props.loaded.clone()} meaning={records.no_record_means.clone()} onaccount={&add} />
            }
        </div>
    };
    html! {
        <>
            if count > 1 {
                <p>{format!("The household has {}, and the answers cover them together. Account for each, starting with the applicant.", counted(count, "adult"))}</p>
                <ol>for account in accounts.iter() { <li>{account.describe(&records)}</li> }</ol>
                <h3 id="adult" tabindex="-1">{format!("Adult {number} of {count}")}</h3>
            }
            {[step].into_iter().collect::<Html>()}
            if let Some(mistake) = &*mistake { <Notice tone={Tone::Bad}>{mistake}</Notice> }
            if number > 1 {
                <div class="actions">
                    {button("", "This adult did not sign", &add.reform(|()| Ok(Account::Unsigned)))}
                    {button("link", "Start again", &restart)}
                </div>
            }
        </>
    }
}

/// `accounts` and one more, unless that would have one person stand for two adults.
fn with_account(accounts: &[Account], account: Account) -> Result<Vec<Account>, String> {
    let is_listed = |new: &&Subject| {
        accounts.iter().filter_map(Account::subject).any(|known| known.is_same_as(new))
    };
    match account.subject().filter(is_listed) {
        Some(subject) => Err(format!("{} is already listed. Find the next adult.", subject.name)),
        None => Ok(accounts.iter().cloned().chain([account]).collect()),
    }
}

fn basis(props: &LazyAdults, schema: &Schema, accounts: &[Account]) -> Result<Basis, String> {
    let Loaded { extract, file_name, as_of, .. } = &props.loaded;
    let FinderProps { request, questions, .. } = &props.finder;
    let records = schema.records().unwrap_or_default();
    let adult = |account: &Account| match account {
        Account::Unrecorded(_) => Adult::Unrecorded,
        _ => account.row(extract).map_or(Adult::Unsigned, Adult::Recorded),
    };
    let adults: Vec<_> = accounts.iter().map(adult).collect();
    let record = extract.joint_record(&adults, adults.len()).map_err(|it| it.to_string())?;

    let picked = || accounts.iter().filter_map(|account| account.row(extract));
    let rows: Vec<_> = picked().flat_map(Row::record_rows).collect();
    let mut problems: Vec<_> =
        picked().flat_map(Row::record_problems).map(|problem| problem.to_string()).collect();
    if records.one_record_per_adult {
        problems.extend(picked().filter_map(|row| under_another_id(extract, row)));
    }
    let gaps = accounts.iter().filter(|account| account.row(extract).is_none());
    let gaps: Vec<_> = gaps.map(|account| account.describe(&records)).collect();
    let notices = extract.notices();
    let mut subjects = accounts.iter().filter_map(Account::subject).cloned();
    Ok(Basis {
        subject: subjects.next().ok_or("Find the applicant first.")?,
        others: subjects.collect(),
        answers: answer(questions, schema, &record, request.terms.screening_date),
        as_of: as_of.ok_or("Confirm how recent the extract is.")?,
        source: format!("{file_name}, {}", counted(rows.len(), "row")),
        cells: Vec::new(),
        details: html! {
            <>
                if !gaps.is_empty() { <Notice>{bullets(gaps)}</Notice> }
                if !notices.is_empty() { <Notice title="How this file was read">{bullets(notices)}</Notice> }
                if !rows.is_empty() { {rows_table(schema, &rows)} }
            </>
        },
        problems,
    })
}

/// A slip in one row's ID would leave that row out of the person's record.
fn under_another_id(extract: &Extract, row: Row) -> Option<String> {
    let namesakes = extract.rows_of_person(&row.name(), row.birth_date()?);
    let other = namesakes.into_iter().find(|it| it.id() != row.id() && !it.id().is_empty())?;
    Some(format!(
        "row {}: The name and birth date are those of {}, and the ID is {}. The answers leave this \
         row out. If it is the same person's, correct the extract before you grant.",
        other.number(),
        row.name(),
        other.id()
    ))
}

fn rows_table(schema: &Schema, rows: &[Row]) -> Html {
    html! {
        <details>
            <summary>{"The rows, which stay here"}</summary>
            <div class="rows" role="region" aria-label="The rows" tabindex="0">
                <table>
                    <thead><tr>
                        <th scope="col">{"Row"}</th>
                        for column in &schema.columns { <th scope="col">{&column.label}</th> }
                    </tr></thead>
                    <tbody>
                        for row in rows.iter().take(MOST_ROWS_SHOWN) {
                            <tr>
                                <td>{row.number().to_string()}</td>
                                for column in &schema.columns { <td>{row.text(&column.name)}</td> }
                            </tr>
                        }
                    </tbody>
                </table>
            </div>
            if rows.len() > MOST_ROWS_SHOWN { <p>{format!("The first {MOST_ROWS_SHOWN} are shown.")}</p> }
        </details>
    }
}

#[derive(Properties, PartialEq)]
struct AdultCountProps {
    oncount: Callback<usize>,
}

/// Asks how many adults there are, where the request does not say.
#[component]
fn AdultCount(AdultCountProps { oncount }: &AdultCountProps) -> Html {
    let (typed, tried) = (use_state(String::new), use_state(|| false));
    let count = typed.trim().parse().ok().filter(|count| (1..=MOST_ADULTS).contains(count));
    let error = (*tried && count.is_none())
        .then(|| AttrValue::from(format!("Type a number from 1 to {MOST_ADULTS}.")));
    let oncount = oncount.clone();
    let onsubmit = move |()| count.map_or_else(|| tried.set(true), |count| oncount.emit(count));
    html! {
        <Form {onsubmit}>
            <TextField label="Adults in the household" class="short" value={(*typed).clone()} oninput={bind(&typed)} {error}
                hint="Count every adult, whether or not they signed or have a record. Ask the caseworker if the form does not say." />
            <button class="primary">{"Continue"}</button>
        </Form>
    }
}

#[derive(Properties, PartialEq)]
struct NoRecordProps {
    loaded: Loaded,
    meaning: Option<String>,
    onaccount: Callback<Result<Account, String>>,
}

/// Staff say that a person has no record, and the desk looks for itself.
#[component]
fn NoRecord(NoRecordProps { loaded, meaning, onaccount }: &NoRecordProps) -> Html {
    let typed = use_state(TypedPerson::default);
    let onsubmit = {
        let (extract, typed) = (loaded.extract.clone(), (*typed).clone());
        onaccount.reform(move |()| unrecorded(&extract, &typed))
    };
    let consequence = meaning.as_ref().map_or_else(
        || "Nothing can then be answered for the household.".to_owned(),
        |meaning| format!("The answers will take that to mean: {meaning}"),
    );
    html! {
        <details>
            <summary>{"The extract has no record of this person"}</summary>
            <p>{consequence}</p>
            <Form {onsubmit}>
                {typed.labelled_fields("This person's", &bind(&typed))}
                <button>{"Confirm that there is no record"}</button>
            </Form>
        </details>
    }
}

fn unrecorded(extract: &Extract, typed: &TypedPerson) -> Result<Account, String> {
    let subject = typed.subject()?;
    let born = subject.as_ref().and_then(|subject| subject.birth_date);
    let (subject, born) =
        subject.zip(born).ok_or("Type the person's full name and date of birth from the form.")?;
    match extract.rows_of_person(&subject.name, born).first() {
        Some(row) => Err(format!(
            "Row {} is of {}. Use that record, or correct the extract.",
            row.number(),
            person(&Subject::from(*row))
        )),
        None => Ok(Account::Unrecorded(subject)),
    }
}
