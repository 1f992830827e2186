//! The papers that go to an agency. In another language than English they carry the English too.

use std::{rc::Rc, slice};

use attest::{
    calendar::{Day, Timestamp},
    request::Request,
    schema::ADULTS_TERM,
    text::Text,
};
use casework::{
    folder::{Holder, allows_corrections},
    settings::Settings,
};
use screening::{case::Requested, rules::Warning, site::Agency};
use wording::{Message, Wording, fill, office::FormAdditions};
use yew::prelude::*;

use super::{declared, line, office, office_name, qr_code, use_catalog, ways_to_reach};
use crate::{
    labels::local_day,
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
    case: &'a OpenCase,
    agency: &'a Agency,
    requested: Requested,
    words: Wording<'a>,
    english: Wording<'a>,
    additions: &'a FormAdditions,
    settings: Settings,
}

#[hook]
fn use_paper(props: &PaperProps, body: fn(&Paper) -> Html) -> Html {
    let (catalog, settings) = (use_catalog(&props.case), use_settings());
    let catalog = match catalog {
        Ok(catalog) => catalog,
        Err(notice) => return notice,
    };
    let setup = setup();
    let requested = props.case.findings().case().requests.get(&props.agency).cloned();
    let Some((agency, requested)) = setup.agency(&props.agency).zip(requested) else {
        return Html::default();
    };
    let paper = Paper {
        case: &props.case,
        agency,
        requested,
        words: Wording::new(&catalog, &props.case.book),
        english: Wording::new(&setup.english, &props.case.book),
        additions: &setup.wording.form,
        settings,
    };
    let class = classes!("paper", paper.is_translated().then_some("bilingual"));
    html! {
        <article {class} lang={catalog.tag().to_string()} dir="auto">
            {body(&paper)}
            if catalog.is_model_translated() { <p class="small-print">{paper.say(Message::ModelTranslated)}</p> }
        </article>
    }
}

#[component]
pub(crate) fn ReleaseForm(props: &PaperProps) -> Html {
    use_paper(props, |paper| {
        let signatures = html! {
            if paper.case.folder().is_corrected(&paper.request().agency) {
                <p class="boxed">{paper.say_on(Message::AlreadySigned, paper.requested.made)}</p>
            } else {
                {paper.signatures()}
                {paper.interpreter()}
            }
        };
        let link = paper.request().link(&paper.agency.origin);
        html! {
            <>
                <h3 class="paper-title">{paper.say(Message::FormTitle)}</h3>
                {paper.parties()}
                {paper.questions()}
                {paper.conditions()}
                {paper.foot(&link, Message::QrCode, Message::ForStaff, signatures)}
                if !paper.additions.reviewed { <p class="small-print">{paper.say(Message::FormTemplate)}</p> }
            </>
        }
    })
}

#[component]
pub(crate) fn WithdrawalNotice(props: &PaperProps) -> Html {
    use_paper(props, |paper| {
        let link = paper.request().withdrawal_link(&paper.agency.origin);
        html! {
            <>
                <h3 class="paper-title">{paper.say(Message::WithdrawalTitle)}</h3>
                {paper.parties()}
                for when in paper.requested.withdrawn_here.iter() { <p class="boxed">{paper.say_on(Message::WithdrawalText, *when)}</p> }
                {paper.foot(&link, Message::WithdrawalQrCode, Message::WithdrawalForStaff, html!(<>{paper.signature(Message::Signature)}{paper.interpreter()}</>))}
            </>
        }
    })
}

