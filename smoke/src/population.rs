//! Households that nothing was tuned on, in any number.

use std::{collections::BTreeMap, fs::File, path::Path};

use anyhow::{Context, Result};
use csv::{StringRecord, Writer};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tempfile::TempDir;

use crate::repository;

/// The id of the household at `index`.
pub fn case_id(index: usize) -> String {
    format!("mixed-{index:06}")
}

/// A folder for `attestry simulate`, the same on every run. Each household takes its members from
/// one sample, its work and money from a second and its home from a third. Its income is then
/// scaled by 0.5 to 1.5.
pub fn mixed(count: usize) -> Result<TempDir> {
    let (folder, mut rng) = (tempfile::tempdir()?, StdRng::seed_from_u64(2026));
    let copy = |name| Table::copy(name, folder.path());
    let (mut cases, mut extracts) = (copy("cases")?, BTreeMap::new());
    for agency in ["health", "housing", "revenue"] {
        let mut extract = copy(agency)?;
        extract.rows.sort_by(|a, b| a[0].cmp(&b[0]));
        extracts.insert(agency, extract);
    }
    for id in (0..count).map(case_id) {
        let case = cases.draw(&mut rng)?;
        for (&agency, extract) in &mut extracts {
            let mut row = extract.draw(&mut rng)?;
            // The declared size goes with the members.
            if agency == "health" {
                let at = extract.rows.binary_search_by(|row| row[0].cmp(&case["health_record_id"]));
                row = extract.row(at.ok().context("a sample has no health record")?);
            }
            if let Some(income) = row.get_mut("annual_gross_income") {
                let scaled = income.parse::<f64>()? * rng.random_range(0.5..1.5);
                *income = format!("{scaled:.0}");
            }
            extract.write(&row, &id)?;
        }
        cases.write(&case, &id)?;
    }
    Ok(folder)
}

type Row = BTreeMap<String, String>;

/// One of the samples' files, and the file that takes its place.
struct Table {
    columns: StringRecord,
    rows: Vec<StringRecord>,
    out: Writer<File>,
}

impl Table {
    fn copy(name: &str, folder: &Path) -> Result<Self> {
        let file = format!("{name}.csv");
        let mut samples = csv::Reader::from_path(repository("shared/households").join(&file))?;
        let (columns, mut out) =
            (samples.headers()?.clone(), Writer::from_path(folder.join(file))?);
        out.write_record(&columns)?;
        Ok(Self { columns, rows: samples.records().collect::<Result<_, _>>()?, out })
    }

    fn row(&self, index: usize) -> Row {
        self.named(&self.rows[index])
    }

    fn draw(&self, rng: &mut StdRng) -> Result<Row> {
        Ok(self.named(self.rows.choose(rng).context("there are no samples")?))
    }

    fn named(&self, cells: &StringRecord) -> Row {
        self.columns.iter().zip(cells).map(|(name, cell)| (name.into(), cell.into())).collect()
    }

    /// A case and its three records all go by `id`.
    fn write(&mut self, row: &Row, id: &str) -> Result<()> {
        let cell = |name: &str| if name.ends_with("_id") { id } else { &row[name] };
        Ok(self.out.write_record(self.columns.iter().map(cell))?)
    }
}
