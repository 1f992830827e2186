//! The records that a cell of `cases.csv` lists for one agency.

use anyhow::{Context, Result, bail, ensure};
use attest::{
    record::Record,
    request::Terms,
    schema::{ADULTS_TERM, Records},
};
use issuer::extract::{Adult, Extract, Row};

use super::columns::CASES;

const SEPARATOR: char = ';';
/// Stands in a list for an adult who has no record.
const NONE: &str = "none";

pub(super) struct Listed<'a> {
    /// The first row of each record.
    pub rows: Vec<Row<'a>>,
    /// The household's record, where the schema gathers rows.
    joint: Option<Record>,
}

impl<'a> Listed<'a> {
    /// Finds every record of `cell`. An ID that the extract lacks is an error and never an adult
    /// without a record, since a slip of the keyboard would then leave out an earner.
    pub(super) fn read(
        cell: &str,
        agency: &str,
        extract: &'a Extract,
        records: Option<&Records>,
        terms: &Terms,
    ) -> Result<Self> {
        let may_be_absent = records.is_some_and(|it| it.no_record_means.is_some());
        let per_adult = records.is_some_and(|it| it.one_record_per_adult);
        ensure!(may_be_absent || !cell.is_empty(), "{CASES} names no {agency} record.");
        // An ID may itself hold the separator.
        let ids: Vec<_> = match extract.only(cell) {
            Ok(_) => vec![cell],
            Err(_) => cell.split(SEPARATOR).map(str::trim).collect(),
        };
        ensure!(
            per_adult || ids.len() == 1,
            "{CASES} lists several {agency} records, {cell:?}, and that agency keeps one for a \
             household. Give one ID."
        );
        let mut adults = Vec::new();
        let mut rows = Vec::new();
        for id in ids {
            match extract.only(id) {
                Ok(row) => {
                    adults.push(Adult::Recorded(row));
                    rows.push(row);
                }
                Err(_) if may_be_absent && (id.is_empty() || id.eq_ignore_ascii_case(NONE)) => {
                    adults.push(Adult::Unrecorded);
                }
                Err(error) if may_be_absent => {
                    bail!("the {agency} record {id:?}: {error} Write {NONE} if there is no record.")
                }
                Err(error) => return Err(error).context(format!("the {agency} record {id:?}")),
            }
        }
        if records.is_none() {
            return Ok(Self { rows, joint: None });
        }
        let declared = terms.declared.get(ADULTS_TERM).filter(|_| per_adult);
        let count = declared.map_or(adults.len(), |count| *count as usize);
        // A cell with no ID at all says that nobody has a record.
        if rows.is_empty() {
            adults.resize(count, Adult::Unrecorded);
        }
        let joint = extract.joint_record(&adults, count).with_context(|| {
            format!("{cell:?} must give each adult's {agency} record once, or {NONE}, between semicolons")
        })?;
        Ok(Self { rows, joint: Some(joint) })
    }

    /// What the agency answers from.
    pub(super) fn record(self) -> Record {
        self.joint.unwrap_or_else(|| self.rows[0].record())
    }
}
