//! Cells that hold a word: text, yes or no, one of some choices, a state.

use attest::{record::Value, schema::Column};

use super::{Fault, key, number::ROUNDED};

const YES: [&str; 5] = ["yes", "y", "true", "t", "1"];
const NO: [&str; 5] = ["no", "n", "false", "f", "0"];

/// Each postal code with its name, and any customary abbreviation, as [`key`] writes them.
const STATES: &str = "MA massachusetts mass,AL alabama,AK alaska,AZ arizona,AR arkansas,\
    CA california calif,CO colorado,CT connecticut conn,DE delaware,\
    DC districtofcolumbia washingtondc,FL florida fla,GA georgia,HI hawaii,ID idaho,IL illinois,\
    IN indiana,IA iowa,KS kansas,KY kentucky,LA louisiana,ME maine,MD maryland,MI michigan,\
    MN minnesota,MS mississippi,MO missouri,MT montana,NE nebraska,NV nevada,NH newhampshire,\
    NJ newjersey,NM newmexico,NY newyork,NC northcarolina,ND northdakota,OH ohio,OK oklahoma,\
    OR oregon,PA pennsylvania,RI rhodeisland,SC southcarolina,SD southdakota,TN tennessee,\
    TX texas,UT utah,VT vermont,VA virginia,WA washington,WV westvirginia,WI wisconsin,\
    WY wyoming,AS americansamoa,GU guam,MP northernmarianaislands,PR puertorico,\
    VI virginislands usvirginislands";

pub(super) fn text(text: &str) -> Result<Value, Fault> {
    if is_rounded(text) { Err(ROUNDED) } else { Ok(Value::Word(text.to_owned())) }
}

/// Whether this is what a spreadsheet makes of a long ID: `1.23457E+11`.
pub(super) fn is_rounded(text: &str) -> bool {
    matches!(text.as_bytes(), [b'1'..=b'9', b'.', .., b'E', b'+', _, _])
}

pub(super) fn flag(text: &str) -> Result<Value, Fault> {
    // "yes." and "1.00" are "yes" and "1".
    let pointed = text.split_once('.').filter(|(_, after)| after.bytes().all(|byte| byte == b'0'));
    let text = pointed.map_or(text, |(before, _)| before);
    let among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if among(&NO) {
        Ok(Value::Flag(false))
    } else {
        among(&YES).then_some(Value::Flag(true)).ok_or(Fault::Unreadable)
    }
}

pub(super) fn choice(text: &str, column: &Column) -> Result<Value, Fault> {
    if column.choices.contains_key(text) {
        return Ok(Value::Word(text.to_owned()));
    }
    let wanted = plain(text)?;
    let mut choices = column.choices.iter();
    let found = choices.find(|(choice, others)| {
        others.iter().chain([*choice]).any(|spelling| key(spelling) == wanted)
    });
    found.map(|(choice, _)| Value::Word(choice.clone())).ok_or(Fault::Unreadable)
}

pub(super) fn us_state(text: &str) -> Result<Value, Fault> {
    let wanted = plain(text)?;
    let named = |state: &&str| state.split(' ').any(|name| name.eq_ignore_ascii_case(&wanted));
    let state = STATES.split(',').find(named).ok_or(Fault::Unreadable)?;
    Ok(Value::Word(state[..2].to_owned()))
}

/// The word's key, unless whoever wrote it was in doubt: `renter?` is not `renter`.
fn plain(text: &str) -> Result<String, Fault> {
    if text.contains('?') { Err(Fault::Unreadable) } else { Ok(key(text)) }
}
