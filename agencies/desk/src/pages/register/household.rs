//! One household's releases, as the register shows them.

use attest::encoding::Hash;
use issuer::register::{RecordWithdrawal, Release, Subject};
use ui::{Notice, Tone};
use yew::prelude::*;

use crate::{
    controls::{button, release_link, statuses, table},
    desk::Desk,
    wording::{entry, names, person, time, withdrew_everything},
};

pub(super) const MOST_SHOWN: usize = 30;

pub(super) struct Household<'a> {
    /// `None` for a request that was decided with no record and no name.
    subject: Option<&'a Subject>,
    releases: Vec<&'a Release>,
}

impl<'a> Household<'a> {
    /// The first few households of a search. One that withdrew everything is listed even if this
    /// desk has no release of theirs. A joint release is listed under each adult whom `query` finds.
    pub(super) fn gather(
        query: &str,
        releases: &[(&Hash, &'a Release)],
        withdrawals: &[&'a RecordWithdrawal],
    ) -> Vec<Self> {
        let releases = releases.iter().flat_map(|&(_, release)| {
            let subjects = release.subjects_found_by(query);
            let nameless = subjects.is_empty().then_some(None);
            subjects.into_iter().map(Some).chain(nameless).map(move |it| (it, Some(release)))
        });
        let withdrawals = withdrawals.iter().map(|withdrawal| (Some(&withdrawal.subject), None));
        let mut households: Vec<Self> = Vec::new();
        for (subject, release) in releases.chain(withdrawals) {
            let is_theirs = |it: &Self| {
                it.subject.zip(subject).is_some_and(|(one, other)| one.is_same_as(other))
            };
            match households.iter().position(is_theirs) {
                Some(index) => households[index].add(subject, release),
                None if households.len() < MOST_SHOWN => {
                    households.push(Self { subject, releases: release.into_iter().collect() });
                }
                None => {}
            }
        }
        households
    }

    fn add(&mut self, subject: Option<&'a Subject>, release: Option<&'a Release>) {
        if self.subject.is_some_and(|known| known.record_id.is_empty()) {
            self.subject = subject;
        }
        self.releases.extend(release);
    }

    pub(super) fn locators(&self) -> impl Iterator<Item = Hash> {
        self.releases.iter().map(|release| release.request().locator())
    }

    /// `ask` is given the person whose releases the clerk wants to withdraw.
    pub(super) fn card(&self, desk: &Desk, ask: &Callback<Option<Subject>>) -> Html {
        let register = desk.office.register();
        let withdrawals = register.withdrawals();
        let withdraw = self.subject.map(|subject| {
            let name = if subject.name.is_empty() { &subject.record_id } else { &subject.name };
            let (label, subject) = (format!("Withdraw all for {name}"), subject.clone());
            button("small", &label, &ask.reform(move |()| Some(subject.clone())))
        });
        let now = web::now();
        let mut overlooked = self.releases.clone();
        overlooked.retain(|it| !it.has_expired(now) && withdrawals.overlooked_by(it).is_some());
        let row = |&release: &&Release| {
            let (last, until) = (entry(release.standing()), time(release.request().expires));
            let is_other = |it: &&Subject| !self.subject.is_some_and(|own| own.is_same_as(it));
            let others = names(release.subjects().filter(is_other));
            let case = html! {
                <>
                    {release_link(release)}
                    if release.subjects().nth(1).is_some() { <div class="hint">{format!("Together with {others}")}</div> }
                </>
            };
            vec![case, statuses(desk, release), html!({ last }), html!({ until })]
        };
        html! {
            <section class="card household">
                <div class="spread">
                    <h2>{self.subject.map_or_else(|| "Name not recorded".to_owned(), person)}</h2>
                    {withdraw.unwrap_or_default()}
                </div>
                if let Some(withdrawal) = self.subject.and_then(|subject| withdrawals.latest_by(subject)) {
                    <p>{withdrew_everything(withdrawal)}</p>
                }
                if self.subject.is_none() {
                    <p>{"It was decided without a record. To withdraw it, open its case."}</p>
                }
                for release in overlooked {
                    <Notice tone={Tone::Warning}>
                        {release_link(release)}
                        {" was granted after that, by a clerk who did not know. Withdraw it unless its form was signed afterwards."}
                    </Notice>
                }
                if !self.releases.is_empty() {
                    {table("", &["Case", "State", "Last decision", "Until"], self.releases.iter().map(row).collect())}
                }
            </section>
        }
    }
}
