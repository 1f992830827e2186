//! What an assistant can never learn from a document.

use serde_json::{Value, json};

use super::{Desk, LEASE, STUB};

/// Every tool that exists, with inputs that aim at each page.
fn everything(desk: &Desk) -> String {
    let mut replies = Vec::new();
    for tool in desk.office.tools().into_iter().filter(|tool| !tool.starts_with("request_")) {
        replies.push(desk.office.call(tool, &json!({})));
    }
    for (document, page) in [("doc-1", 1), ("doc-1", 2), ("doc-2", 1), ("doc-2", 7), ("doc-9", 1)] {
        let place = json!({"document": document, "page": page});
        let with = |more: Value| {
            let mut input = place.clone();
            input.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
            input
        };
        let proposal = json!({"question": "resident", "answer": true, "quote": "lives near"});
        replies.extend([
            desk.call("read_snippet", &place),
            desk.call("read_snippet", &with(json!({"cursor": "3"}))),
            desk.call("propose_answer", &with(proposal)),
            desk.call("locate_evidence", &json!({"query": "lives near"})),
            desk.call(
                "flag_inconsistency",
                &json!({"question": "resident", "note": "?", "unread": [place]}),
            ),
            desk.call(
                "flag_inconsistency",
                &json!({"question": "resident", "note": "?", "cites": [place]}),
            ),
        ]);
    }
    json!(replies).to_string().to_lowercase()
}

#[test]
fn no_reply_holds_a_word_of_a_page_that_is_not_released() {
    let desk = Desk::with(&[
        &["The tenant lives near a quokka.", "The tenant lives near an axolotl."],
        &["The tenant lives near a narwhal."],
    ]);
    let found = |replies: String| {
        let planted = ["quokka", "axolotl", "narwhal", "wombat", "quintero"];
        planted.into_iter().filter(|word| replies.contains(word)).collect::<Vec<_>>()
    };
    assert_eq!(found(everything(&desk)), [""; 0]);
    desk.release(1, 2);
    assert_eq!(found(everything(&desk)), ["axolotl"]);
}

#[test]
fn documents_that_differ_only_in_numbers_and_names_give_the_same_replies() {
    let stub = |name: &str,
                boss: &str,
                ssn: &str,
                street: &str,
                month: &str,
                gross: &str,
                words: &str| {
        format!(
            "Earnings statement\nEmployee: {name}\n{street}\nSSN: {ssn}\nPay date: {month} 4, 2026\n\
             Gross pay\t{gross}\nPay the sum of {words} dollars\nApproved. {boss} signs below.\n"
        )
    };
    let one =
        stub("Rose Park", "Xolotl", "123-45-6789", "12 Elm Street", "May", "$34,200.00", "thirty");
    let other = stub(
        "Nguyễn Thị Minh O'Brien",
        "Zbigniew Wrzesniewski",
        "987 65 4321",
        "4410 North Harbor Avenue",
        "September",
        "9",
        "two hundred six",
    );
    let desks = [Desk::with(&[&[&one, LEASE]]), Desk::with(&[&[&other, LEASE]])];
    let mut queries: Vec<_> = one.split_whitespace().chain(other.split_whitespace()).collect();
    queries.extend(["34200", "34", "6789", "gross pay", "rent and gross pay", "nguyen", "rose"]);
    for query in queries {
        assert_eq!(desks[0].locate(query), desks[1].locate(query), "{query}");
    }
    assert_eq!(desks[0].locate("gross pay")[0]["page"], 1);
    assert_eq!(desks[0].locate("rent")[0]["page"], 2);
    let list = |desk: &Desk| desk.call("list_documents", &json!({}));
    assert_eq!(list(&desks[0]), list(&desks[1]));
}

#[test]
fn a_number_that_the_detector_has_no_name_for_cannot_be_searched_for() {
    let desk = Desk::with(&[&["The locker code is 7 and the door is b2x.\n"]]);
    assert_eq!(desk.locate("7"), json!([]));
    assert_eq!(desk.locate("b2x"), json!([]));
    assert_eq!(desk.locate("door")[0]["document"], "doc-1");
    // Nor does what is left of a code count towards the page's length or its words.
    let coded = Desk::with(&[&["The door is ab2xy.\n"]]);
    assert_eq!(coded.locate("ab xy"), json!([]));
}

#[test]
fn the_applicants_own_name_is_kept_out_even_where_nothing_marks_it_as_one() {
    let page = "the parcel was left for zuzu qorvex at the door\n";
    assert_ne!(Desk::with(&[&[page]]).locate("qorvex"), json!([]));
    let desk = Desk::of("Zuzu Qorvex", &[&[page]]);
    assert_eq!(desk.locate("qorvex"), json!([]));
    desk.release(1, 1);
    assert_eq!(desk.read(1, 1)["text"], "the parcel was left for [blocked:person] at the door\n");
}

#[test]
fn a_name_that_the_detector_misses_cannot_be_searched_for() {
    let page = "the parcel was left near Qorvex at the door\n";
    let desk = Desk::with(&[&[page]]);
    assert_eq!(desk.locate("qorvex"), json!([]));
    desk.release(1, 1);
    assert_eq!(desk.read(1, 1)["text"], page, "this test needs a name that is not detected");
}

#[test]
fn words_that_screening_misses_show_in_no_other_words_score() {
    let hits = |name: &str| {
        let desk = Desk::with(&[&[&format!("the parcel was left for {name} at the door"), LEASE]]);
        assert_ne!(desk.locate(name), json!([]), "this test needs a name that is indexed");
        desk.locate("door")
    };
    assert_eq!(hits("qorvex"), hits("zuzu vrell qorvex"));
}

#[test]
fn a_released_page_keeps_its_amounts_and_loses_its_personal_data() {
    let desk = Desk::with(&[&[STUB]]);
    desk.release(1, 1);
    let text = desk.read(1, 1)["text"].as_str().unwrap().to_owned();
    assert!(text.contains("Employee: [blocked:person]\nSSN: [blocked:ssn]\n"), "{text}");
    assert!(text.contains("11/02/2026 to 11/15/2026\nGross pay\t$1,284.50"), "{text}");
}

#[test]
fn checking_a_quotation_does_not_confirm_a_guess_at_what_was_blocked() {
    let desk = Desk::with(&[&[STUB]]);
    desk.release(1, 1);
    let guess = |quote: &str| {
        let input = json!({"question": "resident", "answer": true, "document": "doc-1", "page": 1, "quote": quote});
        desk.call("propose_answer", &input)
    };
    assert_eq!(guess("SSN: 123-45-6789"), guess("SSN: 999-99-9999"));
    assert_eq!(guess("Rosa Quintero")["error"], "quote_not_found");
}

#[test]
fn text_from_a_document_is_marked_untrusted() {
    let desk = Desk::with(&[&[STUB]]);
    desk.release(1, 1);
    let facades = desk.office.surface.facades();
    assert!(facades.iter().find(|it| it.name == "read_snippet").unwrap().untrusted_content);
    assert_eq!(desk.read(1, 1)["untrusted"], true);
}
