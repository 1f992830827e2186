//! The demonstration's invented colleagues. Each has a database of their own in this browser, and
//! they share through the demonstration's host as real members do.

use std::{error::Error, rc::Rc};

use attest::{encoding::Hash, request::CaseId};
use casework::store::named_case;
use review::{Conclusion, Refused, Review, SignedAct, Signer};
use screening::ledger::Actor;
use sync::{Membership, RecoveryKey, Role, Team};
use teamwork::{Host, TeamState};
use ui::{
    route,
    store::{Batch, Locked, Store},
    use_task,
    vault::{Cost, DEMO_PASSPHRASE},
};
use yew::prelude::*;

use super::teamwork;
use crate::{
    route::Tab,
    samples,
    setup::setup,
    state::{Workbench, use_team, use_workbench},
    storage::{CaseStore, case_store, database},
};

/// The first is the visitor, with whatever they have done so far.
const PEOPLE: [&str; 4] = ["Dana Whitlock", "Lee Okafor", "Samira Haddad", "Noor Castellanos"];

type Outcome<T> = Result<T, Box<dyn Error>>;

/// On the Team page, while the visitor is alone.
#[component]
pub(super) fn Offer() -> Html {
    let (workbench, overview, task) = (use_workbench(), use_team(), use_task());
    let is_alone = overview.is_some_and(|it| it.membership == Membership::Alone);
    if setup().site.demo.is_none() || database::colleague() != 0 || !(is_alone || task.running()) {
        return task.notice();
    }
    let onclick = task.callback(&workbench, async |workbench, _: MouseEvent| {
        route::go(&Tab::Review.route(&review_a_sample(workbench).await?));
        Ok(String::new())
    });
    html! {
        <section class="card">
            <h2>{"Try it with invented colleagues"}</h2>
            <p>{"You become Dana, the supervisor of an office of four. Lee has proposed a conclusion on a case, and Samira has seconded it. Second it, switch to Noor for the third second, and ratify it."}</p>
            <button class="primary" {onclick}>{if task.running() { "Setting up the office…" } else { "Add colleagues and a review" }}</button>
            {task.notice()}
        </section>
    }
}

/// On every page, once the visitor has colleagues.
#[component]
pub(super) fn Switcher() -> Html {
    let (workbench, overview, task) = (use_workbench(), use_team(), use_task());
    let is_here = |name: &str| {
        overview.as_ref().is_some_and(|it| it.roster.members().iter().any(|it| it.name == name))
    };
    let current = database::colleague();
    if setup().site.demo.is_none() || (current == 0 && !PEOPLE.into_iter().all(is_here)) {
        return Html::default();
    }
    let button = |(index, name): (usize, &str)| {
        let onclick = task.callback(&workbench, async move |workbench, _: MouseEvent| {
            // Only one of them is at work at a time, so this one's changes must go first.
            teamwork(workbench).exchange().await;
            database::switch_to(index)?;
            Ok(String::new())
        });
        let is_current = index == current;
        html!(<button class={classes!("small", is_current.then_some("primary"))} aria-pressed={is_current.to_string()} {onclick}>{name}</button>)
    };
    html! {
        <div class="actions colleagues" role="group" aria-label="Work as">
            <span class="hint">{"Work as"}</span>
            {for PEOPLE.into_iter().enumerate().map(button)}
            {task.notice()}
        </div>
    }
}

/// What the colleagues say in a review.
pub(crate) struct Matter {
    pub question: &'static str,
    pub conclusion: Conclusion,
    /// The reason of each colleague who seconds it.
    pub seconds: &'static [&'static str],
}

/// Has the colleagues review the first sample, and gives that case.
async fn review_a_sample(workbench: &Rc<Workbench>) -> Outcome<CaseId> {
    let setup = setup();
    let featured = setup.site.demo.iter().flat_map(|demo| &demo.featured).next();
    let id = featured.ok_or("The demonstration has no household to review.")?.case_id.clone();
    workbench.current.close();
    samples::store(workbench, &id).await?;
    let matter = Matter {
        question: "Apply now, or wait for more proof?",
        conclusion: Conclusion::new(
            "Apply now",
            "Nothing rules out what is still open. The applicant should apply now, and bring any missing proof to the interview.",
        ),
        seconds: &["Waiting could cost them a month."],
    };
    ask_for_review(workbench, &id, &matter).await?;
    Ok(id)
}

