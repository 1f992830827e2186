//! The numbers that a supervisor sets for the whole team.

use std::collections::BTreeMap;

use ui::{Form, TextField, use_task};
use yew::prelude::*;

use super::{Props, use_overview};
use crate::{Setting, Site};

#[component]
pub(super) fn Settings<S: Site>(Props { teamwork, .. }: &Props<S>) -> Html {
    let (overview, task) = (use_overview(teamwork), use_task());
    // Only what has been typed over, so that the other fields follow the roster.
    let typed = use_state(BTreeMap::<&str, String>::new);
    let stored = |setting: &Setting| overview.roster.setting(setting.name).map(|it| it.to_string());
    let onsubmit = teamwork.action(&task, {
        let typed = typed.clone();
        async move |teamwork, ()| {
            let changed = S::SETTINGS.iter().filter_map(|it| Some((it, typed.get(it.name)?)));
            let values = changed.map(|(setting, text)| Ok((setting.name, read(setting, text)?)));
            let values = values.collect::<Result<Vec<_>, String>>()?;
            teamwork
                .change_roster(&|roster| {
                    for (name, value) in &values {
                        roster.set(name, *value);
                    }
                    Ok(())
                })
                .await?;
            typed.set(BTreeMap::new());
            Ok("Saved for the whole team.".into())
        }
    });
    let field = |setting: &'static Setting| {
        let value =
            typed.get(setting.name).cloned().or_else(|| stored(setting)).unwrap_or_default();
        let typed = typed.clone();
        let oninput = move |text| {
            let mut all = (*typed).clone();
            all.insert(setting.name, text);
            typed.set(all);
        };
        html!(<TextField label={setting.label} hint={setting.hint} class="short" inputmode="numeric" {value} {oninput} />)
    };
    html! {
        <section class="card">
            <h2>{"The team's rules"}</h2>
            if overview.roster.is_supervisor(overview.me) {
                <Form {onsubmit}>
                    {for S::SETTINGS.iter().map(field)}
                    <button>{"Save the rules"}</button>
                    {task.notice()}
                </Form>
            } else {
                <dl class="facts">
                    for setting in S::SETTINGS {
                        <dt>{setting.label}</dt><dd>{stored(setting).unwrap_or_else(|| "Not set".into())}</dd>
                    }
                </dl>
            }
        </section>
    }
}

fn read(
    Setting { label, range: (least, most), .. }: &Setting,
    typed: &str,
) -> Result<Option<u32>, String> {
    if typed.trim().is_empty() {
        return Ok(None);
    }
    let number = typed.trim().parse().ok().filter(|number| (*least..=*most).contains(number));
    number.map(Some).ok_or_else(|| {
        format!("{label}: type a whole number from {least} to {most}, or leave it empty.")
    })
}
