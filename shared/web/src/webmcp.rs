//! `document.modelContext`. Inputs and outputs cross this binding as JSON text.

use std::{pin::Pin, rc::Rc};

use attest::tool::Tool;
use gloo_events::EventListener;
use js_sys::{Array, JSON, Promise, Reflect};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};
use web_sys::{AbortController, AbortSignal, EventTarget, Window};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = EventTarget)]
    #[derive(Debug, Clone)]
    pub type ModelContext;

    #[wasm_bindgen(method, catch, js_name = registerTool)]
    fn register_tool(
        this: &ModelContext,
        tool: &JsValue,
        options: &JsValue,
    ) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = getTools)]
    fn get_tools(this: &ModelContext, options: &JsValue) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, catch, js_name = executeTool)]
    fn execute_tool(
        this: &ModelContext,
        tool: &JsValue,
        input: &JsValue,
    ) -> Result<JsValue, JsValue>;
}

/// What callers are told about a tool.
#[derive(Debug, Clone, PartialEq)]
pub struct Definition {
    pub name: String,
    pub description: String,
    pub input_schema: Value,
    pub read_only: bool,
}

impl From<&Tool> for Definition {
    fn from(tool: &Tool) -> Self {
        Self {
            name: tool.name(),
            description: tool.description.clone(),
            input_schema: tool.input_schema(),
            read_only: true,
        }
    }
}

/// What callers are told besides the [`Definition`]. A browser ignores any part that it lacks.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Details {
    /// The tool's name for people.
    pub title: String,
    /// The JSON Schema of every reply, failures included.
    pub output_schema: Value,
    /// A call has an effect that cannot be undone.
    pub consequential: bool,
    /// A reply can hold text that the site did not write.
    pub untrusted_content: bool,
    /// The tool is for testing, and not for a user's assistant.
    pub debugging: bool,
}

impl Details {
    /// With every hint off.
    pub fn new(title: &str, output_schema: Value) -> Self {
        Self {
            title: title.to_owned(),
            output_schema,
            consequential: false,
            untrusted_content: false,
            debugging: false,
        }
    }
}

/// The browser's rejection of a call.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rejected {
    /// The name of the exception, such as `TypeError`.
    pub name: String,
}

/// Runs a tool: JSON in, JSON out. The signal, where the browser gives one, is the caller giving up.
pub type Handler = Rc<dyn Fn(String, Option<AbortSignal>) -> Pin<Box<dyn Future<Output = String>>>>;

/// A registered tool. Dropping this removes it.
#[derive(Debug)]
#[must_use = "dropping the registration removes the tool"]
pub struct Registration(AbortController);

impl Drop for Registration {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// A tool that `getTools` returned.
#[derive(Debug, Clone)]
pub struct Discovered {
    pub origin: String,
    pub name: String,
    pub description: String,
    pub read_only: bool,
    handle: JsValue,
}

impl ModelContext {
    /// `None` in a browser without WebMCP.
    pub fn get() -> Option<Self> {
        let context = get(&crate::document(), "modelContext");
        get(&context, "registerTool").is_function().then(|| context.unchecked_into())
    }

    /// Some browsers let a page offer tools to an assistant, but not call those of its frames.
    pub fn can_call(&self) -> bool {
        ["getTools", "executeTool", "addEventListener"]
            .iter()
            .all(|method| get(self, method).is_function())
    }

    /// Offers a tool to this origin and to those in `exposed_to`. `None` if the browser refuses.
    pub async fn register(
        &self,
        definition: &Definition,
        exposed_to: &[&str],
        handler: Handler,
    ) -> Option<Registration> {
        let details = Details::new(&definition.name, json!({}));
        self.register_with(definition, &details, exposed_to, handler).await
    }

