//! The household's own page. Its address holds all that it knows, and it stores nothing.

use std::rc::Rc;

use attest::{
    calendar::Timestamp,
    encoding::Hash,
    household::HouseholdLink,
    inbox::{Failure, Progress},
    request::Request,
    text::Language,
    withdrawal::WithdrawalSecret,
};
use screening::site::{Agency, Contact};
use ui::{Confirm, Notice, Tone, Watched, use_watched};
use web::inbox;
use wording::{LanguageTag, Message, Wording};
use yew::prelude::*;

use crate::{
    labels::{local_day, status},
    papers::{Download, use_language},
    setup::setup,
};

/// One agency's permission, and what its host has said of it.
#[derive(Clone)]
struct Permission {
    /// Its place among the site's agencies.
    agency: usize,
    locator: Hash,
    expires: Timestamp,
    /// `None` if the request cannot be withdrawn from here, or the host takes no uploads.
    secret: Option<WithdrawalSecret>,
    /// `None` until the host has been asked.
    progress: Option<Result<Progress, Failure>>,
    attempt: Attempt,
}

/// How withdrawing on this page has gone. Only the host's own word makes it [`Self::Done`].
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    None,
    UnderWay,
    Failed,
    Done,
}

impl Permission {
    fn new(
        agency: &str,
        locator: Hash,
        expires: Timestamp,
        secret: Option<WithdrawalSecret>,
    ) -> Option<Self> {
        let agency = setup().site.agencies.iter().position(|it| it.schema.agency == agency)?;
        Some(Self { agency, locator, expires, secret, progress: None, attempt: Attempt::None })
    }

    fn is_withdrawn(&self) -> bool {
        self.attempt == Attempt::Done || self.progress == Some(Ok(Progress::Withdrawn))
    }

    /// The secret also ends a renewal, so it is offered even after this request has expired.
    fn can_withdraw(&self) -> bool {
        self.secret.is_some() && !self.is_withdrawn()
    }

    fn needs_call(&self) -> bool {
        self.secret.is_none() && !self.is_withdrawn() && web::now() < self.expires
    }

    fn origin(&self) -> String {
        setup().site.agencies[self.agency].origin.clone()
    }
}

#[derive(Clone, PartialEq)]
struct Permissions(Watched<Vec<Permission>>);

impl Permissions {
    /// Reads a handout's link, or the code of a paper form, which a desk passes on. Any language
    /// that it names comes with them.
    fn read(code: &str) -> (Self, Option<LanguageTag>) {
        let (mut all, language): (Vec<_>, _) = if let Ok(link) = code.parse::<HouseholdLink>() {
            let asked = link.asked.iter();
            let all = asked.filter_map(|it| {
                Permission::new(&it.agency, it.locator, it.expires, link.secret_for(it))
            });
            (all.collect(), link.language.parse().ok())
        } else {
            let request = Request::from_code(code).ok();
            let only =
                request.and_then(|it| Permission::new(&it.agency, it.locator(), it.expires, None));
            (Vec::from_iter(only), None)
        };
        all.sort_by_key(|permission| permission.agency);
        (Self(Watched::new(all)), language)
    }

    fn change(&self, index: usize, change: impl FnOnce(&mut Permission)) {
        let mut all = self.0.get();
        change(&mut all[index]);
        self.0.replace(all);
    }

    async fn check(self, index: usize) {
        let permission = self.0.borrow()[index].clone();
        let progress = inbox::progress(&permission.origin(), &permission.locator).await;
        // Only a host with an inbox knows of the other stages.
        let may_be_static = matches!(progress, Ok(Progress::Unknown | Progress::Replied));
        self.change(index, |it| it.progress = Some(progress));
        if may_be_static
            && permission.secret.is_some()
            && inbox::offer(&permission.origin()).await.is_some_and(|offer| !offer.has_inbox())
        {
            self.change(index, |it| it.secret = None);
        }
    }

