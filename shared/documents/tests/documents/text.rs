//! Text files.

use pagetext::Format;

use crate::support::open;

fn pages(file: impl Into<Vec<u8>>) -> Vec<String> {
    let document = open(file);
    assert_eq!((document.format(), document.draw(0, 100)), (Format::Text, Ok(None)));
    (0..document.page_count()).map(|index| document.read(index, None).unwrap().text).collect()
}

#[test]
fn a_page_ends_at_a_form_feed_or_after_sixty_lines() {
    assert_eq!(pages("one\x0Ctwo\n\x0C"), ["one\x0C", "two\n\x0C"]);
    let lines =
        |text: String| pages(text).iter().map(|it| it.matches('\n').count()).collect::<Vec<_>>();
    assert_eq!(lines("line\r\n".repeat(150)), [60, 60, 30]);
    assert_eq!(lines(("line\n".repeat(66) + "\x0C").repeat(2)), [66, 66]);
}

#[test]
fn the_pages_join_up_to_the_file() {
    for text in ["año\r\n\n\x0C\x0C x".repeat(40), "größe ".repeat(9_000), "語".repeat(20_000)]
    {
        let pages = pages(text.as_str());
        assert!(pages.len() > 1);
        assert_eq!(pages.concat(), text);
    }
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    assert_eq!(pages("\u{FEFF}año"), ["año"]);
    let wide = "\u{FEFF}año".encode_utf16();
    assert_eq!(pages(wide.clone().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), ["año"]);
    assert_eq!(pages(wide.flat_map(u16::to_be_bytes).collect::<Vec<_>>()), ["año"]);
}

#[test]
fn text_that_starts_like_another_format_is_text() {
    for text in ["BMW lease, 36 months", "II* is a footnote", "It starts with %PDF-1.7"] {
        assert_eq!(pages(text), [text]);
    }
}
