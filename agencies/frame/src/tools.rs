//! Keeps the frame's tools in step with its release: they exist while it is granted.

use std::{cell::RefCell, rc::Rc};

use attest::{
    protocol::{FrameSite, FromFrame},
    tool::Tool,
    watch::ReleaseStatus,
};
use futures_util::{future::join_all, lock::Mutex};
use serde_json::json;
use web::webmcp::{Definition, Details, Handler, ModelContext, Registration};

use crate::{Frame, pairing::Pairing};

const CANARY: &str = r#"{"synthetic":true,"canary":"This is no one's record. If another origin can read it, the browser's boundary has failed."}"#;

pub(crate) struct Tools {
    context: Option<ModelContext>,
    control: Option<Registration>,
    offered: RefCell<Vec<&'static Tool>>,
    registrations: RefCell<Vec<Registration>>,
    /// Registering a name twice throws, so updates must not overlap.
    updating: Mutex<()>,
}

impl Tools {
    pub(crate) async fn new(site: &FrameSite) -> Self {
        // WebMCP can be present and still be denied to a frame, which only an attempt shows.
        let mut context = ModelContext::get();
        let trial = match &context {
            Some(context) => {
                register_canary(context, site.control_tool.as_deref().unwrap_or("trial")).await
            }
            None => None,
        };
        context = context.filter(|_| trial.is_some());
        Self {
            context,
            control: trial.filter(|_| site.control_tool.is_some()),
            offered: RefCell::default(),
            registrations: RefCell::default(),
            updating: Mutex::new(()),
        }
    }

    pub(crate) fn has_webmcp(&self) -> bool {
        self.context.is_some()
    }

    pub(crate) fn has_control(&self) -> bool {
        self.control.is_some()
    }
}

/// Registers a tool that is exposed to no other origin.
async fn register_canary(context: &ModelContext, name: &str) -> Option<Registration> {
    let definition = Definition {
        name: name.to_owned(),
        description: "A control for testing the boundary. It is exposed to no other origin and returns a synthetic canary.".to_owned(),
        input_schema: json!({"type": "object"}),
        read_only: true,
    };
    let output_schema = json!({
        "type": "object",
        "properties": {"synthetic": {"const": true}, "canary": {"type": "string"}},
        "required": ["synthetic", "canary"],
        "additionalProperties": false,
    });
    let mut details = Details::new("Boundary control", output_schema);
    details.debugging = true;
    let handler: Handler = Rc::new(|_, _| Box::pin(async { CANARY.to_owned() }));
    context.register_with(&definition, &details, &[], handler).await
}

impl Frame {
    /// The tools that the fallback transport may list and call.
    pub(crate) fn offered_by_message(&self) -> Vec<&'static Tool> {
        if self.paired().is_some_and(|pairing| !pairing.native) {
            self.tools.offered.borrow().clone()
        } else {
            Vec::new()
        }
    }

    pub(crate) fn withdraw_tools(&self) {
        self.tools.registrations.take();
        if !self.tools.offered.take().is_empty() {
            self.tell(&FromFrame::ToolChange);
        }
    }

    pub(crate) async fn update_tools(&'static self, pairing: &Rc<Pairing>) {
        let _updating = self.tools.updating.lock().await;
        let wanted: Vec<_> = match pairing.status().state {
            ReleaseStatus::Granted { questions } => self
                .site
                .tools
                .iter()
                .filter(|tool| {
                    questions.iter().any(|question| question.predicate == tool.predicate)
                })
                .collect(),
            // The release may still be granted, so keep its tools. They reply `unconfirmed`.
            ReleaseStatus::Unreachable => return,
            _ => Vec::new(),
        };
        if !self.is_current(pairing) || *self.tools.offered.borrow() == wanted {
            return;
        }
        self.withdraw_tools();
        let registrations =
            join_all(wanted.iter().filter(|_| pairing.native).map(|tool| self.register(tool)))
                .await;
        if self.is_current(pairing) && !wanted.is_empty() {
            self.tools.registrations.replace(registrations.into_iter().flatten().collect());
            self.tools.offered.replace(wanted);
            self.tell(&FromFrame::ToolChange);
        }
    }

    async fn register(&'static self, tool: &'static Tool) -> Option<Registration> {
        let handler: Handler =
            Rc::new(move |input, _| Box::pin(async move { self.answer(tool, &input).await }));
        let details = Details::new(&tool.title(), Tool::output_schema());
        self.tools
            .context
            .as_ref()?
            .register_with(&tool.into(), &details, &[&self.site.broker_origin], handler)
            .await
    }
}