    async fn withdraw(self, index: usize) {
        let permission = self.0.borrow()[index].clone();
        let Some(secret) = &permission.secret else { return };
        self.change(index, |it| it.attempt = Attempt::UnderWay);
        let taken = inbox::withdraw(&permission.origin(), &permission.locator, secret).await;
        self.change(index, |it| {
            it.attempt = if taken.is_ok() { Attempt::Done } else { Attempt::Failed }
        });
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct HouseholdProps {
    pub code: String,
}

#[component]
pub(super) fn HouseholdPage(HouseholdProps { code }: &HouseholdProps) -> Html {
    let read = use_memo(code.clone(), |code| Permissions::read(code));
    let (permissions, language) = &*read;
    let all = use_watched(&permissions.0);
    use_effect_with(permissions.clone(), |permissions| {
        for index in 0..permissions.0.borrow().len() {
            web::spawn(permissions.clone().check(index));
        }
    });
    let tag = use_state(|| language.clone().unwrap_or(Language::En.into()));
    // Those that the dialog asks about.
    let asking = use_state(Vec::<usize>::new);
    let setup = setup();
    // A household must be able to withdraw even if its language does not load.
    let (catalog, is_loading) = match use_language(&tag) {
        Download::Done(catalog) => (catalog, false),
        Download::Pending => (setup.english.clone(), true),
        Download::Failed => (setup.english.clone(), false),
    };
    let words = Wording::new(&catalog, setup.current());
    let title = words.get(Message::HouseholdTitle);
    use_effect_with((title.to_owned(), catalog.tag().clone()), |(title, tag)| {
        web::document().set_title(title);
        let root = web::document().document_element().expect("a page has a root");
        root.set_attribute("lang", tag.as_str()).ok();
        move || _ = root.set_attribute("lang", "en")
    });
    if is_loading {
        return html!(<main class="household"><ui::Progress label={setup.wording.name(&tag).to_owned()} /></main>);
    }

    let page = Page {
        words,
        all: &all,
        agencies: &setup.site.agencies,
        office: &setup.site.contact,
        asking: asking.setter(),
    };
    let onanswer = {
        let (asking, permissions, all) =
            (asking.clone(), permissions.clone(), Rc::new(all.clone()));
        move |yes| {
            for &index in asking.iter().filter(|&&index| yes && all[index].can_withdraw()) {
                web::spawn(permissions.clone().withdraw(index));
            }
            let first = asking.first().map(|index| format!("#permission-{index}"));
            asking.set(Vec::new());
            // The button that was pressed is about to go, so the focus moves to its agency.
            web::spawn(async move {
                ui::next_paint().await;
                first.filter(|_| yes).iter().for_each(|heading| ui::focus(heading));
            });
        }
    };
    let can_withdraw_all = all.len() > 1 && all.iter().any(Permission::can_withdraw);
    let standing = (0..all.len()).filter(|&index| !all[index].is_withdrawn()).collect();
    html! {
        <main class="household" dir="auto">
            <h1>{title}</h1>
            // Whoever comes from a paper form may not read English.
            if language.is_none() { {languages(words, &tag)} }
            if all.is_empty() {
                <Notice tone={Tone::Bad}><p>{words.get(Message::HouseholdBadLink)}</p>{contact(page.office, "")}</Notice>
            } else {
                <p>{words.get(Message::HouseholdIntro)}</p>
                for index in 0..all.len() { {page.permission(index)} }
                if can_withdraw_all { {page.button(Message::HouseholdWithdrawAll, standing, None)} }
                <p class="later">{words.get(Message::HouseholdLaterForms)}</p>
                {contact(page.office, "")}
            }
            if !asking.is_empty() { {page.confirmation(&asking, onanswer.into())} }
            if language.is_some() { {languages(words, &tag)} }
            if catalog.is_model_translated() { <p class="hint">{words.get(Message::ModelTranslated)}</p> }
        </main>
    }
}

/// The page while it is drawn.
struct Page<'a> {
    words: Wording<'a>,
    all: &'a [Permission],
    agencies: &'a [Agency],
    office: &'a Contact,
    asking: UseStateSetter<Vec<usize>>,
}

impl Page<'_> {
    fn title(&self, permission: &Permission) -> &str {
        self.words.text(&self.agencies[permission.agency].schema.title)
    }

