//! A withdrawal by a household that only a colleague has dealt with.

use issuer::register::Subject;
use ui::{Form, Notice, TextField, Tone, bind};
use yew::prelude::*;

use crate::person::TypedPerson;

#[derive(Properties, PartialEq)]
pub(super) struct UnlistedProps {
    pub onwithdraw: Callback<Subject>,
}

#[component]
pub(super) fn Unlisted(UnlistedProps { onwithdraw }: &UnlistedProps) -> Html {
    let (person, record_id) = (use_state(TypedPerson::default), use_state(String::new));
    let tried = use_state(|| false);
    let subject = identify(&person, record_id.trim());
    let mistake = subject.clone().err().filter(|_| *tried);
    let onsubmit = {
        let (onwithdraw, tried) = (onwithdraw.clone(), tried.setter());
        move |()| subject.clone().map_or_else(|_| tried.set(true), |it| onwithdraw.emit(it))
    };
    html! {
        <details>
            <summary>{"Withdraw for a household that is not listed"}</summary>
            <Form {onsubmit}>
                <p>{"A colleague may have answered its form. Give the record ID if you can, since a name must match word for word."}</p>
                {person.fields(&bind(&person))}
                <TextField label="Record ID, if known" class="short" value={(*record_id).clone()} oninput={bind(&record_id)} />
                if let Some(mistake) = mistake { <Notice tone={Tone::Bad}>{mistake}</Notice> }
                <button>{"Withdraw for this household"}</button>
            </Form>
        </details>
    }
}

fn identify(person: &TypedPerson, record_id: &str) -> Result<Subject, String> {
    let subject = person.subject()?.ok_or("Type the applicant's full name.")?;
    if record_id.is_empty() && subject.birth_date.is_none() {
        return Err(
            "Type the date of birth or the record ID. A name may be several people's.".into()
        );
    }
    Ok(Subject { record_id: record_id.to_owned(), ..subject })
}
