//! Work that a button starts, and that can fail.

use std::{cell::Cell, error::Error, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::{Notice, Tone};

/// Runs one piece of work at a time, and remembers how the last one ended.
#[derive(Clone, PartialEq)]
pub struct Task {
    running: Rc<Cell<bool>>,
    ending: UseStateHandle<Option<Result<String, String>>>,
}

#[hook]
pub fn use_task() -> Task {
    Task { running: use_memo((), |()| Cell::new(false)), ending: use_state(|| None) }
}

impl Task {
    /// Starts `work`, unless other work is running: a double click acts once. The work gives a
    /// message that says what was done, or an empty one where the page shows that by itself.
    pub fn run(&self, work: impl Future<Output = Result<String, Box<dyn Error>>> + 'static) {
        self.run_boxed(Box::pin(work));
    }

    /// Not generic, so that a page carries one copy of it.
    fn run_boxed(&self, work: Work) {
        if self.running.replace(true) {
            return;
        }
        self.ending.set(None);
        let task = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let ending = work.await.map_err(|error| error.to_string());
            task.running.set(false);
            task.ending.set(Some(ending));
        });
    }

    pub fn running(&self) -> bool {
        self.running.get()
    }

    pub fn error(&self) -> Option<AttrValue> {
        Some(self.ending.as_ref()?.as_ref().err()?.clone().into())
    }

    /// How the last work ended, if there is anything to say.
    pub fn notice(&self) -> Html {
        match &*self.ending {
            Some(Ok(done)) if !done.is_empty() => html!(<Notice tone={Tone::Good}>{done}</Notice>),
            Some(Err(error)) => html!(<Notice tone={Tone::Bad}>{error}</Notice>),
            _ => Html::default(),
        }
    }
}

type Work = std::pin::Pin<Box<dyn Future<Output = Result<String, Box<dyn Error>>>>>;

/// Lets the page show that it is busy before work that blocks it.
pub async fn next_paint() {
    TimeoutFuture::new(30).await;
}
