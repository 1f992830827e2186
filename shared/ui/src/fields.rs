//! Form controls, each tied to its label, hint and error.

use std::sync::atomic::{AtomicUsize, Ordering};

use gloo_timers::callback::Timeout;
use web_sys::{File, FileList, HtmlInputElement, HtmlSelectElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::shell::focus;

/// An element id that no other component has.
#[hook]
pub(crate) fn use_id() -> AttrValue {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    let id = use_memo((), |()| format!("ui-{}", NEXT.fetch_add(1, Ordering::Relaxed)));
    id.as_str().to_owned().into()
}

/// A callback that sets `state` to what a control emits.
pub fn bind<T: 'static>(state: &UseStateHandle<T>) -> Callback<T> {
    let state = state.setter();
    Callback::from(move |value| state.set(value))
}

/// The text around a control.
struct Labelling<'a> {
    id: &'a AttrValue,
    hint: Option<&'a AttrValue>,
    error: Option<&'a AttrValue>,
}

impl Labelling<'_> {
    fn described_by(&self) -> Option<String> {
        self.hint.or(self.error).map(|_| format!("{}-notes", self.id))
    }

    fn invalid(&self) -> Option<&'static str> {
        self.error.map(|_| "true")
    }

    fn class(&self) -> Classes {
        classes!("field", self.error.map(|_| "invalid"))
    }

    fn notes(&self) -> Html {
        html! {
            <div id={self.described_by()}>
                if let Some(hint) = self.hint { <p class="hint">{hint}</p> }
                if let Some(error) = self.error { <p class="error" role="alert">{error}</p> }
            </div>
        }
    }

    fn around(&self, label: &AttrValue, control: Html) -> Html {
        html! { <div class={self.class()}><label for={self.id}>{label}</label>{self.notes()}{control}</div> }
    }
}

#[derive(Properties, PartialEq)]
pub struct FormProps {
    pub onsubmit: Callback<()>,
    pub children: Html,
}

/// A form that never navigates. If submitting it marks a field as wrong, the focus goes there.
#[component]
pub fn Form(props: &FormProps) -> Html {
    let onsubmit = props.onsubmit.reform(|event: SubmitEvent| {
        event.prevent_default();
        Timeout::new(0, || focus("[aria-invalid]")).forget();
    });
    html! { <form novalidate=true {onsubmit}>{props.children.clone()}</form> }
}

#[derive(Properties, PartialEq)]
pub struct TextFieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    pub oninput: Callback<String>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or_default]
    pub error: Option<AttrValue>,
    /// An input's `type`, or `multiline`.
    #[prop_or(AttrValue::Static("text"))]
    pub kind: AttrValue,
    /// Off unless given, so that the browser keeps no copy of what is typed about other people.
    #[prop_or(AttrValue::Static("off"))]
    pub autocomplete: AttrValue,
    #[prop_or_default]
    pub inputmode: Option<AttrValue>,
    /// `short` for a number or a date, `wide` or `code`.
    #[prop_or_default]
    pub class: Classes,
}

#[component]
pub fn TextField(props: &TextFieldProps) -> Html {
    let id = use_id();
    let text = Labelling { id: &id, hint: props.hint.as_ref(), error: props.error.as_ref() };
    // Spell checkers may send what is typed to their maker.
    let control = if props.kind == "multiline" {
        let typed =
            |event: InputEvent| event.target_unchecked_into::<HtmlTextAreaElement>().value();
        html! {
            <textarea id={&id} class={props.class.clone()} rows="4" value={&props.value}
                oninput={props.oninput.reform(typed)} autocomplete={&props.autocomplete} spellcheck="false"
                aria-describedby={text.described_by()} aria-invalid={text.invalid()} />
        }
    } else {
        let typed = |event: InputEvent| event.target_unchecked_into::<HtmlInputElement>().value();
        html! {
            <input id={&id} class={props.class.clone()} type={&props.kind} value={&props.value}
                oninput={props.oninput.reform(typed)} autocomplete={&props.autocomplete} spellcheck="false"
                inputmode={&props.inputmode} aria-describedby={text.described_by()} aria-invalid={text.invalid()} />
        }
    };
    text.around(&props.label, control)
}

#[derive(Properties, PartialEq)]
pub struct ChoiceProps {
    pub label: AttrValue,
    pub options: Vec<AttrValue>,
    /// An index into `options`.
    #[prop_or_default]
    pub chosen: Option<usize>,
    pub onchange: Callback<usize>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or_default]
    pub error: Option<AttrValue>,
}

