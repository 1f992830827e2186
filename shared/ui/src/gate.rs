//! Shows its children only while the store is unlocked.

use vault::{Cost, DEMO_PASSPHRASE};
use yew::prelude::*;

use crate::{
    AskPassphrase, Confirm, NewPassphrase, Page, Shell, TabChannel, Task,
    idle::IdleWatch,
    next_paint,
    store::{Locked, Store, StoreError},
    use_task,
};

/// The context of everything inside a [`Gate`].
#[derive(Clone, PartialEq)]
pub struct Unlocked {
    pub store: Store,
    /// Wipes the key and drops everything inside the gate, in every tab of the site.
    pub lock: Callback<()>,
}

/// A second context inside a [`Gate`], which locks the site's other tabs and not this one.
#[derive(Clone, PartialEq)]
pub(crate) struct LockOtherTabs(pub Callback<()>);

#[hook]
pub fn use_unlocked() -> Unlocked {
    use_context().expect("the component is inside a Gate")
}

#[derive(Properties, PartialEq)]
pub struct GateProps {
    /// The name of the IndexedDB database.
    pub database: AttrValue,
    /// As for [`Shell`], which the gate draws around its own pages but not around its children.
    pub site: AttrValue,
    /// What the passphrase protects, such as "your cases".
    pub protects: AttrValue,
    /// Opens by itself under a public passphrase, and never locks by itself.
    #[prop_or_default]
    pub demo: bool,
    #[prop_or(15)]
    pub idle_minutes: u32,
    /// Shown below the gate's forms.
    #[prop_or_default]
    pub aside: Html,
    /// A page that needs nothing stored, to show in place of the gate's forms.
    #[prop_or_default]
    pub public: Option<Html>,
    /// Shown when someone who has forgotten the passphrase is about to erase everything.
    #[prop_or_default]
    pub erase_warning: Html,
    pub children: Html,
}

#[derive(Clone, PartialEq)]
enum Stage {
    Opening,
    New(Locked),
    Locked(Locked),
    Open(Store),
}

impl Stage {
    async fn at_start(database: &str, demo: bool) -> Result<Self, StoreError> {
        let locked = Locked::open(database).await?;
        if demo {
            return locked.create_or_unlock(DEMO_PASSPHRASE, Cost::TRIVIAL).await.map(Self::Open);
        }
        Ok(if locked.exists().await? { Self::Locked(locked) } else { Self::New(locked) })
    }
}

/// Moves the gate from one stage to the next.
#[derive(Clone)]
struct Steps {
    stage: UseStateSetter<Stage>,
    task: Task,
}

impl Steps {
    fn take(&self, step: impl Future<Output = Result<Stage, StoreError>> + 'static) {
        let stage = self.stage.clone();
        self.task.run(async move {
            stage.set(step.await?);
            Ok(String::new())
        });
    }

    /// What a passphrase form does.
    fn open(&self, locked: &Locked, new: bool) -> Callback<String> {
        let (steps, locked) = (self.clone(), locked.clone());
        Callback::from(move |passphrase: String| {
            let locked = locked.clone();
            steps.take(async move {
                next_paint().await;
                if new {
                    locked.create_or_unlock(&passphrase, Cost::STANDARD).await.map(Stage::Open)
                } else {
                    locked.unlock(&passphrase).await.map(Stage::Open)
                }
            });
        })
    }
}