/// Has one colleague open a review of the case and propose, and others second that. The visitor
/// gets a team and colleagues first, if they have none.
pub(crate) async fn ask_for_review(
    workbench: &Rc<Workbench>,
    id: &CaseId,
    matter: &Matter,
) -> Outcome<()> {
    if database::colleague() != 0 {
        return Err(format!("Work as {} to ask for this review.", PEOPLE[0]).into());
    }
    let colleagues = gather_colleagues(workbench).await?;
    let (author, others) = colleagues.split_first().expect("there are three colleagues");
    author.act(id, |it| it.open(matter.question)).await?;
    let proposal = author.act(id, |it| it.propose(&matter.conclusion)).await?;
    let mut reasons = matter.seconds.iter();
    for colleague in others {
        match reasons.next() {
            Some(reason) => _ = colleague.act(id, |it| it.second(proposal, reason)).await?,
            None => colleague.exchange().await?,
        }
    }
    teamwork(workbench).exchange().await;
    Ok(())
}

/// Starts the visitor's team unless they have one, and admits whoever is not in it yet.
async fn gather_colleagues(workbench: &Rc<Workbench>) -> Outcome<Vec<Colleague>> {
    let teamwork = teamwork(workbench);
    if teamwork.team.overview("").await?.membership == Membership::Alone {
        let key = RecoveryKey::generate(&mut web::rng());
        workbench.settings.change(&|it| PEOPLE[0].clone_into(&mut it.caseworker)).await?;
        teamwork.act(async |team, _| team.start(&key, PEOPLE[0]).await).await?;
    }
    teamwork.exchange().await;
    let overview = teamwork.team.overview("").await?;
    let Membership::Member(team) = overview.membership else {
        return Err("This workbench is not a member of a team. See the Team page.".into());
    };
    let mut colleagues = Vec::new();
    for (index, name) in PEOPLE.into_iter().enumerate().skip(1) {
        let is_member = overview.roster.members().iter().any(|member| member.name == name);
        if !is_member {
            // An earlier office may have left its work there.
            Locked::open(&database::of_colleague(index)).await?.erase().await?;
        }
        let colleague = Colleague::open(index).await?;
        if !is_member {
            colleague.team.ask_to_join(team, name).await?;
            let card = colleague.team.identity().await?.card();
            teamwork.change_roster(&|roster| roster.admit(card, name, Role::Member)).await?;
        }
        colleagues.push(colleague);
    }
    Ok(colleagues)
}

struct Colleague {
    records: Store,
    team: Team<Store>,
    cases: CaseStore,
}

impl Colleague {
    async fn open(index: usize) -> Outcome<Self> {
        let locked = Locked::open(&database::of_colleague(index)).await?;
        let records = locked.create_or_unlock(DEMO_PASSPHRASE, Cost::TRIVIAL).await?;
        let team = TeamState::new(records.clone()).team.clone();
        let cases = case_store(records.clone(), team.clone());
        cases
            .change_settings(&|settings| PEOPLE[index].clone_into(&mut settings.caseworker))
            .await?;
        Ok(Self { records, team, cases })
    }

    /// Merges only cases. The rest waits until the visitor is this colleague.
    async fn exchange(&self) -> Outcome<()> {
        self.team.exchange(&Host, &self.cases).await?;
        let mut settled = Batch::new();
        for ticket in self.team.arrivals().await? {
            if let Some(arrival) = self.team.arrival(&ticket).await?
                && let Some(id) = named_case(&arrival.name)
            {
                self.cases.take_in(&id, &arrival).await?;
                arrival.settle(&mut settled);
            }
        }
        Ok(self.records.write(&settled).await?)
    }

    /// Signs one act of the case's review, and shares it.
    async fn act(
        &self,
        id: &CaseId,
        sign: impl FnOnce(Signer) -> Result<SignedAct, Refused>,
    ) -> Outcome<Hash> {
        self.exchange().await?;
        let (writer, roster) = (self.cases.open(id).await?.0, self.team.overview("").await?.roster);
        let (review, identity) =
            (Review::of(id, &writer.history(), &roster), self.team.identity().await?);
        let act = sign(Signer::new(&review, &identity, web::now()))?;
        writer.set_fields(Actor::Caseworker, act.fields).await?;
        self.exchange().await?;
        Ok(act.id)
    }
}
