//! Where the household reads its forms in its own language, chooses agencies, and signs once.

use std::{
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};

use attest::submission::{Mark, Submission};
use casework::paperless::{Fact, Form, Signer, Signing};
use ui::{Checkbox, Radios, TextField, use_task};
use wording::{Message, Wording};
use yew::prelude::*;

use super::{pad::Pad, sending::send_now};
use crate::{
    papers::{self, use_catalog},
    setup::setup,
    state::{OpenCase, use_settings, use_workbench},
};

/// In characters, for a name or a number that the household types.
const LONGEST_TEXT: usize = 200;

/// All that has been entered on the screen.
#[derive(Clone, Default, PartialEq)]
struct Entries {
    /// None is ticked at first, since a tick is the household's consent.
    agencies: BTreeSet<String>,
    /// By [`Fact::blank`].
    blanks: BTreeMap<usize, String>,
    omits_other_adult: bool,
    signing: Signing,
    /// How often the button was pressed with something missing.
    tries: u32,
}

/// The screen while it is drawn.
struct Screen<'a> {
    entries: UseStateHandle<Entries>,
    words: Wording<'a>,
}

#[derive(Properties, PartialEq)]
pub(super) struct SigningProps {
    pub case: Rc<OpenCase>,
    pub agencies: Vec<String>,
    pub onclose: Callback<bool>,
}

#[component]
pub(super) fn SigningScreen(SigningProps { case, agencies, onclose }: &SigningProps) -> Html {
    let (workbench, settings, task) = (use_workbench(), use_settings(), use_task());
    let (catalog, entries) = (use_catalog(case), use_state(Entries::default));
    use_effect_with(entries.tries, |&tries| {
        ui::focus(if tries == 0 { "#signing" } else { ".signing .error" });
    });
    let catalog = match catalog {
        Ok(catalog) => catalog,
        Err(notice) => return notice,
    };
    let (setup, folder) = (setup(), case.folder());
    let office = papers::office(&setup, &settings);
    let words = Wording::new(&catalog, &case.book);
    let screen = Screen { entries: entries.clone(), words };

    let is_unsigned =
        |agency: &&String| case.writer().paperless(|it| it.needs_signature(agency, web::now()));
    let agencies = agencies.iter().filter(is_unsigned).filter_map(|agency| setup.agency(agency));
    let mut forms: Vec<_> = agencies.filter_map(|it| Form::new(&folder, it, &office)).collect();
    let absentee = forms.iter().find(|form| form.can_omit_other_adult());
    let absentee = absentee.and_then(|form| form.name_of(Signer::OtherAdult)).map(str::to_owned);
    for form in &mut forms {
        entries.blanks.iter().for_each(|(blank, text)| form.write(*blank, text));
        if entries.omits_other_adult {
            form.omit_other_adult();
        }
    }
    let chosen: Vec<_> =
        forms.iter().filter(|it| entries.agencies.contains(&it.request().agency)).collect();

    // What is signed is made from the very forms that are drawn here.
    let languages = [words, Wording::new(&setup.english, &case.book)];
    let sign =
        |form: &&Form| form.sign(&entries.signing, languages, &settings.caseworker, web::now());
    let signed: Result<Vec<_>, _> = chosen.iter().map(sign).collect();
    let signed = signed.ok().filter(|signed| !signed.is_empty());
    let onsubmit = {
        let (case, task, onclose) = (case.clone(), task.clone(), onclose.clone());
        let complain = screen.on(|entries, ()| entries.tries += 1);
        move |_| {
            let Some(mut signed) = signed.clone() else { return complain.emit(()) };
            for Submission { form, .. } in &mut signed {
                form.signed = web::now();
            }
            let (workbench, case, onclose) = (workbench.clone(), case.clone(), onclose.clone());
            task.run(async move {
                case.keep_signed(signed).await?;
                send_now(workbench);
                onclose.emit(true);
                Ok(String::new())
            });
        }
    };

    // Until an agency is ticked, everyone who may have to sign is shown.
    let relevant = if chosen.is_empty() { forms.iter().collect() } else { chosen.clone() };
    let name = |form: &Form, signer| (signer, form.name_of(signer).map(str::to_owned));
    let signers =
        relevant.iter().flat_map(|form| form.signers().into_iter().map(|(it, _)| name(form, it)));
    let signers: BTreeMap<_, _> = signers.collect();
    html! {
        <>
            if let Some(absentee) = absentee {
                <Checkbox label={format!("{absentee} is not here to sign, so do not ask for their record")}
                    checked={entries.omits_other_adult} onchange={screen.on(|entries, on| entries.omits_other_adult = on)} />
            }
            <section class="signing" lang={catalog.tag().to_string()} dir="auto" aria-labelledby="signing">
                <h2 id="signing" tabindex="-1">{words.get(Message::SignTitle)}</h2>
                <p class="lead">{words.get(Message::SignIntro)}</p>
                for form in &forms { {screen.form(form)} }
                <div class="card">
                    <h3>{words.get(Message::SignHeading)}</h3>
                    if entries.tries > 0 && chosen.is_empty() { {screen.error(Message::SignChooseOne)} }
                    <p>{words.get(Message::SignEffect)}</p>
                    for (signer, name) in signers { {screen.signature(signer, name.as_deref())} }
                    if !catalog.tag().is_english() {
                        <TextField label={words.get(Message::InterpreterSignature).to_owned()} value={entries.signing.interpreter.clone()}
                            oninput={screen.on_text(|entries, text| entries.signing.interpreter = text)} />
                    }
                    {task.notice()}
                    <div class="actions">
                        <button class="primary" onclick={onsubmit}>{words.get(Message::SignSend)}</button>
                        <button onclick={onclose.reform(|_| false)}>{words.get(Message::Cancel)}</button>
                    </div>
                </div>
            </section>
        </>
    }
}

