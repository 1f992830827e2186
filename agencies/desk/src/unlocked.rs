//! From unlocking to locking: loads what is stored, and keeps publishing in the background.

use std::{
    cell::{Cell, RefCell},
    error::Error,
    rc::Rc,
};

use issuer::{
    keyring::Keyring,
    office::{Office, PublishScope},
    register::RecordWithdrawals,
};
use screening::site::DeskSite;
use teamwork::TeamState;
use ui::{Page, Progress, Shell, store::Store, use_task, use_unlocked};
use yew::prelude::*;

use crate::{
    browser::frame::FrameLink,
    data_loss::use_unpublished_count,
    demo,
    desk::{Desk, DeskState, InboxState, site, yield_to_frame},
    environment::Browser,
    inbox, later,
    wording::site_name,
};

const RETRY_MS: u32 = 5000;
/// Withdrawals are compared with the host every five minutes.
const RETRIES_PER_RECHECK: u32 = 60;

#[derive(Properties, PartialEq)]
pub(crate) struct UnlockedDeskProps {
    pub children: Html,
}

#[component]
pub(crate) fn UnlockedDesk(UnlockedDeskProps { children }: &UnlockedDeskProps) -> Html {
    let (site, store, task) = (site(), use_unlocked().store, use_task());
    let (state, revision) = (use_state(|| None), use_state(|| 0));
    use_effect_with((), {
        let (site, task, state) = (site.clone(), task.clone(), state.setter());
        let (revision, count) = (revision.setter(), Cell::new(0_u32));
        let redraw = Callback::from(move |()| {
            count.set(count.get().wrapping_add(1));
            revision.set(count.get());
        });
        move |()| {
            let link = Rc::new(RefCell::new(None));
            let (opening, onchange) =
                (Rc::downgrade(&link), notify_frame_then_redraw(&link, redraw));
            task.run(async move {
                let opened = open(site, store, onchange).await?;
                opening.upgrade().map(|link| link.replace(FrameLink::open(&opened)));
                state.set(Some(opened));
                Ok(String::new())
            });
            move || drop(link)
        }
    });
    if let Some(state) = (*state).clone() {
        let context = Desk { state, revision: *revision };
        return html! {
            <ContextProvider<Desk> context={context.clone()}>
                <Background desk={context} />{children.clone()}
            </ContextProvider<Desk>>
        };
    }
    html! {
        <Shell site={site_name(&site)} demo={site.demo}>
            if task.error().is_some() {
                <Page title="The desk cannot open">{task.notice()}</Page>
            } else {
                <Progress label="Opening the register" />
            }
        </Shell>
    }
}

/// On a change, the frame that opened this window is told before the page is drawn.
fn notify_frame_then_redraw(
    link: &Rc<RefCell<Option<FrameLink>>>,
    redraw: Callback<()>,
) -> Callback<()> {
    let link = Rc::downgrade(link);
    Callback::from(move |()| {
        if link.upgrade().is_some_and(|link| link.borrow().as_ref().is_some_and(FrameLink::push)) {
            let redraw = redraw.clone();
            web::spawn(async move {
                yield_to_frame().await;
                redraw.emit(());
            });
        } else {
            redraw.emit(());
        }
    })
}

async fn open(
    site: Rc<DeskSite>,
    store: Store,
    onchange: Callback<()>,
) -> Result<Rc<DeskState>, Box<dyn Error>> {
    let team = TeamState::new(store.clone());
    let browser = Browser::new(store, onchange);
    let demo = if site.demo { demo::begin(&browser).await? } else { None };
    let (keyring, register, settings) = browser.load().await?;
    let state = Rc::new(DeskState {
        office: Office::new(browser, site.publishing, keyring, register),
        site,
        team,
        settings: settings.into(),
        loaded: None.into(),
        sending: RefCell::default(),
        inbox: InboxState::default(),
        granting: None.into(),
        closed: false.into(),
        persistence_refused: false.into(),
    });
    state.office.merge_withdrawals(&RecordWithdrawals::default()).await?;
    if let Some(demo) = demo {
        demo::prepare(&state, demo).await?;
    }
    Ok(state)
}

#[derive(Properties, PartialEq)]
struct BackgroundProps {
    desk: Desk,
}

/// The work that goes on for as long as the desk is unlocked, whichever page is shown.
#[component]
fn Background(BackgroundProps { desk }: &BackgroundProps) -> Html {
    use_unpublished_count(desk);
    let state = desk.state.clone();
    use_effect_with((), move |()| {
        web::spawn(keep_publishing(state.clone()));
        web::spawn(crate::team::keep_sharing(state.clone()));
        web::spawn(later::download());
        web::spawn(inbox::keep_checking(state.clone()));
        web::spawn(state.clone().request_persistence());
        let tabs = follow_other_tabs(&state);
        move || {
            drop(tabs);
            state.closed.set(true);
            state.loaded.take();
        }
    });
    Html::default()
}

async fn keep_publishing(state: Rc<DeskState>) {
    for retry in (0..RETRIES_PER_RECHECK).cycle().take_while(|_| !state.closed.get()) {
        state
            .office
            .publish_due(if retry == 0 { PublishScope::Withdrawals } else { PublishScope::Queue })
            .await;
        // Releases expire with no event to say so.
        state.refresh();
        web::Sleep::new(RETRY_MS).await;
    }
}

fn follow_other_tabs(state: &Rc<DeskState>) -> Option<web::EventListener> {
    let follower = state.clone();
    state.office.environment().on_other_tabs_change(move |locators| {
        let state = follower.clone();
        // Whatever this misses is read again before anything is decided or published.
        web::spawn(async move {
            state.office.reload(&locators).await.ok();
            state.office.merge_keys(&Keyring::default()).await.ok();
            state.office.merge_withdrawals(&RecordWithdrawals::default()).await.ok();
            state.change_settings(&|_| ()).await.ok();
        });
    })
}