#[component]
pub fn Select(props: &ChoiceProps) -> Html {
    let (id, node) = (use_id(), use_node_ref());
    // Once the user has chosen, the `selected` attribute no longer moves the selection.
    use_effect({
        let (node, chosen) = (node.clone(), props.chosen.and_then(|index| index.try_into().ok()));
        move || {
            if let Some(select) = node.cast::<HtmlSelectElement>() {
                select.set_selected_index(chosen.unwrap_or(-1));
            }
        }
    });
    let text = Labelling { id: &id, hint: props.hint.as_ref(), error: props.error.as_ref() };
    let onchange = props.onchange.filter_reform(|event: Event| {
        event.target_unchecked_into::<HtmlSelectElement>().selected_index().try_into().ok()
    });
    let control = html! {
        <select ref={node} id={&id} onchange={move |event| { onchange.emit(event); }}
            aria-describedby={text.described_by()} aria-invalid={text.invalid()}>
            for option in &props.options { <option>{option}</option> }
        </select>
    };
    text.around(&props.label, control)
}

#[component]
pub fn Radios(props: &ChoiceProps) -> Html {
    let id = use_id();
    let text = Labelling { id: &id, hint: props.hint.as_ref(), error: props.error.as_ref() };
    html! {
        <fieldset class={text.class()} aria-describedby={text.described_by()}>
            <legend>{&props.label}</legend>
            {text.notes()}
            for (index, option) in props.options.iter().enumerate() {
                <label class="choice">
                    <input type="radio" name={&id} checked={props.chosen == Some(index)}
                        onchange={props.onchange.reform(move |_| index)} />
                    <span>{option}</span>
                </label>
            }
        </fieldset>
    }
}

#[derive(Properties, PartialEq)]
pub struct CheckboxProps {
    pub label: AttrValue,
    pub checked: bool,
    pub onchange: Callback<bool>,
    #[prop_or_default]
    pub disabled: bool,
}

#[component]
pub fn Checkbox(props: &CheckboxProps) -> Html {
    let ticked = |event: Event| event.target_unchecked_into::<HtmlInputElement>().checked();
    html! {
        <label class="choice">
            <input type="checkbox" checked={props.checked} disabled={props.disabled}
                onchange={props.onchange.reform(ticked)} />
            <span>{&props.label}</span>
        </label>
    }
}

#[derive(Properties, PartialEq)]
pub struct FilePickerProps {
    pub label: AttrValue,
    pub onpick: Callback<File>,
    /// Such as `.csv,.xlsx`.
    #[prop_or_default]
    pub accept: Option<AttrValue>,
    #[prop_or_default]
    pub hint: Option<AttrValue>,
    #[prop_or_default]
    pub error: Option<AttrValue>,
}

/// Takes a file that is chosen or dropped, and takes the same one again after it is edited.
#[component]
pub fn FilePicker(props: &FilePickerProps) -> Html {
    let (id, name) = (use_id(), use_state(|| None));
    let text = Labelling { id: &id, hint: props.hint.as_ref(), error: props.error.as_ref() };
    let take = Callback::from({
        let (onpick, name) = (props.onpick.clone(), name.clone());
        move |files: Option<FileList>| {
            if let Some(file) = files.and_then(|files| files.get(0)) {
                name.set(Some(file.name()));
                onpick.emit(file);
            }
        }
    });
    let ondrop = take.reform(|event: DragEvent| {
        event.prevent_default();
        event.data_transfer()?.files()
    });
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        take.emit(input.files());
        input.set_value("");
    };
    let control = html! {
        <div class="drop" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <input id={&id} type="file" accept={&props.accept} {onchange}
                aria-describedby={text.described_by()} aria-invalid={text.invalid()} />
            <span class="button" aria-hidden="true">{"Choose a file"}</span>
            <span>{name.as_deref().unwrap_or("or drop it here")}</span>
        </div>
    };
    text.around(&props.label, control)
}

#[derive(Properties, PartialEq)]
pub struct FilesPickerProps {
    pub label: AttrValue,
    pub hint: AttrValue,
    pub onpick: Callback<Vec<File>>,
}

/// Like [`FilePicker`], for several files at once. It shows no file's name.
#[component]
pub fn FilesPicker(props: &FilesPickerProps) -> Html {
    let id = use_id();
    let text = Labelling { id: &id, hint: Some(&props.hint), error: None };
    let ondrop = props.onpick.reform(|event: DragEvent| {
        event.prevent_default();
        listed(event.data_transfer().and_then(|dropped| dropped.files()))
    });
    let control = html! {
        <div class="drop" {ondrop} ondragover={|event: DragEvent| event.prevent_default()}>
            <input id={&id} type="file" multiple=true onchange={props.onpick.reform(|event| chosen_files(&event))}
                aria-describedby={text.described_by()} />
            <span class="button" aria-hidden="true">{"Choose files"}</span>
            <span>{"or drop them here"}</span>
        </div>
    };
    text.around(&props.label, control)
}

/// Takes the files from the input that changed, so that the same ones can be chosen again.
pub fn chosen_files(event: &Event) -> Vec<File> {
    let input = event.target_unchecked_into::<HtmlInputElement>();
    let files = listed(input.files());
    input.set_value("");
    files
}

fn listed(files: Option<FileList>) -> Vec<File> {
    let each = |files: FileList| (0..files.length()).filter_map(move |index| files.get(index));
    files.into_iter().flat_map(each).collect()
}
