use attest::{encoding::Hash, text::Language};
use casework::{
    intake::SavedDraft,
    language,
    store::{CaseStore, CaseWriter},
};
use futures_executor::block_on;
use vault::memory::MemoryRecords;

use crate::{after, draft, folder, today};

type Writer = CaseWriter<MemoryRecords>;

/// All that an assistant's `language` does.
fn set_case_language(writer: &Writer, to: Language) {
    block_on(writer.change(&|folder| folder.case.language = to)).unwrap();
}

fn choose(writer: &Writer, tag: &str) {
    let tag = tag.parse().unwrap();
    set_case_language(writer, language::of_case(&tag));
    block_on(language::record(writer, &tag, "its name")).unwrap();
}

fn chosen(writer: &Writer) -> String {
    language::of(&writer.folder().case, &writer.history()).to_string()
}

fn stored_case() -> (CaseStore<MemoryRecords>, Writer) {
    let store = CaseStore::new(MemoryRecords::default(), || after(0), || Hash::of("device"));
    block_on(store.add(folder())).unwrap();
    let (writer, _) = block_on(store.open(&folder().case.id)).unwrap();
    (store, writer)
}

#[test]
fn any_language_can_follow_any_other_and_is_stored() {
    let (store, writer) = stored_case();
    assert_eq!(chosen(&writer), "en");
    for tag in ["ht", "zh", "en", "vi", "es", "vi", "es", "en", "pt"] {
        choose(&writer, tag);
        let (reopened, _) = block_on(store.open(&folder().case.id)).unwrap();
        assert_eq!(chosen(&reopened), tag);
    }
}

#[test]
fn an_assistants_later_choice_of_language_ends_the_caseworkers() {
    let (_, writer) = stored_case();
    choose(&writer, "ht");
    set_case_language(&writer, Language::Es);
    assert_eq!(chosen(&writer), "es");
    set_case_language(&writer, Language::En);
    assert_eq!(chosen(&writer), "en");
}

#[test]
fn a_draft_keeps_its_language_and_an_older_one_has_its_own() {
    let reread = |saved: SavedDraft| {
        let json = serde_json::to_string(&saved).unwrap();
        serde_json::from_str::<SavedDraft>(&json).unwrap().language().to_string()
    };
    let mut spanish = draft(&[]);
    spanish.language = Language::Es;
    assert_eq!(reread(SavedDraft::new(spanish, today())), "es");
    let creole = SavedDraft::new(draft(&[]), today()).in_language("ht".parse().unwrap());
    assert_eq!(reread(creole), "ht");
}
