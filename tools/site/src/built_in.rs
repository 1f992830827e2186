//! The rule packs, schemas and invented households that every `attestry` carries.

use std::sync::LazyLock;

use anyhow::{Result, anyhow};
use attest::schema::{RecordCheck, Schema};
use screening::{guidance::Guidance, pack::Pack};

use crate::source::Source;

/// Each name with the text of a file in the repository, or of two in a row.
macro_rules! embedded {
    ($($name:literal: $path:literal $(+ $more:literal)?),* $(,)?) => {
        &[$(($name, concat!(
            include_str!(concat!("../../../", $path)),
            $(include_str!(concat!("../../../", $more)))?
        ))),*]
    };
}

type Table = &'static [(&'static str, &'static str)];

/// A demonstration: an `attestry.toml` and the households to try it on.
#[derive(Debug)]
pub struct Scenario {
    pub name: &'static str,
    files: Table,
}

pub static SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "massachusetts",
        files: embedded! {
            "attestry.toml": "shared/scenarios/massachusetts/attestry.toml",
            "cases.csv": "shared/households/cases.csv",
            "revenue.csv": "shared/households/revenue.csv",
            "health.csv": "shared/households/health.csv",
            "housing.csv": "shared/households/housing.csv",
        },
    },
    Scenario {
        name: "north-carolina",
        files: embedded! {
            "attestry.toml": "shared/scenarios/north-carolina/attestry.toml",
            "cases.csv": "shared/scenarios/north-carolina/households/cases.csv",
            "social.csv": "shared/scenarios/north-carolina/households/social.csv",
            "wages.csv": "shared/scenarios/north-carolina/households/wages.csv",
        },
    },
    Scenario {
        name: "rental",
        files: embedded! {
            "attestry.toml": "shared/scenarios/rental/attestry.toml",
            "cases.csv": "shared/scenarios/rental/households/cases.csv",
            "employer.csv": "shared/scenarios/rental/households/employer.csv",
            "registry.csv": "shared/scenarios/rental/households/registry.csv",
        },
    },
];

static PACKS: Table = embedded! {
    "massachusetts": "shared/packs/massachusetts-2027.toml",
    "massachusetts-2026": "shared/packs/massachusetts.toml" + "shared/packs/massachusetts-guidance.toml",
    "north-carolina": "shared/scenarios/north-carolina/north-carolina.toml",
    "rental": "shared/scenarios/rental/rental.toml",
};

static SCHEMAS: Table = embedded! {
    "revenue": "agencies/revenue/schema.toml",
    "health": "agencies/health/schema.toml",
    "housing": "agencies/housing/schema.toml",
    "social": "shared/scenarios/north-carolina/social.toml",
    "wages": "shared/scenarios/north-carolina/wages.toml",
    "employer": "shared/scenarios/rental/employer.toml",
    "registry": "shared/scenarios/rental/registry.toml",
};

/// Each built-in pack that has replaced another, with the name of that one.
const REPLACED: Table = &[("massachusetts", "massachusetts-2026")];

/// The name of the version before the built-in pack called `name`.
pub(crate) fn earlier_pack(name: &str) -> Option<&'static str> {
    find(REPLACED, name)
}

impl Scenario {
    pub fn file(&self, name: &str) -> Option<&'static str> {
        find(self.files, name)
    }
}

fn find(table: Table, name: &str) -> Option<&'static str> {
    table.iter().find(|(found, _)| *found == name).map(|(_, text)| *text)
}

/// A rule pack or a schema.
pub(crate) fn rules(name: &str) -> Result<Source> {
    let text = find(PACKS, name).or(find(SCHEMAS, name)).ok_or_else(|| {
        let names: Vec<_> = PACKS.iter().chain(SCHEMAS).map(|(name, _)| *name).collect();
        anyhow!(
            "No pack or schema called \"{name}\" is built in. Give the path of a .toml file, or \
             one of: {}.",
            names.join(", ")
        )
    })?;
    Ok(Source::new(&format!("{name} (built in)"), text))
}

/// The guidance for a pack that came without any: that of the built-in pack with the same rules.
///
/// Copies that `attestry init --editable` wrote earlier have none, and nor has a published pack.
pub(crate) fn guidance(pack: &Pack) -> Guidance {
    let packs = PACKS.iter().filter_map(|(name, text)| Source::new(name, text).parse_pack().ok());
    let mut same =
        packs.filter(|(built_in, _)| built_in.name == pack.name && built_in.hash() == pack.hash());
    same.find_map(|(_, guidance)| guidance).unwrap_or_default()
}

/// Gives a copy of a built-in schema the ranges that the built-in one states for the same columns.
///
/// `attestry init --editable` writes such copies, and an office keeps its own when it upgrades.
/// A column for which the copy states a range keeps that one alone.
pub fn with_built_in_ranges(mut schema: Schema) -> Schema {
    static MODELS: LazyLock<Vec<Schema>> = LazyLock::new(|| {
        SCHEMAS.iter().filter_map(|(name, text)| Source::new(name, text).parse().ok()).collect()
    });
    let inherited: Vec<_> = MODELS.iter().flat_map(|it| missing_ranges(&schema, it)).collect();
    schema.checks.extend(inherited);
    schema
}

fn missing_ranges(schema: &Schema, model: &Schema) -> Vec<RecordCheck> {
    let is_copied = |name: &&str| match (schema.column(name), model.column(name)) {
        (Some(own), Some(original)) => {
            own.kind == original.kind
                && (schema.agency == model.agency || own.label == original.label)
        }
        _ => false,
    };
    let is_missing = |check: &&RecordCheck| {
        check.range().is_some_and(|range| !schema.has_range(range.column()))
            && check.holds.names().iter().all(is_copied)
    };
    model.checks.iter().filter(is_missing).cloned().collect()
}
