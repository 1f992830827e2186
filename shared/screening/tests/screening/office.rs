//! The shipped rules, loaded for tests.

use std::rc::Rc;

use attest::schema::Schema;
use screening::rules::Rulebook;

pub(crate) const PACK: &str = include_str!("../../../packs/massachusetts.toml");

pub(crate) fn schemas() -> Vec<Schema> {
    [
        include_str!("../../../../agencies/revenue/schema.toml"),
        include_str!("../../../../agencies/health/schema.toml"),
        include_str!("../../../../agencies/housing/schema.toml"),
    ]
    .map(|text| toml::from_str(text).expect("the schema parses"))
    .into()
}

pub(crate) fn book() -> Rc<Rulebook> {
    thread_local!(static BOOK: Rc<Rulebook> = Rulebook::new(toml::from_str(PACK).expect("the pack parses"), schemas()));
    BOOK.with(Rc::clone)
}
