//! Work that a button starts, and that can fail.

use std::{cell::Cell, error::Error, rc::Rc};

use gloo_timers::future::TimeoutFuture;
use yew::prelude::*;

use crate::{Notice, Tone};

/// How a button's work ends: with a message that says what was done, or with an error. The message
/// is empty where the page shows that by itself.
pub type ActionResult = Result<String, Box<dyn Error>>;

/// Runs one piece of work at a time, and remembers how the last one ended.
#[derive(Clone, PartialEq)]
pub struct Task {
    /// Set at once. `stage` changes only at the next render, too late to stop a double click.
    started: Rc<Cell<bool>>,
    stage: UseStateHandle<Stage>,
}

#[derive(PartialEq)]
enum Stage {
    Running,
    Done(String),
    Failed(String),
}

#[hook]
pub fn use_task() -> Task {
    Task {
        started: use_memo((), |()| Cell::new(false)),
        stage: use_state(|| Stage::Done(String::new())),
    }
}

impl Task {
    /// Starts `work`, unless other work is running: a double click acts once.
    pub fn run(&self, work: impl Future<Output = ActionResult> + 'static) {
        self.run_boxed(Box::pin(work));
    }

    /// A callback that runs `work` on `context`, as [`Self::run`] does.
    pub fn callback<Context: Clone + 'static, Input: 'static>(
        &self,
        context: &Context,
        work: impl AsyncFn(&Context, Input) -> ActionResult + 'static,
    ) -> Callback<Input> {
        let (task, context, work) = (self.clone(), context.clone(), Rc::new(work));
        Callback::from(move |input| {
            let (context, work) = (context.clone(), work.clone());
            task.run(async move { work(&context, input).await });
        })
    }

    /// Not generic, so that a page carries one copy of it.
    fn run_boxed(&self, work: Work) {
        if self.started.replace(true) {
            return;
        }
        let task = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let ending =
                work.await.map_or_else(|error| Stage::Failed(error.to_string()), Stage::Done);
            task.started.set(false);
            task.stage.set(ending);
        });
        // This queues a render. It comes second, so that the work's first read or request is
        // already on its way while the page is drawn.
        self.stage.set(Stage::Running);
    }

    /// Forgets how the last work ended, as when the cause of its error has been mended. Work that
    /// is running is left alone.
    pub fn clear(&self) {
        if !self.started.get() {
            self.stage.set(Stage::Done(String::new()));
        }
    }

    pub fn running(&self) -> bool {
        *self.stage == Stage::Running
    }

    pub fn error(&self) -> Option<AttrValue> {
        if let Stage::Failed(error) = &*self.stage { Some(error.clone().into()) } else { None }
    }

    /// How the last work ended, if there is anything to say.
    pub fn notice(&self) -> Html {
        match &*self.stage {
            Stage::Done(done) if !done.is_empty() => {
                html!(<Notice tone={Tone::Good}>{done}</Notice>)
            }
            Stage::Failed(error) => html!(<Notice tone={Tone::Bad}>{error}</Notice>),
            _ => Html::default(),
        }
    }
}

type Work = std::pin::Pin<Box<dyn Future<Output = ActionResult>>>;

/// Lets the page show that it is busy before work that blocks it.
pub async fn next_paint() {
    TimeoutFuture::new(30).await;
}
