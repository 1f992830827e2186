//! Names that a title, a label or the layout points to, whatever words they are made of.

use std::ops::Range;

use super::extent::{
    can_be_name, follows_honorific, is_listed, is_organisation, is_rare, name_end,
};
use crate::detect::{
    finding::{
        Confidence::{self, High, Low, Medium},
        Kind,
    },
    scan::Scan,
    tags::Tag,
    tokens::{Gap, Token},
};

/// What says that a name comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Cue {
    /// "Mrs." or "/s/".
    Title,
    /// "Name:", "Tenant:" or "Dear", on the same line.
    Label,
    /// "Last name" over a field or a column.
    Heading,
    /// A label before a gap, where another label could as well follow.
    Distant,
}

/// The end of a name that starts after a cue.
pub(super) fn announced(scan: &Scan, start: usize) -> Option<(usize, Confidence)> {
    let first = scan.at(start);
    let is_cased =
        |token: &Token| token.is_capitalised() || !first.is_capitalised() && !token.is(Tag::Common);
    if first.is(Tag::Honorific) || !is_cased(first) {
        return None;
    }
    let end = name_end(scan, start, |token| is_cased(token) && can_be_name(token));
    let words = || scan.tokens(start..end).iter().filter(|token| token.text.len() > 1);
    words().next()?;
    let cue = cue(scan, start)?;

    let next = scan.at(end);
    let fills_field = !next.is_near() || next.is_mark() && next.text != ":";
    let has_several = words().count() > 1;
    let is_unmistakable = words().any(is_rare) || first.is(Tag::GivenName) && has_several;
    let has_form_word = words().any(|word| word.is(Tag::Form));
    let confidence = match cue {
        Cue::Title => High,
        _ if is_organisation(scan, start..end) => return None,
        _ if is_unmistakable && (fills_field || cue == Cue::Label) => High,
        _ if !fills_field => return None,
        Cue::Label | Cue::Heading if words().all(is_listed) => Medium,
        _ if has_form_word => return None,
        Cue::Label => Medium,
        _ if words().any(is_listed) => Medium,
        Cue::Heading if has_several => Low,
        _ => return None,
    };
    Some((end, confidence))
}

fn cue(scan: &Scan, start: usize) -> Option<Cue> {
    let (first, previous) = (scan.at(start), scan.before(start, 1));

    let is_signed = previous.text == "/" && scan.before(start, 2).text == "s";
    if (follows_honorific(scan, start) || is_signed) && (first.is_near() || first.gap == Gap::Line)
    {
        return Some(Cue::Title);
    }
    let has_colon = previous.text == ":";
    let starts_field = has_colon || !first.is_near() || previous.is_one_of(&[")", "_"]);
    let is_labelled = scan.lead(start).is_some_and(|lead| {
        let label = scan.at(lead);
        label.is(Tag::NameLabel) && !scan.before(lead, 1).is(Tag::Organisation)
            || label.is(Tag::Greeting)
            || label.is(Tag::Role) && starts_field
    });
    let heading = scan.heading(start);
    if is_labelled && (first.is_near() || has_colon && first.gap == Gap::Column) {
        Some(Cue::Label)
    } else if heading.has(Tag::NameLabel) && !heading.has(Tag::Organisation) {
        Some(Cue::Heading)
    } else {
        is_labelled.then_some(Cue::Distant)
    }
}

/// The line above an address, if it has only a few capitalised words that no form uses.
pub(super) fn addressee(scan: &Scan, street: usize) -> Option<Range<usize>> {
    if scan.at(street).is_near() || scan.kind_at(street) != Some(Kind::Address) {
        return None;
    }
    let line = scan.cell_above(street)?;
    let end = name_end(scan, line.start, |token| token.is_capitalised() && can_be_name(token));
    (line.len() > 1 && end == line.end && !is_organisation(scan, line.clone())).then_some(line)
}
