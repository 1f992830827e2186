//! The papers that go to an agency. In another language than English they carry the English too.

use std::rc::Rc;

use attest::calendar::Timestamp;
use casework::paperless::{Fact, Form, FormText};
use screening::{case::Requested, site::Agency};
use wording::{Message, Wording};
use yew::prelude::*;

use super::{office, qr_code, use_catalog};
use crate::{
    private::Private,
    setup::setup,
    state::{OpenCase, use_settings},
};

#[derive(Properties, PartialEq)]
pub(crate) struct PaperProps {
    pub case: Rc<OpenCase>,
    pub agency: String,
}

/// One paper about one request.
struct Paper<'a> {
    form: Form<'a>,
    agency: &'a Agency,
    requested: &'a Requested,
    is_corrected: bool,
    words: Wording<'a>,
    /// Unless that is the household's language.
    english: Option<Wording<'a>>,
}

/// A form's text, and perhaps its English beside it.
#[derive(Clone, Copy)]
struct Columns<'a>(&'a FormText, Option<&'a FormText>);

#[hook]
fn use_paper(props: &PaperProps, body: fn(&Paper, Columns) -> Html) -> Html {
    let (catalog, settings) = (use_catalog(&props.case), use_settings());
    let catalog = match catalog {
        Ok(catalog) => catalog,
        Err(notice) => return notice,
    };
    let (setup, folder) = (setup(), props.case.folder());
    let office = office(&setup, &settings);
    let paper = setup.agency(&props.agency).and_then(|agency| {
        let english = Wording::new(&setup.english, &props.case.book);
        Some(Paper {
            form: Form::new(&folder, agency, &office)?,
            agency,
            requested: folder.case.requests.get(&props.agency)?,
            is_corrected: folder.is_corrected(&props.agency),
            words: Wording::new(&catalog, &props.case.book),
            english: (!catalog.tag().is_english()).then_some(english),
        })
    });
    let Some(paper) = paper else { return Html::default() };
    let text = paper.form.text(paper.words);
    let english = paper.english.map(|english| paper.form.text(english));
    let class = classes!("paper", english.is_some().then_some("bilingual"));
    html! {
        <article {class} lang={catalog.tag().to_string()} dir="auto">
            {body(&paper, Columns(&text, english.as_ref()))}
            if catalog.is_model_translated() { <p class="small-print">{paper.say(Message::ModelTranslated)}</p> }
        </article>
    }
}

#[component]
pub(crate) fn ReleaseForm(props: &PaperProps) -> Html {
    use_paper(props, |paper, columns| {
        let signatures = html! {
            if paper.is_corrected {
                <p class="boxed">{paper.say_on(Message::AlreadySigned, paper.requested.made)}</p>
            } else {
                for (_, whose) in paper.form.signers() { {paper.signature(whose)} }
                {paper.interpreter()}
            }
        };
        let link = paper.form.request().link(&paper.agency.origin);
        html! {
            <>
                {columns.body()}
                {paper.foot(&link, Message::QrCode, Message::ForStaff, signatures)}
                if !setup().wording.form.reviewed { <p class="small-print">{paper.say(Message::FormTemplate)}</p> }
            </>
        }
    })
}

#[component]
pub(crate) fn WithdrawalNotice(props: &PaperProps) -> Html {
    use_paper(props, |paper, columns| {
        let link = paper.form.request().withdrawal_link(&paper.agency.origin);
        html! {
            <>
                <h3 class="paper-title">{paper.say(Message::WithdrawalTitle)}</h3>
                {columns.facts()}
                for when in paper.requested.withdrawn_here.iter() { <p class="boxed">{paper.say_on(Message::WithdrawalText, *when)}</p> }
                {paper.foot(&link, Message::WithdrawalQrCode, Message::WithdrawalForStaff, html!(<>{paper.signature(Message::Signature)}{paper.interpreter()}</>))}
            </>
        }
    })
}

/// A form as the household reads it on screen: in its own language alone, with no line to sign on.
pub(crate) fn form_on_screen(text: &FormText) -> Html {
    html! {
        <>
            {Columns(text, None).body()}
            for line in &text.small_print { <p class="small-print">{line}</p> }
        </>
    }
}

/// The household's language, and beside it the agency's.
fn pair(own: &str, english: Option<&str>) -> Html {
    html! {
        <span class="pair">
            <span>{own}</span>
            if let Some(english) = english { {" "}<span lang="en" dir="ltr">{english}</span> }
        </span>
    }
}

impl Columns<'_> {
    fn both(self, part: &dyn Fn(&FormText) -> Option<&String>) -> Html {
        let english = self.1.and_then(part).map(String::as_str);
        part(self.0).map(|own| pair(own, english)).unwrap_or_default()
    }

    fn body(self) -> Html {
        let Self(text, _) = self;
        html! {
            <>
                <h3 class="paper-title">{self.both(&|it| Some(&it.title))}</h3>
                {self.facts()}
                <h4>{self.both(&|it| Some(&it.questions_heading))}</h4>
                <p>{self.both(&|it| Some(&it.permission))}</p>
                <ol>for index in 0..text.questions.len() { <li>{self.both(&|it| it.questions.get(index))}</li> }</ol>
                <h4>{self.both(&|it| Some(&it.terms_heading))}</h4>
                <ul>
                    for index in 0..text.terms.len() { <li>{self.both(&|it| it.terms.get(index))}</li> }
                    if text.warning.is_some() { <li><b>{self.both(&|it| it.warning.as_ref())}</b></li> }
                </ul>
            </>
        }
    }

    fn facts(self) -> Html {
        let row = |(index, fact): (usize, &Fact)| {
            let value = html! {
                <>
                    {&fact.value}
                    if !fact.value.is_empty() && fact.date.is_some() { {", "} }
                    {self.both(&|it| it.facts.get(index)?.date.as_ref())}
                </>
            };
            html! {
                <>
                    <dt>{self.both(&|it| Some(&it.facts.get(index)?.label))}</dt>
                    <dd class={classes!(fact.blank.map(|_| "blank"))}>
                        if fact.is_private { <Private>{value}</Private> } else { {value} }
                    </dd>
                </>
            }
        };
        html!(<dl class="facts">{for self.0.facts.iter().enumerate().map(row)}</dl>)
    }
}

impl Paper<'_> {
    fn say(&self, message: Message) -> Html {
        self.say_on(message, self.form.request().expires)
    }

    fn say_on(&self, message: Message, time: Timestamp) -> Html {
        let filled = |words: Wording| self.form.fill(words.get(message), words, time);
        pair(&filled(self.words), self.english.map(filled).as_deref())
    }

    fn interpreter(&self) -> Html {
        html!(if self.english.is_some() {
            { self.signature(Message::InterpreterSignature) }
        })
    }

    fn signature(&self, whose: Message) -> Html {
        html!(<div class="signature"><div>{self.say(whose)}</div><div>{self.say(Message::Date)}</div></div>)
    }

    /// The request itself, beside the signatures so that they cannot end up on different sheets.
    fn foot(&self, link: &str, qr_label: Message, for_staff: Message, signatures: Html) -> Html {
        html! {
            <div class="request">
                {qr_code(link, self.words.get(qr_label).to_owned())}
                <div>{signatures}<p class="small-print">{self.say(for_staff)}</p><p class="code" dir="ltr">{self.form.request().code_groups().join(" ")}</p></div>
            </div>
        }
    }
}
