//! The desk's links. Daily work is in the header. The pages that set a desk up are tabs under
//! Settings, and are linked from the foot of every page.

use screening::site::Publishing;
use ui::NavLink;
use yew::prelude::*;

use crate::desk::DeskState;

/// A route, and the name of its link.
type Link = (&'static str, &'static str);

const DAILY: [Link; 4] =
    [("", "Requests"), ("queue", "Queue"), ("extract", "Extract"), ("register", "Register")];
const SET_UP: [Link; 3] = [("team", "Team"), ("keys", "Keys"), ("backup", "Backup")];
/// Daily work where the site takes no uploads, and otherwise rarely needed.
const PUBLISHING: Link = ("publishing", "Publishing");

pub(crate) struct Navigation<'a> {
    /// The route's first part.
    section: &'a str,
    daily: Vec<Link>,
    set_up: Vec<Link>,
}

impl<'a> Navigation<'a> {
    pub(crate) fn new(desk: &DeskState, section: &'a str) -> Self {
        let (mut daily, mut set_up) = (DAILY.to_vec(), SET_UP.to_vec());
        match desk.site.publishing {
            Publishing::Files => daily.push(PUBLISHING),
            Publishing::Put => set_up.push(PUBLISHING),
        }
        Self { section, daily, set_up }
    }

    pub(crate) fn header(&self) -> Html {
        html! {
            <>
                {links(&self.daily)}
                <a href="#/settings" aria-current={self.is_in_settings().then_some("true")}>{"Settings"}</a>
            </>
        }
    }

    /// Empty on a page of daily work.
    pub(crate) fn tabs(&self) -> Html {
        html! {
            if self.is_in_settings() {
                <nav class="tabs" aria-label="Settings">
                    <NavLink to="settings">{"This desk"}</NavLink>
                    {links(&self.set_up)}
                </nav>
            }
        }
    }

    pub(crate) fn footer(&self) -> Html {
        html!(<nav aria-label="Set-up">{links(&self.set_up)}</nav>)
    }

    fn is_in_settings(&self) -> bool {
        self.section == "settings" || self.set_up.iter().any(|(route, _)| *route == self.section)
    }
}

fn links(links: &[Link]) -> Html {
    links.iter().map(|&(to, name)| html!(<NavLink {to}>{name}</NavLink>)).collect()
}
