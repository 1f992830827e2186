//! What the desk and the workbench have in common: components, routing, files, and storage that
//! is encrypted under a passphrase. `style.css` beside this crate styles them.

#![cfg(target_arch = "wasm32")]

mod change_passphrase;
mod dialog;
mod fields;
pub mod files;
mod gate;
mod idle;
pub mod later;
mod passphrase;
pub mod route;
mod shell;
mod signals;
pub mod store;
mod tab_channel;
mod task;
mod watched;
pub mod worker;

pub use change_passphrase::ChangePassphrase;
pub use dialog::{Confirm, ConfirmedButton, Dialog, UnpromptedDialog};
pub use fields::{
    Checkbox, FilePicker, FilesPicker, Form, Radios, Select, TextField, bind, chosen_files,
};
pub use gate::{Gate, Unlocked, use_unlocked};
pub use passphrase::{AskPassphrase, NewPassphrase};
pub use shell::{NavLink, Page, Shell, focus};
pub use signals::{Notice, Progress, Status, Tone};
pub use tab_channel::TabChannel;
pub use task::{ActionResult, Task, next_paint, use_task};
pub use vault;
pub use watched::{Subscription, Watched, use_watched};

use web::{document, window};

/// Renders `App` into the page's `<div id="app">`.
pub fn start<App: yew::BaseComponent<Properties: Default>>() {
    let root = document().get_element_by_id("app").expect("every page is built with #app");
    root.set_text_content(None);
    yew::Renderer::<App>::with_root(root).render();
}
