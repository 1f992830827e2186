//! Signing and storing the caseworker's acts.

use std::{error::Error, rc::Rc};

use attest::encoding::Hash;
use review::{Input, Invalid, Refused, Review, SignedAct, Signer};
use screening::ledger::Actor;
use sync::Membership;
use ui::{Task, focus, next_paint, use_task};
use yew::prelude::*;

use super::drafts::{Draft, Typed};
use crate::state::OpenCase;

pub(super) type Signing = Result<SignedAct, Refused>;

/// The id of the review's heading.
pub(super) const HEADING: &str = "review";

/// The id of a proposal's heading.
pub(super) fn heading_of(proposal: Hash) -> String {
    format!("proposal-{proposal}")
}

/// Stores the act that `sign` makes on the review as it now stands, and gives its id.
pub(super) async fn act(
    case: &OpenCase,
    sign: &dyn Fn(&Signer) -> Signing,
) -> Result<Hash, Box<dyn Error>> {
    let identity = case.team.identity().await?;
    let overview = case.team.overview.get().filter(|it| it.membership != Membership::Removed);
    let roster = &overview.ok_or(Refused::NotAMember)?.roster;
    let unopened = || Rc::new(Review::of(&case.id, &case.writer().history(), roster));
    let review = case.review().unwrap_or_else(unopened);
    let act = sign(&Signer::new(&review, &identity, web::now()))?;
    case.writer().set_fields(Actor::Caseworker, act.fields).await?;
    case.notify();
    Ok(act.id)
}

/// Moves the focus once the page has been drawn, since an act removes its own button.
pub(super) async fn show(heading: &str) {
    next_paint().await;
    focus(&format!("#{heading}"));
}

/// A form's way to act, and to say what was wrong.
#[derive(Clone)]
pub(super) struct Acting {
    case: Rc<OpenCase>,
    draft: Draft,
    task: Task,
    invalid: UseStateHandle<Option<Invalid>>,
}

#[hook]
pub(super) fn use_acting(case: &Rc<OpenCase>, draft: &Draft) -> Acting {
    let (task, invalid) = (use_task(), use_state(|| None));
    Acting { case: case.clone(), draft: draft.clone(), task, invalid }
}

impl Acting {
    /// A callback that acts on what is typed, and then empties the form. `heading` is given the
    /// act's id, and names the heading that gets the focus.
    pub(super) fn on(
        &self,
        sign: impl Fn(&Signer, &Typed) -> Signing + 'static,
        heading: impl Fn(Hash) -> String + 'static,
    ) -> Callback<()> {
        self.on_shared(Rc::new(sign), Rc::new(heading))
    }

    /// Not generic, so that the page carries one copy of it.
    fn on_shared(&self, sign: Rc<Sign>, heading: Rc<dyn Fn(Hash) -> String>) -> Callback<()> {
        let acting = self.clone();
        Callback::from(move |()| {
            let (Self { case, draft, task, invalid }, sign, heading) =
                (acting.clone(), sign.clone(), heading.clone());
            task.run(async move {
                invalid.set(None);
                let typed = draft.get();
                match act(&case, &|signer| sign(signer, &typed)).await {
                    Ok(id) => {
                        draft.discard();
                        show(&heading(id)).await;
                    }
                    Err(error) => {
                        let Some(Refused::Invalid(input)) = error.downcast_ref() else {
                            return Err(error);
                        };
                        invalid.set(Some(input.clone()));
                        next_paint().await;
                        focus("form:focus-within [aria-invalid]");
                    }
                }
                Ok(String::new())
            });
        })
    }

    /// What to say beside one field.
    pub(super) fn error(&self, input: Input) -> Option<AttrValue> {
        self.invalid.as_ref().filter(|it| it.input == input).map(|it| it.to_string().into())
    }

    /// Any other failure.
    pub(super) fn notice(&self) -> Html {
        self.task.notice()
    }
}

type Sign = dyn Fn(&Signer, &Typed) -> Signing;
