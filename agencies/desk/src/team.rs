//! Clerks share the register, the keys and the column mapping. An extract is never stored, and so
//! never shared.
//!
//! Each stored record is an item, and each state that it has had is a fact. Those merge as backups
//! do, so a withdrawal wins here too.

use std::{cell::Cell, error::Error, rc::Rc};

use attest::{
    encoding::{from_json, to_json},
    keys::PublicKey,
};
use issuer::{keyring::Keyring, office::PublishScope};
use serde::de::DeserializeOwned;
use sync::{Arrival, Contents, Work};
use teamwork::{Delivery, Site, TeamPage, Teamwork, Wording};
use ui::{
    later::{Drawing, Job, Later, NotLoaded, Part, keep_trying},
    use_watched,
    vault::records::Records,
};
use wasm_split_helpers::wasm_split;
use yew::prelude::*;

use crate::{
    colleagues::SharedBy,
    desk::{DeskState, use_desk},
    environment::{KEYS, RECORD_WITHDRAWALS, RELEASES, SETTINGS},
    settings::Settings,
};

struct Clerks(Rc<DeskState>);

impl Site for Clerks {
    const WORDING: Wording = Wording {
        shared: "A team of clerks shares one register, the agency's keys and the column mapping, so any clerk can withdraw anything at once. The extract is never shared.",
        on_joining: "You get the team's keys and register, and the team gets any that are here.",
        on_removal: "It keeps the register as it is now, and the agency's signing key. Unless its browser's data is erased, mark that key compromised under Keys.",
    };

    fn name(&self) -> String {
        self.0.schema().agency.clone()
    }

    fn is_demo(&self) -> bool {
        self.0.site.demo
    }

    fn user(&self) -> String {
        self.0.settings().clerk.clone()
    }

    async fn set_user(&self, name: &str) -> Result<(), String> {
        let stored = self.0.change_settings(&|settings| name.clone_into(&mut settings.clerk)).await;
        stored.map_err(|error| error.to_string())
    }

    async fn merge(&self, arrival: &Arrival) -> Result<bool, String> {
        let merged = self.take_in(arrival).await;
        merged.map_err(|error| format!("A colleague's change is waiting. {error}"))
    }

    fn show_merged(&self) {
        let desk = self.0.clone();
        // A colleague's word that a release is live counts only once the host has shown it here.
        web::spawn(async move { desk.office.publish_due(PublishScope::Queue).await });
    }

    fn is_closed(&self) -> bool {
        self.0.closed.get()
    }
}

impl Clerks {
    async fn take_in(&self, arrival: &Arrival) -> Result<bool, Box<dyn Error>> {
        let (desk, office) = (&self.0, &self.0.office);
        match arrival.name.as_str() {
            KEYS => {
                for keyring in states::<Keyring>(arrival)? {
                    // The team holds these keys, and its recovery key restores them.
                    let ids = || keyring.public_keys().map(PublicKey::id);
                    desk.change_settings(&|settings| settings.backed_up_keys.extend(ids())).await?;
                    office.merge_keys(&keyring).await?;
                }
            }
            RECORD_WITHDRAWALS => {
                // Releases come first: one may hold a later grant that the household asked for anew.
                if self.has_releases_waiting().await? {
                    return Ok(false);
                }
                for withdrawals in states(arrival)? {
                    office.merge_withdrawals(&withdrawals).await?;
                }
            }
            SETTINGS => {
                for mapping in states(arrival)? {
                    desk.change_settings(&|settings| settings.merge_mapping(&mapping)).await?;
                }
            }
            name if name.starts_with(RELEASES) => {
                office.merge_releases(states(arrival)?).await?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    async fn has_releases_waiting(&self) -> Result<bool, Box<dyn Error>> {
        let team = &self.0.team.team;
        for ticket in team.arrivals().await? {
            if team.arrival(&ticket).await?.is_some_and(|it| it.name.starts_with(RELEASES)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn states<T: DeserializeOwned>(arrival: &Arrival) -> Result<Vec<T>, &'static str> {
    let states: Result<_, _> = arrival.facts.iter().map(|json| from_json(json)).collect();
    states.map_err(|_| "A newer version of Attestry made it. Reload the page to upgrade.")
}

impl Work for Clerks {
    async fn names(&self) -> Result<Vec<String>, String> {
        let releases = self.0.office.environment().store.keys(RELEASES).await;
        let releases = releases.map_err(|error| error.to_string())?;
        Ok([KEYS, RECORD_WITHDRAWALS, SETTINGS]
            .map(String::from)
            .into_iter()
            .chain(releases)
            .collect())
    }

    async fn contents(&self, name: &str) -> Result<Contents, String> {
        let store = &self.0.office.environment().store;
        let read = async {
            if name == SETTINGS {
                let mapping = store.get::<Settings>(name).await?.and_then(Settings::shared_mapping);
                return Ok(mapping.map(|mapping| to_json(&mapping).into_bytes()));
            }
            Ok::<_, Box<dyn Error>>(store.read(name).await?.map(|it| it.contents).transpose()?)
        };
        let mut contents = Contents::default();
        contents
            .facts
            .extend(read.await.map_err(|error| format!("A change is not shared. {error}"))?);
        Ok(contents)
    }
}

fn teamwork(desk: &Rc<DeskState>) -> Teamwork<Clerks> {
    Teamwork::new(desk.team.clone(), Clerks(desk.clone()))
}

/// Exchanges with the host until the desk is locked. A lone clerk sends nothing.
pub(crate) async fn keep_sharing(desk: Rc<DeskState>) {
    keep_trying(|| desk.closed.get(), async || sharing(desk.clone()).await).await;
}

#[wasm_split(team, fallible)]
fn sharing(desk: Rc<DeskState>) -> Result<Job<()>, NotLoaded> {
    Ok(Box::pin(async move {
        let (watching, known) = (desk.clone(), Cell::new(SharedBy::of(&desk)));
        let _rewording = desk.team.overview.subscribe(move || {
            let shared_by = SharedBy::of(&watching);
            if known.replace(shared_by) != shared_by {
                watching.refresh();
            }
        });
        teamwork(&desk).keep_exchanging().await;
        Ok(())
    }))
}

/// Says whether work has reached the host.
#[component]
pub(crate) fn Sharing() -> Html {
    let desk = use_desk();
    // The overview is there only once this part has been downloaded.
    let overview = use_watched(&desk.team.overview);
    html!(if overview.is_some() { <Later<View> part={View::Delivery} /> })
}

pub(crate) fn page() -> Html {
    html!(<Later<View> part={View::Page} />)
}

#[derive(Clone, PartialEq)]
enum View {
    Delivery,
    Page,
}

impl Part for View {
    fn draw(self) -> Drawing {
        Box::pin(draw_team(self))
    }
}

#[wasm_split(team, fallible)]
fn draw_team(view: View) -> Result<Html, NotLoaded> {
    Ok(html!(<Drawn {view} />))
}

#[derive(Properties, PartialEq)]
struct DrawnProps {
    view: View,
}

#[component]
fn Drawn(DrawnProps { view }: &DrawnProps) -> Html {
    let desk = use_desk();
    match view {
        View::Delivery => html!(<Delivery state={desk.team.clone()} />),
        View::Page => html!(<TeamPage<Clerks> teamwork={teamwork(&desk.state)} />),
    }
}
