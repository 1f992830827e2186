//! A tab, a frame in it, or a part of either.

use std::{fs, path::PathBuf, sync::Arc};

use anyhow::Result;
use serde_json::{Value, json};
use thirtyfour::{By, WebDriver, WindowHandle};
use tokio::sync::Mutex;

use crate::{repository, wait_for};

/// `WebDriver` has one current window and frame. This remembers which, so pages can take turns.
pub(super) struct Session {
    driver: WebDriver,
    current: Mutex<Option<WindowHandle>>,
    claimed: Mutex<Vec<WindowHandle>>,
}

#[derive(Clone)]
pub struct Page {
    session: Arc<Session>,
    window: WindowHandle,
    /// The start of a frame's address.
    frame: Option<String>,
    /// The role and name of each element around the part that is meant, outermost first.
    pub(super) scope: Vec<(String, String)>,
}

impl Session {
    pub(super) async fn new(driver: WebDriver) -> Result<Arc<Self>> {
        let claimed = Mutex::new(vec![driver.window().await?]);
        Ok(Arc::new(Self { driver, current: Mutex::default(), claimed }))
    }

    pub(super) async fn new_tab(self: &Arc<Self>) -> Result<Page> {
        // The current window may have closed. The first one stays blank and open.
        let first = self.claimed.lock().await[0].clone();
        self.driver.switch_to_window(first).await?;
        *self.current.lock().await = None;
        Ok(self.claim(self.driver.new_tab().await?).await)
    }

    pub(super) async fn unclaimed(self: &Arc<Self>) -> Result<Option<Page>> {
        let claimed = self.claimed.lock().await.clone();
        let mut windows = self.driver.windows().await?.into_iter();
        match windows.find(|window| !claimed.contains(window)) {
            Some(window) => Ok(Some(self.claim(window).await)),
            None => Ok(None),
        }
    }

    async fn claim(self: &Arc<Self>, window: WindowHandle) -> Page {
        self.claimed.lock().await.push(window.clone());
        Page { session: self.clone(), window, frame: None, scope: Vec::new() }
    }
}

impl Page {
    /// Makes this page the current one, for whatever `thirtyfour` offers beyond these methods.
    /// An element that was found earlier works only while its page is current.
    pub async fn driver(&self) -> Result<&WebDriver> {
        let (driver, mut current) = (&self.session.driver, self.session.current.lock().await);
        if self.frame.is_some() || current.as_ref() != Some(&self.window) {
            *current = None;
            driver.switch_to_window(self.window.clone()).await?;
            match &self.frame {
                Some(address) => {
                    let frame = By::Css(format!("iframe[src^={}]", json!(address)));
                    driver.find(frame).await?.enter_frame().await?;
                }
                None => *current = Some(self.window.clone()),
            }
        }
        Ok(driver)
    }

    /// The frame whose address starts with `address`, once it is there.
    pub async fn frame(&self, address: &str) -> Result<Self> {
        let frame = Self { frame: Some(address.to_owned()), scope: Vec::new(), ..self.clone() };
        let enter = async || frame.driver().await.map(|_| Some(()));
        wait_for(&format!("a frame of {address}"), enter).await?;
        Ok(frame)
    }

    pub async fn goto(&self, url: &str) -> Result<()> {
        Ok(self.driver().await?.goto(url).await?)
    }

    /// Reloads the whole tab.
    pub async fn reload(&self) -> Result<()> {
        let tab = Self { frame: None, ..self.clone() };
        Ok(tab.driver().await?.refresh().await?)
    }

    pub async fn close(&self) -> Result<()> {
        Ok(self.driver().await?.close_window().await?)
    }

    pub async fn url(&self) -> Result<String> {
        Ok(self.driver().await?.current_url().await?.into())
    }

    /// Runs the body of an async function, which sees `arguments`, and gives what it returns.
    pub async fn eval(&self, body: &str, arguments: &[Value]) -> Result<Value> {
        let script = format!("return (async function () {{ {body}\n}}).apply(null, arguments);");
        Ok(self.driver().await?.execute(script, arguments.to_vec()).await?.json().clone())
    }

    /// Waits until the body of an async function returns something other than `false` or nothing.
    pub async fn wait_until(&self, body: &str) -> Result<Value> {
        let probe = async || {
            let value = self.eval(body, &[]).await?;
            Ok((!matches!(value, Value::Null | Value::Bool(false))).then_some(value))
        };
        wait_for(body, probe).await
    }

    /// Sends this tab a command of Chromium's `DevTools` protocol.
    pub async fn cdp(&self, method: &str, params: Value) -> Result<Value> {
        Ok(self.driver().await?.cdp().send_raw(method, params).await?)
    }

    /// Saves the whole page as `target/screenshots/<name>.png`.
    pub async fn screenshot(&self, name: &str) -> Result<PathBuf> {
        let folder = repository("target/screenshots");
        fs::create_dir_all(&folder)?;
        let path = folder.join(format!("{name}.png"));
        let hidden = "return document.documentElement.scrollHeight - innerHeight";
        let hidden = self.eval(hidden, &[]).await?.as_i64().unwrap_or_default().clamp(0, 8000);
        let driver = self.driver().await?;
        let window = driver.get_window_rect().await?;
        let (width, height) = (window.width.try_into()?, window.height.try_into()?);
        driver.set_window_rect(0, 0, width, height + u32::try_from(hidden)?).await?;
        driver.screenshot(&path).await?;
        driver.set_window_rect(0, 0, width, height).await?;
        Ok(path)
    }

    /// Each IndexedDB record of this origin by its key, after all else that it has stored.
    pub async fn storage(&self) -> Result<Vec<(String, Vec<u8>)>> {
        let script = concat!(include_str!("../../js/page/storage.js"), "return storage();");
        Ok(serde_json::from_value(self.eval(script, &[]).await?)?)
    }
}