#[component]
pub fn Gate(props: &GateProps) -> Html {
    let (stage, task) = (use_state(|| Stage::Opening), use_task());
    let steps = Steps { stage: stage.setter(), task: task.clone() };
    let start = use_callback((props.database.clone(), props.demo), {
        let steps = steps.clone();
        move |(), (database, demo)| {
            let (database, demo) = (database.clone(), *demo);
            steps.take(async move { Stage::at_start(&database, demo).await });
        }
    });
    use_effect_with(start.clone(), |start| start.emit(()));
    let lock = use_callback((*stage).clone(), move |(), current| {
        if let Stage::Open(store) = current {
            steps.stage.set(Stage::Locked(store.close()));
        }
    });
    let idle = (matches!(*stage, Stage::Open(_)) && !props.demo).then_some(props.idle_minutes);
    use_memo((idle, lock.clone()), |(idle, lock)| {
        idle.map(|idle| IdleWatch::new(idle, lock.clone()))
    });

    // An idle tab locks only itself, since someone may be working in another.
    let channel = use_memo((props.database.clone(), lock.clone()), |(database, lock)| {
        let lock = lock.clone();
        TabChannel::open(&format!("lock/{database}"), move || lock.emit(()))
    });
    let lock_others = use_callback(lock.clone(), move |(), _| channel.signal_others());
    let lock = use_callback((lock, lock_others.clone()), |(), (lock, lock_others)| {
        lock_others.emit(());
        lock.emit(());
    });

    let steps = Steps { stage: stage.setter(), task: task.clone() };
    let page = match &*stage {
        Stage::Open(store) => {
            let context = Unlocked { store: store.clone(), lock };
            return html! {
                <ContextProvider<Unlocked> {context}>
                    <ContextProvider<LockOtherTabs> context={LockOtherTabs(lock_others)}>{props.children.clone()}</ContextProvider<LockOtherTabs>>
                </ContextProvider<Unlocked>>
            };
        }
        Stage::Opening if task.error().is_none() => return Html::default(),
        Stage::Opening => html!(<Page title="Storage is unavailable">{task.notice()}</Page>),
        Stage::New(locked) => html! {
            <Page title="Choose a passphrase">
                <p class="lead">{format!("This browser will keep {}, encrypted under a passphrase that you choose.", props.protects)}</p>
                <NewPassphrase action="Set passphrase" {task} onsubmit={steps.open(locked, true)} />
            </Page>
        },
        Stage::Locked(_) if props.demo => html! {
            <Page title="Locked">
                <p class="lead">{"A real site would now ask for its passphrase."}</p>
                <button class="primary" onclick={start.reform(drop)}>{"Unlock"}</button>
            </Page>
        },
        Stage::Locked(locked) => html! {
            <Page title="Locked">
                <p class="lead">{format!("Type the passphrase to open {}.", props.protects)}</p>
                <AskPassphrase action="Unlock" {task} onsubmit={steps.open(locked, false)} />
                <Forgotten protects={&props.protects} warning={props.erase_warning.clone()} onerase={erase(steps, locked.clone())} />
            </Page>
        },
    };
    let page = props.public.clone().unwrap_or_else(|| html!(<>{page}{props.aside.clone()}</>));
    html!(<Shell site={&props.site} demo={props.demo}>{page}</Shell>)
}

fn erase(steps: Steps, locked: Locked) -> Callback<()> {
    Callback::from(move |()| {
        let locked = locked.clone();
        steps.take(async move { locked.erase().await.map(|()| Stage::New(locked)) });
    })
}

#[derive(Properties, PartialEq)]
struct ForgottenProps {
    protects: AttrValue,
    warning: Html,
    onerase: Callback<()>,
}

#[component]
fn Forgotten(ForgottenProps { protects, warning, onerase }: &ForgottenProps) -> Html {
    let asking = use_state(|| false);
    let onanswer = {
        let (asking, onerase) = (asking.clone(), onerase.clone());
        move |yes| {
            asking.set(false);
            if yes {
                onerase.emit(());
            }
        }
    };
    html! {
        <details>
            <summary>{"I have forgotten the passphrase"}</summary>
            <p>{"Nothing can be read without it. You can erase what this browser holds, choose a new passphrase, and then join your team again, or restore a backup whose passphrase you know."}</p>
            if *asking {
                <Confirm title="Erase everything?" action="Erase everything" danger=true {onanswer}>
                    <p>{format!("This erases {protects} from this browser for good.")}</p>
                    {warning.clone()}
                </Confirm>
            }
            <button onclick={move |_| asking.set(true)}>{"Erase and start again"}</button>
        </details>
    }
}
