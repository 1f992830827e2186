//! Reads the part of Fluent that translations use: messages of text and variables.

use fluent_syntax::{
    ast::{self, Expression, InlineExpression, Pattern, PatternElement},
    parser,
};

/// One message of a file. Its variables are written as `{placeholders}`, as a pack's are.
#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub(crate) id: String,
    pub(crate) text: String,
    /// Its `.en` attribute: the English of the text that it translates.
    pub(crate) english: Option<String>,
    pub(crate) line: usize,
}

/// The file's messages, or else each mistake with its line.
pub(crate) fn parse(source: &str) -> Result<Vec<Entry>, Vec<(usize, String)>> {
    let source = source.trim_start_matches('\u{feff}');
    let line_at = |offset| source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
    let resource = parser::parse(source).map_err(|(_, errors)| {
        let mistake = |error: &parser::ParserError| {
            let start = error.slice.as_ref().unwrap_or(&error.pos).start;
            (line_at(start), format!("This is not Fluent: {error}."))
        };
        errors.iter().map(mistake).collect::<Vec<_>>()
    })?;
    // The parser keeps no positions, but each name that it gives is a slice of the source.
    let line_of = |name: &str| line_at(name.as_ptr().addr() - source.as_ptr().addr());
    let mut entries: Vec<Entry> = Vec::new();
    let mut mistakes = Vec::new();
    for item in &resource.body {
        match item {
            ast::Entry::Message(message) => {
                let line = line_of(message.id.name);
                match entry(message, line) {
                    Ok(entry) if entries.iter().any(|earlier| earlier.id == entry.id) => {
                        mistakes.push((line, format!("{} is in this file twice.", entry.id)));
                    }
                    Ok(entry) => entries.push(entry),
                    Err(mistake) => mistakes.push((line, mistake.to_owned())),
                }
            }
            ast::Entry::Term(term) => mistakes.push((line_of(term.id.name), PLAIN.to_owned())),
            _ => {}
        }
    }
    if mistakes.is_empty() { Ok(entries) } else { Err(mistakes) }
}

const PLAIN: &str = "Use only text and variables such as { $agency }. Terms, references, \
                     functions and selectors are not supported.";

fn entry(message: &ast::Message<&str>, line: usize) -> Result<Entry, &'static str> {
    let english = match &message.attributes[..] {
        [] => None,
        [attribute] if attribute.id.name == "en" => Some(template(&attribute.value)?),
        _ => return Err("The only attribute that a message can have is .en, once."),
    };
    let text = template(message.value.as_ref().ok_or("Write the translation after the =.")?)?;
    Ok(Entry { id: message.id.name.to_owned(), text, english, line })
}

/// A paper breaks its own lines, so a message that spans several is one paragraph.
fn template(pattern: &Pattern<&str>) -> Result<String, &'static str> {
    let mut text = String::new();
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { value } => text.push_str(value),
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => text.extend(["{", id.name, "}"]),
            PatternElement::Placeable { .. } => return Err(PLAIN),
        }
    }
    Ok(one_line(&text))
}

/// `text` with one space for each run of spaces and line breaks.
pub(crate) fn one_line(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}
