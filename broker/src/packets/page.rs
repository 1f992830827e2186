//! The Packet page: the form that starts one, or its three steps.

use std::{cell::Cell, rc::Rc};

use casework::place::Place;
use packet::{Basis, Contents, Draft, Stopped};
use ui::{ConfirmedButton, Notice, Progress, Tone, use_watched};
use yew::prelude::*;

use super::{
    choosing::Choosing,
    finishing::Finishing,
    marking::Marking,
    starting::Starting,
    state::{PacketState, editor, packet, restore, set_draft},
    workshop::with_facts,
};
use crate::{
    lazy::lazy_view,
    private::{Confidential, Private},
    state::{CaseProps, OpenCase, use_case},
};

lazy_view!(pub(crate) fn page(case: Rc<OpenCase>) in documents { html!(<PacketPage {case} />) });

/// Equal only to itself, so that comparing it costs nothing.
#[derive(Clone)]
pub(super) struct Shown(pub Rc<Contents>);

impl PartialEq for Shown {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[component]
fn PacketPage(CaseProps { case }: &CaseProps) -> Html {
    use_case(case);
    let state = case.feature::<PacketState>();
    use_watched(&state.changed);
    let restored = use_watched(&state.restored);
    use_effect_with(case.clone(), |case| {
        let case = case.clone();
        web::spawn(async move { restore(&case).await });
    });
    match (packet(case).draft(), restored) {
        (Some(draft), _) => {
            let basis = Rc::new(with_facts(case, |facts| Basis::new(Draft::clone(&draft), facts)));
            html!(<Steps case={case.clone()} {basis} />)
        }
        (None, None) => html!(<Progress label="Opening the packet" />),
        (None, Some(restored)) => html! {
            <>
                if let Err(error) = restored {
                    <Notice tone={Tone::Warning} title="An unfinished packet could not be opened">
                        {error.to_string()}{" Starting a new one replaces it."}
                    </Notice>
                }
                <Starting case={case.clone()} />
            </>
        },
    }
}

/// The page that the caseworker turned to. An agency's answer can lengthen the brief at any moment,
/// so a document's page is kept by its place.
#[derive(Clone, Copy, Default)]
struct Turned {
    index: usize,
    place: Option<Place>,
}

impl Turned {
    fn to(index: usize, shown: Option<&Shown>) -> Self {
        Self { index, place: shown.and_then(|it| it.0.source(index)).map(|(_, place)| place) }
    }

    fn index_in(self, Shown(contents): &Shown) -> usize {
        self.place.and_then(|place| contents.index_of(place)).unwrap_or(self.index)
    }
}

#[derive(Properties, PartialEq)]
struct StepsProps {
    case: Rc<OpenCase>,
    basis: Rc<Basis>,
}

#[component]
fn Steps(StepsProps { case, basis }: &StepsProps) -> Html {
    let marked = use_state(|| None::<Result<Shown, Stopped>>);
    let turned = use_state(Turned::default);
    use_effect_with(basis.clone(), {
        let (packet, marked) = (packet(case), marked.setter());
        move |_| {
            let is_wanted = Rc::new(Cell::new(true));
            let still_wanted = is_wanted.clone();
            web::spawn(async move {
                let contents = packet.contents().await;
                if still_wanted.get() {
                    marked.set(Some(contents.map(Shown)));
                }
            });
            move || is_wanted.set(false)
        }
    });
    let shown = (*marked).clone().and_then(Result::ok);
    let onedit = editor(case);
    let onturn = Callback::from({
        let (turned, shown) = (turned.setter(), shown.clone());
        move |index| turned.set(Turned::to(index, shown.as_ref()))
    });
    let discard = {
        let case = case.clone();
        move |()| set_draft(&case, None)
    };
    html! {
        <>
            <div class="spread">
                <h2>{"A packet for "}<Private>{&basis.draft.recipient}</Private></h2>
                <ConfirmedButton label="Discard the packet" title="Discard this packet?" action="Discard it" danger=true onconfirm={discard}>
                    <p>{"Its marks are erased, and you can start one for another recipient. The documents stay."}</p>
                </ConfirmedButton>
            </div>
            <Confidential>
                <Choosing case={case.clone()} basis={basis.clone()} shown={shown.clone()} onedit={onedit.clone()} />
                {match &*marked {
                    None => html!(<Progress label="Looking for personal data" />),
                    Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error.to_string()}</Notice>),
                    Some(Ok(shown)) => html! {
                        <Marking case={case.clone()} basis={basis.clone()} shown={shown.clone()} page={turned.index_in(shown)} onturn={onturn.clone()} {onedit} />
                    },
                }}
            </Confidential>
            if let Some(shown) = shown { <Finishing case={case.clone()} {shown} {onturn} /> }
        </>
    }
}
