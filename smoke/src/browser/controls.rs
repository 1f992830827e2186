//! Finding things by role and label, as a person or a screen reader would.
//!
//! A role is an ARIA role, or `field` for any form control. A name that matches exactly is
//! preferred to one that only contains the text, and the empty name matches anything.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};
use thirtyfour::{Key, WebElement, session::scriptret::ScriptRet};

use super::Page;
use crate::wait_for;

const FIND: &str = include_str!("../../js/page/find.js");

impl Page {
    /// The part of the page inside the element with this role and name.
    #[must_use]
    pub fn within(&self, role: &str, name: &str) -> Self {
        let mut part = self.clone();
        part.scope.push((role.to_owned(), name.to_owned()));
        part
    }

    /// Every match that is shown now.
    pub async fn all(&self, role: &str, name: &str) -> Result<Vec<WebElement>> {
        let script = "return findAll(findScope(arguments[0]), arguments[1], arguments[2]);";
        Ok(self.query(script, [json!(role), json!(name)]).await?.elements()?)
    }

    /// Whether there is a match now.
    pub async fn has(&self, role: &str, name: &str) -> Result<bool> {
        Ok(!self.all(role, name).await?.is_empty())
    }

    /// Waits for a match.
    pub async fn find(&self, role: &str, name: &str) -> Result<WebElement> {
        let first = async || Ok(self.all(role, name).await?.into_iter().next());
        self.wait_for(&format!("the {role} {name:?}"), first).await
    }

    /// Waits until there is no match.
    pub async fn wait_for_no(&self, role: &str, name: &str) -> Result<()> {
        let gone = async || Ok((!self.has(role, name).await?).then_some(()));
        self.wait_for(&format!("the {role} {name:?} to go"), gone).await
    }

    /// Waits for a match that is enabled, and clicks it.
    pub async fn click(&self, role: &str, name: &str) -> Result<()> {
        self.act(role, name, async |element| Ok(element.click().await?)).await
    }

    /// Clicks without handing the element to the driver, which would keep it in memory.
    pub async fn click_by_script(&self, role: &str, name: &str) -> Result<()> {
        let script = "const [it] = findAll(findScope(arguments[0]), arguments[1], arguments[2]);
            it?.click();
            return !!it;";
        let clicked = async || {
            Ok(self
                .query(script, [json!(role), json!(name)])
                .await?
                .convert::<bool>()?
                .then_some(()))
        };
        self.wait_for(&format!("the {role} {name:?}"), clicked).await
    }

    pub async fn press(&self, button: &str) -> Result<()> {
        self.click("button", button).await
    }

    pub async fn follow(&self, link: &str) -> Result<()> {
        self.click("link", link).await
    }

    /// Types `text` in place of what a field holds. A date field takes `2026-12-25`.
    pub async fn fill(&self, label: &str, text: &str) -> Result<()> {
        self.act("field", label, async |field| {
            if field.attr("type").await?.is_some_and(|kind| kind == "date") {
                // The keys that a date field takes depend on the browser's language.
                let script = format!("{FIND} setValue(...arguments);");
                field.handle().execute(script, vec![field.to_json()?, json!(text)]).await?;
            } else {
                let select_all =
                    if cfg!(target_os = "macos") { Key::Command } else { Key::Control };
                field.send_keys(select_all + "a").await?;
                field.send_keys(Key::Backspace + text).await?;
            }
            Ok(())
        })
        .await
    }

    /// Picks an option of a drop-down list by its text.
    pub async fn choose(&self, label: &str, option: &str) -> Result<()> {
        self.within("combobox", label).click("option", option).await
    }

    /// Ticks or clears a checkbox, or picks a radio button.
    pub async fn tick(&self, label: &str, on: bool) -> Result<()> {
        self.act("field", label, async |field| {
            if field.is_selected().await? != on {
                field.click().await?;
            }
            Ok(())
        })
        .await
    }

    pub async fn upload(&self, label: &str, file: &Path) -> Result<()> {
        let file = file.canonicalize().with_context(|| format!("{} is missing", file.display()))?;
        let path = file.display().to_string();
        self.act("field", label, async |field| Ok(field.send_keys(&path).await?)).await
    }

    /// The text that is shown, with each run of white space as one space.
    pub async fn text(&self) -> Result<String> {
        let script = "return tidy(findScope(arguments[0])?.innerText);";
        Ok(self.query(script, []).await?.convert()?)
    }

    /// Waits until `text` is shown, and gives all that is shown.
    pub async fn wait_for_text(&self, text: &str) -> Result<String> {
        let shown = async || Ok(Some(self.text().await?).filter(|shown| shown.contains(text)));
        self.wait_for(&format!("the text {text:?}"), shown).await
    }

    pub async fn wait_for_no_text(&self, text: &str) -> Result<()> {
        let gone = async || Ok((!self.text().await?.contains(text)).then_some(()));
        self.wait_for(&format!("the text {text:?} to go"), gone).await
    }

    /// Like [`wait_for`], and on failure also tells what the page showed and saves a picture.
    pub async fn wait_for<T>(
        &self,
        what: &str,
        probe: impl AsyncFnMut() -> Result<Option<T>>,
    ) -> Result<T> {
        let error = match wait_for(what, probe).await {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let test = std::thread::current().name().unwrap_or_default().replace("::", "-");
        let picture = self.screenshot(&format!("failed-{test}")).await.unwrap_or_default();
        let shown = self.eval("return document.body.innerText", &[]).await.unwrap_or_default();
        Err(error.context(format!("in {:?} of {}: {shown}", self.scope, picture.display())))
    }

    /// Tries again if the page replaces the element between finding and using it.
    async fn act(
        &self,
        role: &str,
        name: &str,
        action: impl AsyncFn(&WebElement) -> Result<()>,
    ) -> Result<()> {
        let attempt = async || {
            for element in self.all(role, name).await? {
                if element.is_enabled().await? {
                    return action(&element).await.map(Some);
                }
            }
            Ok(None)
        };
        self.wait_for(&format!("the {role} {name:?} to be usable"), attempt).await
    }

    async fn query<const N: usize>(&self, script: &str, more: [Value; N]) -> Result<ScriptRet> {
        let arguments: Vec<_> = [json!(self.scope)].into_iter().chain(more).collect();
        Ok(self.driver().await?.execute(format!("{FIND} {script}"), arguments).await?)
    }
}
