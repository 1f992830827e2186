//! How a workbench and a desk differ.

use sync::{Arrival, Work};

/// A page whose work a team shares.
#[expect(async_fn_in_trait, reason = "a page has one thread")]
pub trait Site: Work + 'static {
    /// What the Team page says about this kind of site.
    const WORDING: Wording;
    /// What a supervisor can set for the whole team.
    const SETTINGS: &'static [Setting] = &[];

    /// The name of the site's folder, for the command that publishes the team's key.
    fn name(&self) -> String;

    /// A demonstration has no passphrase of its user's to ask for.
    fn is_demo(&self) -> bool;

    /// The user's own name, which may be empty.
    fn user(&self) -> String;

    /// Stores the name that the user gave on entering a team.
    async fn set_user(&self, name: &str) -> Result<(), String>;

    /// Merges what colleagues did. `false` means not now, because the item is in use elsewhere.
    async fn merge(&self, arrival: &Arrival) -> Result<bool, String>;

    /// Called after this tab or another has merged something.
    fn show_merged(&self);

    /// The page has been locked.
    fn is_closed(&self) -> bool;
}

/// Whole sentences.
pub struct Wording {
    /// What members share.
    pub shared: &'static str,
    /// What becomes of the work that is here on joining.
    pub on_joining: &'static str,
    /// What a removed computer keeps, and what to do about that.
    pub on_removal: &'static str,
}

/// A whole number in the roster.
pub struct Setting {
    /// Its name in the roster.
    pub name: &'static str,
    /// Its field's label.
    pub label: &'static str,
    /// What it does, and what an empty field means.
    pub hint: &'static str,
    /// The least and the most that it can be.
    pub range: (u32, u32),
}
