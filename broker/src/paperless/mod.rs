//! Requests without paper: signing on screen, sending, and the household's own page.

mod filing;
mod hosts;
mod household;
mod invitation;
mod office_key;
mod pad;
mod sending;
mod signing;
mod steps;

use std::rc::Rc;

use yew::prelude::*;

pub(crate) use office_key::OfficeKey;
pub(crate) use sending::{keep_sending, send_now};

use crate::{lazy::lazy_view, private::Confidential, state::OpenCase};

lazy_view!(
    /// The household's page. It is outside the gate, and draws its own shell.
    pub(crate) fn household(code: String) in household {
        html!(<household::HouseholdPage key={code.clone()} code={code.clone()} />)
    }
);

lazy_view!(
    /// Offers to have the forms for `agencies` signed on screen. `onsign` gets those that can be.
    pub(crate) fn invitation(agencies: Vec<(String, String)>, onsign: Callback<Vec<String>>) in paperwork {
        html!(<invitation::Invitation {agencies} {onsign} />)
    }
);

lazy_view!(
    /// Where the household reads and signs. `onclose` is told whether it did.
    pub(crate) fn signing(case: Rc<OpenCase>, agencies: Vec<String>, onclose: Callback<bool>) in paperwork {
        html!(<Confidential><signing::SigningScreen {case} {agencies} {onclose} /></Confidential>)
    }
);

lazy_view!(
    /// How far a request that was signed on screen has come, or its withdrawal.
    pub(crate) fn steps(case: Rc<OpenCase>, agency: String, onpaper: Callback<()>) in paperwork {
        html!(<steps::Steps {case} {agency} {onpaper} />)
    }
);
