//! The form that gives an unlocked store a new passphrase and a new key.

use yew::prelude::*;

use crate::{NewPassphrase, gate::LockOtherTabs, next_paint, use_task, use_unlocked};

#[derive(Properties, PartialEq)]
pub struct ChangePassphraseProps {
    /// Called after the change, which gives every record a new revision.
    #[prop_or_default]
    pub onchange: Callback<()>,
}

/// Changes the passphrase of the unlocked store. A demonstration's is fixed, so leave this out.
#[component]
pub fn ChangePassphrase(props: &ChangePassphraseProps) -> Html {
    let (unlocked, task) = (use_unlocked(), use_task());
    let lock_other_tabs = use_context::<LockOtherTabs>();
    let onsubmit = {
        let (task, onchange) = (task.clone(), props.onchange.clone());
        move |passphrase: String| {
            let (store, onchange) = (unlocked.store.clone(), onchange.clone());
            let lock_other_tabs = lock_other_tabs.clone();
            task.run(async move {
                next_paint().await;
                store.change_passphrase(&passphrase).await?;
                // They hold the old key, which now opens nothing.
                lock_other_tabs.inspect(|lock| lock.0.emit(()));
                onchange.emit(());
                Ok("The passphrase is changed. Earlier backups still need the old one, which opens nothing that is saved from now on.".into())
            });
        }
    };
    html!(<NewPassphrase label="New passphrase" action="Change passphrase" {task} {onsubmit} />)
}
