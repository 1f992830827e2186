//! The lock and the routes.

use ui::{Gate, Notice, Page, Shell, route::use_route, use_unlocked};
use yew::prelude::*;

use crate::{
    alerts::Alerts,
    data_loss::{BeforeErasing, WhileLocked},
    desk::{site, use_desk},
    later::LazyPage,
    navigation::Navigation,
    pages::{
        backup::FirstBackup,
        extract::ExtractPage,
        home::Home,
        queue::LazyQueue,
        request::{ByCode, ByLocator, BySample},
        setup::Setup,
    },
    team,
    unlocked::UnlockedDesk,
    wording::site_name,
};

#[component]
pub(crate) fn App() -> Html {
    let site = site();
    html! {
        <Gate database="desk" site={site_name(&site)} demo={site.demo}
            protects="the agency's signing key and its register" aside={html!(<><ForHouseholds /><WhileLocked /></>)}
            erase_warning={html!(<BeforeErasing />)}>
            <UnlockedDesk><Routes /></UnlockedDesk>
        </Gate>
    }
}

/// A household that scans the code on its own form lands here, at the staff's passphrase.
#[component]
fn ForHouseholds() -> Html {
    let route = use_route();
    let Some(code) = route.strip_prefix("request/") else { return Html::default() };
    let code = js_sys::encode_uri_component(code);
    let href = AttrValue::from(format!("{}/#/household/{code}", site().broker_origin));
    html! {
        <div class="for-households">
            <Notice>
                <p><b>{"Is this your form?"}</b>{" This page is for agency staff. "}<a href={&href}>{"Go to your own page"}</a></p>
                <p lang="es"><b>{"¿Es este su formulario?"}</b>{" Esta página es para el personal. "}<a {href}>{"Vaya a su propia página"}</a></p>
            </Notice>
        </div>
    }
}

#[component]
fn Routes() -> Html {
    let (desk, route, unlocked) = (use_desk(), use_route(), use_unlocked());
    let (site, demo) = (site_name(&desk.site), desk.site.demo);
    let lock = html!(<button onclick={unlocked.lock.reform(drop)}>{"Lock"}</button>);
    if desk.office.keyring().is_empty() || desk.settings().clerk.is_empty() {
        // A desk that joins a team gets the keys from it.
        let page = if route.starts_with("team") { team::page() } else { html!(<Setup />) };
        return html!(<Shell {site} {demo} nav={lock}><team::Sharing />{page}</Shell>);
    }
    if !desk.keys_are_backed_up() {
        return html!(<Shell {site} {demo} nav={lock}><FirstBackup /></Shell>);
    }
    let section = route.split('/').next().unwrap_or_default();
    let navigation = Navigation::new(&desk, section);
    let nav = html!(<>{navigation.header()}{lock}</>);
    let footer = html! {
        <div class="spread">
            <span>{format!("Working as {}. The extract never leaves this page's memory.", desk.settings().clerk)}</span>
            {navigation.footer()}
        </div>
    };
    html! {
        <Shell {site} {demo} {nav} {footer}>
            <team::Sharing />
            <Alerts />
            {navigation.tabs()}
            {page(&route, demo)}
        </Shell>
    }
}

fn page(route: &str, demo: bool) -> Html {
    let (section, name) = route.split_once('/').unwrap_or((route, ""));
    let name = name.to_owned();
    match section {
        "" => html!(<Home />),
        "request" => html!(<ByCode {name} />),
        "release" => html!(<ByLocator {name} />),
        "sample" if demo => html!(<BySample key={route} {name} />),
        "queue" => LazyQueue::Page.html(),
        "extract" => html!(<ExtractPage />),
        "register" => LazyPage::Register.html(),
        "publishing" => LazyPage::Publishing.html(),
        "keys" => LazyPage::Keys.html(),
        "team" => team::page(),
        "backup" => LazyPage::Backup.html(),
        "settings" => LazyPage::Settings.html(),
        _ => html!(<Page title="There is no such page"><a href="#/">{"Open a request"}</a></Page>),
    }
}
