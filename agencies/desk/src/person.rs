//! A name and birth date that staff type where no record gives them, so that the register can find
//! the household again.

use issuer::{extract::read_date, register::Subject};
use ui::TextField;
use yew::prelude::*;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct TypedPerson {
    name: String,
    born: String,
}

impl TypedPerson {
    /// The person, with no record ID. `None` if no name is typed.
    pub(crate) fn subject(&self) -> Result<Option<Subject>, String> {
        let born = Some(self.born.trim()).filter(|born| !born.is_empty());
        let birth_date = born.map(read_date).transpose()?;
        let name = self.name.trim().to_owned();
        Ok((!name.is_empty()).then_some(Subject { record_id: String::new(), name, birth_date }))
    }

    pub(crate) fn fields(&self, onchange: &Callback<Self>) -> Html {
        self.labelled_fields("Applicant's", onchange)
    }

    /// The fields, with labels that start with `whose`.
    pub(crate) fn labelled_fields(&self, whose: &str, onchange: &Callback<Self>) -> Html {
        let (with_name, with_born) = (self.clone(), self.clone());
        let onname = onchange.reform(move |name| Self { name, ..with_name.clone() });
        let onborn = onchange.reform(move |born| Self { born, ..with_born.clone() });
        html! {
            <div class="pair">
                <TextField label={format!("{whose} full name")} value={self.name.clone()} oninput={onname} />
                <TextField label={format!("{whose} date of birth")} class="short" value={self.born.clone()} oninput={onborn} />
            </div>
        }
    }
}