impl Screen<'_> {
    fn on<T>(&self, change: impl Fn(&mut Entries, T) + 'static) -> Callback<T> {
        let entries = self.entries.clone();
        Callback::from(move |value| {
            let mut changed = (*entries).clone();
            change(&mut changed, value);
            entries.set(changed);
        })
    }

    /// The field takes no more than fits on a form.
    fn on_text(&self, change: impl Fn(&mut Entries, String) + 'static) -> Callback<String> {
        self.on(move |entries, text: String| {
            change(entries, text.chars().take(LONGEST_TEXT).collect());
        })
    }

    fn error(&self, message: Message) -> Html {
        html!(<p class="error" role="alert" tabindex="-1">{self.words.get(message)}</p>)
    }

    fn form(&self, form: &Form) -> Html {
        let (text, agency) = (form.text(self.words), form.request().agency.clone());
        let label = self.words.fill(Message::SignAllow, &[("agency", self.words.agency(&agency))]);
        let checked = self.entries.agencies.contains(&agency);
        let onchange = self.on(move |entries, on| {
            _ = if on {
                entries.agencies.insert(agency.clone())
            } else {
                entries.agencies.remove(&agency)
            };
        });
        let field = |fact: &Fact| {
            let blank = fact.blank?;
            let oninput = self.on_text(move |entries, text| _ = entries.blanks.insert(blank, text));
            Some(
                html!(<TextField label={fact.label.clone()} value={fact.value.clone()} {oninput} />),
            )
        };
        html! {
            <article class="paper" aria-label={text.title.clone()}>
                {papers::form_on_screen(&text)}
                <div class="consent">{for text.facts.iter().filter_map(field)}<Checkbox {label} {checked} {onchange} /></div>
            </article>
        }
    }

    fn signature(&self, signer: Signer, name: Option<&str>) -> Html {
        let (words, signing) = (self.words, &self.entries.signing);
        let say = |message| AttrValue::from(words.get(message).to_owned());
        let whose = words.labelled(
            words.get(Message::Signature),
            name.unwrap_or(words.get(Message::OtherSignature)),
        );
        let set = move |entries: &mut Entries, mark| _ = entries.signing.marks.insert(signer, mark);
        let blank =
            |way| if way == 0 { Mark::Drawn(Vec::new()) } else { Mark::Typed(String::new()) };
        let (way, control) = if let Some(Mark::Typed(typed)) = signing.marks.get(&signer) {
            let oninput = self.on_text(move |entries, text| set(entries, Mark::Typed(text)));
            (
                1,
                html!(<TextField label={say(Message::SignFullName)} class="typed" value={typed.clone()} {oninput} />),
            )
        } else {
            (0, self.drawing(signer, name.is_none()))
        };
        let mistake = signing.mark(signer).err().filter(|_| self.entries.tries > 0);
        html! {
            <section class="signer" aria-label={whose.clone()}>
                <Radios label={whose} options={vec![say(Message::SignDraw), say(Message::SignType)]} chosen={way}
                    onchange={self.on(move |entries, way: usize| set(entries, blank(way)))} />
                if let Some(mistake) = mistake { {self.error(mistake.message())} }
                {control}
            </section>
        }
    }

    fn drawing(&self, signer: Signer, asks_name: bool) -> Html {
        let (words, signing) = (self.words, &self.entries.signing);
        let strokes = match signing.marks.get(&signer) {
            Some(Mark::Drawn(strokes)) => strokes.clone(),
            _ => Vec::new(),
        };
        let onstroke = self.on(move |entries, stroke| {
            let mark = entries.signing.marks.entry(signer).or_insert(Mark::Drawn(Vec::new()));
            if let Mark::Drawn(strokes) = mark {
                strokes.push(stroke);
            }
        });
        let label = words.get(Message::SignDrawHere).to_owned();
        html! {
            <>
                if asks_name {
                    <TextField label={words.get(Message::SignFullName).to_owned()} value={signing.names.get(&signer).cloned().unwrap_or_default()}
                        oninput={self.on_text(move |entries, name| _ = entries.signing.names.insert(signer, name))} />
                }
                <p class="hint" aria-hidden="true">{&label}</p>
                <Pad label={label.clone()} {strokes} {onstroke} />
                <button class="small" onclick={self.on(move |entries, _: MouseEvent| _ = entries.signing.marks.remove(&signer))}>{words.get(Message::SignClear)}</button>
            </>
        }
    }
}