    /// Like [`Self::register`], with a title, an output schema and the further hints.
    pub async fn register_with(
        &self,
        definition: &Definition,
        details: &Details,
        exposed_to: &[&str],
        handler: Handler,
    ) -> Option<Registration> {
        let tool = to_js(&json!({
            "name": definition.name,
            "title": details.title,
            "description": definition.description,
            "inputSchema": definition.input_schema,
            "outputSchema": details.output_schema,
            "annotations": {
                "readOnlyHint": definition.read_only,
                "consequentialHint": details.consequential,
                "untrustedContentHint": details.untrusted_content,
                "debugging": details.debugging,
            },
        }));
        let execute = Closure::<dyn Fn(JsValue, JsValue) -> Promise>::new(
            move |input: JsValue, options: JsValue| {
                let output = handler(to_text(&input), get(&options, "signal").dyn_into().ok());
                future_to_promise(async { JSON::parse(&output.await) })
            },
        );
        // The browser may call a tool just after it is removed, so its garbage collector frees this.
        set(&tool, "execute", &execute.into_js_value());

        let registration = Registration(AbortController::new().ok()?);
        let options = to_js(&if exposed_to.is_empty() {
            json!({})
        } else {
            json!({"exposedTo": exposed_to})
        });
        set(&options, "signal", &registration.0.signal());
        settle(self.register_tool(&tool, &options)).await.ok().map(|_| registration)
    }

    /// The tools exposed to this page from `origins`, and this page's own.
    pub async fn tools(&self, origins: &[&str]) -> Option<Vec<Discovered>> {
        let tools = settle(self.get_tools(&to_js(&json!({"fromOrigins": origins})))).await.ok()?;
        Some(tools.dyn_into::<Array>().ok()?.iter().map(Discovered::new).collect())
    }

    /// `None` if the call failed.
    pub async fn execute(&self, tool: &Discovered, input: &Value) -> Option<String> {
        match self.try_execute(tool, input).await {
            // From Chrome 160, a handle goes stale when its tool is registered again. The call has
            // then reached no tool, so making it again cannot send a question twice.
            Err(rejected) if rejected.name == "NotFoundError" => {
                let tools = self.tools(&[&tool.origin]).await?;
                let is_same = |it: &&Discovered| it.origin == tool.origin && it.name == tool.name;
                self.try_execute(tools.iter().find(is_same)?, input).await.ok()
            }
            result => result.ok(),
        }
    }

    /// Makes exactly one call, with this very handle.
    pub async fn try_execute(&self, tool: &Discovered, input: &Value) -> Result<String, Rejected> {
        // Chromium 154 and earlier take the input as text, and give the schema as text too. Trying
        // one dialect and then the other could send a question twice.
        let input = if get(&tool.handle, "inputSchema").is_string() {
            input.to_string().into()
        } else {
            to_js(input)
        };
        match settle(self.execute_tool(&tool.handle, &input)).await {
            Ok(output) => Ok(to_text(&output)),
            Err(error) => {
                Err(Rejected { name: get(&error, "name").as_string().unwrap_or_default() })
            }
        }
    }

    #[must_use = "dropping the listener stops it"]
    pub fn on_tool_change(&self, mut changed: impl FnMut() + 'static) -> EventListener {
        EventListener::new(self, "toolchange", move |_| changed())
    }
}

impl Discovered {
    fn new(handle: JsValue) -> Self {
        let text = |key| get(&handle, key).as_string().unwrap_or_default();
        let read_only = get(&get(&handle, "annotations"), "readOnlyHint").is_truthy();
        Self {
            origin: text("origin"),
            name: text("name"),
            description: text("description"),
            read_only,
            handle,
        }
    }

    /// A handle made by hand, as a caller that was never shown the tool would have to make it.
    pub fn forged(window: &Window, origin: &str, name: &str) -> Self {
        let handle = to_js(&json!({"origin": origin, "name": name, "description": name}));
        set(&handle, "window", window);
        Self::new(handle)
    }
}

/// Waits for a call that may throw, return a value or return a promise.
async fn settle(result: Result<JsValue, JsValue>) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(&result?)).await
}

fn get(object: &JsValue, key: &str) -> JsValue {
    Reflect::get(object, &key.into()).unwrap_or(JsValue::UNDEFINED)
}

fn set(object: &JsValue, key: &str, value: &JsValue) {
    Reflect::set(object, &key.into(), value).expect("a plain object takes any property");
}

fn to_js(value: &Value) -> JsValue {
    JSON::parse(&value.to_string()).expect("serde_json writes JSON")
}

fn to_text(value: &JsValue) -> String {
    value
        .as_string()
        .or_else(|| JSON::stringify(value).ok()?.as_string())
        .unwrap_or_else(|| "null".to_owned())
}