    fn permission(&self, index: usize) -> Html {
        let (words, it, id) = (self.words, &self.all[index], format!("permission-{index}"));
        let (tone, state) = match it.progress {
            _ if it.is_withdrawn() => (Tone::Neutral, Message::HouseholdWithdrawn),
            _ if it.attempt == Attempt::UnderWay => (Tone::Waiting, Message::HouseholdChecking),
            None => (Tone::Waiting, Message::HouseholdChecking),
            Some(Err(_)) => (Tone::Warning, Message::HouseholdUnknown),
            Some(Ok(Progress::Replied)) => (Tone::Info, Message::HouseholdReplied),
            Some(Ok(_)) => (Tone::Waiting, Message::HouseholdWaiting),
        };
        let until = if web::now() < it.expires {
            words.fill(Message::Expiry, &[("date", &words.date(local_day(it.expires)))])
        } else {
            words.get(Message::PermissionEnded).to_owned()
        };
        html! {
            <section class="card" aria-labelledby={id.clone()}>
                <div class="spread"><h2 id={id.clone()} tabindex="-1">{self.title(it)}</h2>{status(tone, words.get(state).to_owned())}</div>
                if it.is_withdrawn() {
                    <Notice tone={Tone::Good}>{words.get(Message::HouseholdDone)}</Notice>
                } else {
                    <p>{until}</p>
                    if it.attempt == Attempt::Failed {
                        {self.whom_to_call(it, Tone::Bad, Message::HouseholdFailed)}
                    } else if it.needs_call() {
                        {self.whom_to_call(it, Tone::Info, Message::HouseholdCall)}
                    }
                    if it.can_withdraw() { {self.button(Message::HouseholdWithdraw, vec![index], Some(id))} }
                }
            </section>
        }
    }

    fn whom_to_call(&self, permission: &Permission, tone: Tone, why: Message) -> Html {
        html! {
            <Notice {tone}>
                <p>{self.words.get(why)}</p>
                {contact(&self.agencies[permission.agency].contact, self.title(permission))}
                {contact(self.office, "")}
            </Notice>
        }
    }

    fn button(&self, label: Message, indices: Vec<usize>, described_by: Option<String>) -> Html {
        let asking = self.asking.clone();
        html!(<button aria-describedby={described_by} onclick={move |_| asking.set(indices.clone())}>{self.words.get(label)}</button>)
    }

    /// It says which of them this page cannot withdraw, so that "all" is never taken for more.
    fn confirmation(&self, indices: &[usize], onanswer: Callback<bool>) -> Html {
        let say = |message| self.words.get(message).to_owned();
        let chosen = || indices.iter().map(|&index| &self.all[index]);
        html! {
            <Confirm title={say(Message::HouseholdConfirm)} action={say(Message::HouseholdWithdraw)} refusal={say(Message::Cancel)} danger=true {onanswer}>
                <ul>for it in chosen().filter(|it| it.can_withdraw()) { <li><b>{self.title(it)}</b></li> }</ul>
                <p>{say(Message::HouseholdEffect)}</p>
                for it in chosen().filter(|it| it.needs_call()) {
                    <p><b>{self.title(it)}</b></p>
                    {self.whom_to_call(it, Tone::Warning, Message::HouseholdCall)}
                }
            </Confirm>
        }
    }
}

/// An office by its name, or else `title`, with the best way to reach it from a phone.
fn contact(Contact { name, address, phone, email }: &Contact, title: &str) -> Html {
    let dialled: String = phone
        .chars()
        .take_while(|c| !c.is_alphabetic())
        .filter(|c| c.is_ascii_digit() || *c == '+')
        .collect();
    let others = casework::paperless::line(&[phone, email, address]);
    html! {
        <p class="contact">
            <bdi>{if name.is_empty() { title } else { name }}</bdi>{" "}
            if dialled.is_empty() { <bdi>{others}</bdi> } else { <a href={format!("tel:{dialled}")} dir="ltr">{phone}</a> }
        </p>
    }
}

fn languages(words: Wording, chosen: &UseStateHandle<LanguageTag>) -> Html {
    let setup = setup();
    let button = |tag: LanguageTag| {
        let pressed = (tag == *words.catalog.tag()).to_string();
        let (lang, name, chosen) = (tag.to_string(), setup.wording.name(&tag), chosen.setter());
        html!(<button {lang} aria-pressed={pressed} onclick={move |_| chosen.set(tag.clone())}>{name}</button>)
    };
    let translated = setup.wording.translations.iter().map(|it| it.tag.clone());
    let tags = [Language::En.into()].into_iter().chain(translated);
    html!(<div class="switch" role="group" aria-label={words.get(Message::Language).to_owned()}>{for tags.map(button)}</div>)
}