impl Paper<'_> {
    fn request(&self) -> &Request {
        &self.requested.ticket.request
    }

    fn is_translated(&self) -> bool {
        !self.words.catalog.tag().is_english()
    }

    /// The household's language, and beside it the agency's.
    fn both(&self, wording: &dyn Fn(Wording) -> String) -> Html {
        html! {
            <span class="pair">
                <span>{wording(self.words)}</span>
                if self.is_translated() { {" "}<span lang="en" dir="ltr">{wording(self.english)}</span> }
            </span>
        }
    }

    fn text(&self, text: &Text) -> Html {
        self.both(&|words| words.text(text).to_owned())
    }

    fn say(&self, message: Message) -> Html {
        self.say_on(message, self.request().expires)
    }

    fn say_on(&self, message: Message, time: Timestamp) -> Html {
        self.both(&|words| self.fill(words.get(message), words, time))
    }

    fn fill(&self, template: &str, words: Wording, time: Timestamp) -> String {
        let values = [
            ("agency", words.text(&self.agency.schema.title)),
            ("office", &office_name()),
            ("date", &words.date(local_day(time))),
            ("origin", &self.agency.origin),
        ];
        fill(template, &values)
    }

    fn date(&self, day: Day) -> Html {
        self.both(&|words| words.date(day))
    }

    fn parties(&self) -> Html {
        let (applicant, terms, contact) =
            (&self.case.applicant, &self.request().terms, &self.agency.contact);
        let row =
            |label: Message, value: Html| html!(<><dt>{self.say(label)}</dt><dd>{value}</dd></>);
        let private = |label, text: &str| {
            html!(if !text.is_empty() {
                { row(label, html!(<Private>{text}</Private>)) }
            })
        };
        let person = |name: &str, born| html!(<>{private(Message::WhoseRecord, name)}{row(Message::BirthDate, html!(<Private>{self.date(born)}</Private>))}</>);
        let in_brief = |name: &str, born| html!(<Private>{name}{", "}{self.date(born)}</Private>);
        let folder = self.case.folder();
        let other = folder.other_adult_on_form(&self.request().agency);
        let agency = if contact.name.is_empty() {
            self.words.text(&self.agency.schema.title)
        } else {
            &contact.name
        };
        html! {
            <dl class="facts">
                if let Some(holder) = other.filter(|_| self.is_in_other_name()) {
                    {person(&holder.name, holder.birth_date)}
                    {private(Message::Address, &applicant.address)}
                    <dt>{self.say(Message::Applicant)}</dt><dd>{in_brief(&applicant.name, applicant.birth_date)}</dd>
                } else {
                    {person(&applicant.name, applicant.birth_date)}
                    {private(Message::OtherSurnames, &applicant.other_surnames)}
                    {private(Message::Address, &applicant.address)}
                    if let Some(other) = other { {row(Message::OtherAdult, in_brief(&other.name, other.birth_date))} }
                }
                for identifier in self.additions.identifiers.iter().filter(|it| it.agency == self.request().agency) {
                    <dt>{self.text(&identifier.label)}</dt>
                    <dd class={classes!(identifier.value.is_none().then_some("blank"))}>{identifier.value.clone()}</dd>
                }
                for (label, value) in declared(&self.case.book.pack, terms) {
                    <dt>{self.text(label)}</dt><dd>{value}</dd>
                }
                {row(Message::ScreeningDate, self.date(terms.screening_date))}
                {row(Message::WhoIsAsked, html!({line(&[agency, &ways_to_reach(contact)])}))}
                {row(Message::WhoAsks, html!({office(&self.settings)}))}
                {row(Message::CaseNumber, html!({self.case.id.as_str()}))}
            </dl>
        }
    }

    /// Worked out from the request as the desk will, so the form lists exactly what is released.
    fn questions(&self) -> Html {
        let questions = self.case.book.pack.requested(self.request()).unwrap_or_default();
        html! {
            <>
                <h4>{self.say(Message::QuestionsHeading)}</h4>
                <p>{self.say(Message::Permission)}</p>
                <ol>
                    for question in &questions { <li>{self.both(&|words| words.question(&self.request().agency, question))}</li> }
                </ol>
            </>
        }
    }

    fn conditions(&self) -> Html {
        let pack = &self.case.book.pack;
        let Request { agency, expires, .. } = self.request();
        let purpose =
            |words: Wording| words.labelled(words.get(Message::Purpose), words.text(&pack.purpose));
        let clauses = self.additions.clauses.iter().filter(|clause| clause.applies_to(agency));
        let warnings = self.warnings();
        html! {
            <>
                <h4>{self.say(Message::TermsHeading)}</h4>
                <ul>
                    <li>{self.both(&purpose)}</li>
                    if allows_corrections(pack) { <li>{self.say(Message::Corrections)}</li> }
                    for message in [Message::Expiry, Message::HowToWithdraw, Message::MayRefuse] { <li>{self.say(message)}</li> }
                    for clause in clauses { <li>{self.both(&|words| self.fill(words.text(&clause.text), words, *expires))}</li> }
                    if !warnings.is_empty() {
                        <li><b>{self.both(&|words| words.out_of_date(&warnings).unwrap_or_default())}</b></li>
                    }
                </ul>
            </>
        }
    }

    /// Those of the case's programs that this request has a question for.
    fn warnings(&self) -> Vec<Warning> {
        let Request { agency, scope, terms, .. } = self.request();
        let book = &self.case.book;
        let mut programs = self.case.findings().case().programs.clone();
        programs.retain(|name| book.pack.scope(agency, slice::from_ref(name)).0 & scope.0 != 0);
        book.warnings(&programs, terms.screening_date.max(web::today()))
    }

    fn is_in_other_name(&self) -> bool {
        self.case.folder().holder(&self.request().agency) == Holder::OtherAdult
    }

    fn signatures(&self) -> Html {
        // Where each adult has a record of their own, each must sign.
        let is_per_adult = self.agency.schema.records().is_some_and(|it| it.one_record_per_adult);
        let declared = self.request().terms.declared.get(ADULTS_TERM).filter(|_| is_per_adult);
        let named = 1 + u32::from(self.case.applicant.other_adult.is_some());
        let unnamed = named..declared.copied().unwrap_or(0);
        html! {
            <>
            if self.is_in_other_name() {
                {self.signature(Message::HolderSignature)}
                {self.signature(Message::ApplicantSignature)}
            } else {
                {self.signature(Message::Signature)}
                if self.case.applicant.other_adult.is_some() { {self.signature(Message::OtherSignature)} }
            }
            {for unnamed.map(|_| self.signature(Message::OtherSignature))}
            </>
        }
    }

    fn interpreter(&self) -> Html {
        html!(if self.is_translated() {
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
                <div>{signatures}<p class="small-print">{self.say(for_staff)}</p><p class="code" dir="ltr">{self.request().code_groups().join(" ")}</p></div>
            </div>
        }
    }
}
