//! The table of a case's documents, and what is missing where a picture was not read.

use std::rc::Rc;

use attest::{encoding::Hash, text::counted};
use casework::documents::{Document, Locker};
use ui::{ConfirmedButton, Notice, Tone, use_task};
use yew::prelude::*;

use super::{models, queue, readings, spot::Spot};
use crate::{
    labels::{status, table},
    private::Private,
    setup::setup,
    state::OpenCase,
};

pub(super) fn documents(case: &Rc<OpenCase>, locker: &Locker, ondelete: &Callback<Hash>) -> Html {
    let rows = locker.documents.iter().map(|document| row(case, document, ondelete)).collect();
    let unread: Vec<_> =
        locker.documents.iter().filter(|it| it.unread_pages > 0).copied().collect();
    html! {
        <>
            <p role="status">{format!("This case has {}.", counted(locker.documents.len(), "document"))}</p>
            if !locker.documents.is_empty() {
                {table("Documents in this case", &["Document", "File", "Pages", "Delete"], rows)}
            }
            if !unread.is_empty() { <Unread case={case.clone()} documents={unread} /> }
        </>
    }
}

fn row(case: &Rc<OpenCase>, document: &Document, ondelete: &Callback<Hash>) -> Vec<Html> {
    let (name, covered) = match readings::loaded(case, document) {
        None => (Html::default(), 0),
        Some(Err(error)) => (html!(<span class="error">{error.to_string()}</span>), 0),
        Some(Ok(loaded)) => (
            html!(<Private>{&loaded.reading.name}</Private>),
            loaded.reading.pages.iter().map(|page| page.covered_words).sum(),
        ),
    };
    let delete = {
        let (case, file, ondelete) = (case.clone(), document.file, ondelete.clone());
        move |()| {
            let (case, ondelete) = (case.clone(), ondelete.clone());
            web::spawn(async move {
                case.report(case.writer().delete_document(file).await);
                ondelete.emit(file);
            });
        }
    };
    vec![
        html!(<a href={Spot::page(document.number, 1).href(case)}>{document.title()}</a>),
        name,
        html! {
            <div class="badges">
                {document.pages}
                if document.unread_pages > 0 { {status(Tone::Warning, format!("{} not read", document.unread_pages))} }
                if covered > 0 { {status(Tone::Warning, "Has blacked-out text")} }
            </div>
        },
        html! {
            <ConfirmedButton key={document.number} label={format!("Delete document {}", document.number)} title={format!("Delete {}?", document.title())}
                action="Delete the document" danger=true onconfirm={delete}>
                <p>{"Its file and its words are erased here, and from a colleague's copy when the two are merged. Answers that it documents stay, marked as having no source. Files that you exported earlier still hold it."}</p>
            </ConfirmedButton>
        },
    ]
}

#[derive(Properties, PartialEq)]
struct UnreadProps {
    case: Rc<OpenCase>,
    /// Those with pictures that OCR has not read.
    documents: Vec<Document>,
}

#[component]
fn Unread(UnreadProps { case, documents }: &UnreadProps) -> Html {
    let (task, has_models) = (use_task(), use_state(|| None));
    use_effect_with((), {
        let has_models = has_models.setter();
        move |()| web::spawn(async move { has_models.set(Some(!models::paths().await.is_empty())) })
    });
    let Some(is_installed) = *has_models else { return Html::default() };
    let onclick = {
        let (task, case, documents) = (task.clone(), case.clone(), documents.clone());
        move |_| {
            let (case, documents, has_models) =
                (case.clone(), documents.clone(), has_models.setter());
            task.run(async move {
                if !is_installed {
                    models::install_in_demo().await?;
                    has_models.set(Some(true));
                }
                for document in documents {
                    queue::read_again(
                        &case,
                        document,
                        &readings::load(&case, &document).await?.reading,
                    );
                }
                Ok(String::new())
            });
        }
    };
    html! {
        <Notice tone={Tone::Warning} title="Some pictures have not been read">
            <p>{"You can view and cite them, but neither you nor an assistant can search them."}</p>
            if is_installed {
                <button {onclick}>{"Read the pictures"}</button>
            } else if setup().site.demo.is_some() {
                <p>{"Reading them takes the OCR models, about 6 MB from their publisher at huggingface.co. No document leaves this computer."}</p>
                <button {onclick} disabled={task.running()}>{if task.running() { "Getting the OCR models…" } else { "Get the OCR models" }}</button>
            } else {
                <p>{"This site has no OCR models. Whoever runs it can add them with "}<code>{"attestry models"}</code>{" and then "}<code>{"attestry build"}</code>{"."}</p>
            }
            {task.notice()}
        </Notice>
    }
}
