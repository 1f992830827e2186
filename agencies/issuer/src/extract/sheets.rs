//! A workbook's sheets, and which of them holds the extract.

use attest::schema::Schema;

use super::{ExtractError, Mapping, header};

/// One sheet of a workbook.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sheet {
    pub name: String,
    /// For [`super::Reader::of_sheet`], which also reads its marks of merged and uncalculated cells.
    pub csv: String,
}

/// A sheet, with what its workbook says about it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worksheet {
    /// Its name and cells.
    pub sheet: Sheet,
    /// A hidden sheet is read only when staff choose it.
    pub hidden: bool,
    /// The workbook counts its days from 1904, and not from 1900.
    pub counts_from_1904: bool,
}

impl From<Sheet> for Worksheet {
    fn from(sheet: Sheet) -> Self {
        Self { sheet, hidden: false, counts_from_1904: false }
    }
}

/// The one sheet that holds the extract.
pub fn choose_sheet(
    sheets: Vec<Sheet>,
    schema: &Schema,
    mapping: &Mapping,
) -> Result<Sheet, ExtractError> {
    let mut sheets: Vec<Worksheet> = sheets.into_iter().map(Worksheet::from).collect();
    let position = find_sheet(&sheets, None, schema, mapping)?;
    Ok(sheets.swap_remove(position).sheet)
}

/// The position of the sheet that staff have `chosen`. If they chose none, it is the one visible
/// sheet that has every column or, failing that, the one that has the most.
pub fn find_sheet(
    sheets: &[Worksheet],
    chosen: Option<&str>,
    schema: &Schema,
    mapping: &Mapping,
) -> Result<usize, ExtractError> {
    let name = |position: usize| sheets[position].sheet.name.clone();
    if let Some(chosen) = chosen {
        // A workbook cannot have two sheets whose names differ only in case.
        let is_named = |it: &Worksheet| it.sheet.name.to_lowercase() == chosen.to_lowercase();
        return sheets.iter().position(is_named).ok_or_else(|| {
            let names: Vec<_> = (0..sheets.len()).map(name).collect();
            ExtractError::Workbook(format!(
                "it has no sheet \"{chosen}\", only {}",
                names.join(", ")
            ))
        });
    }
    let visible = sheets.iter().enumerate().filter(|(_, it)| !it.hidden);
    let rated: Vec<_> = visible
        .filter_map(|(position, Worksheet { sheet, .. })| {
            Some((header::rate(&sheet.csv, schema, mapping)?, sheet.csv.len(), position))
        })
        .collect();
    let complete = rated.iter().filter(|(rating, ..)| rating.is_complete);
    let names: Vec<_> = complete.map(|&(.., position)| name(position)).collect();
    if names.len() > 1 {
        return Err(ExtractError::SeveralSheets(names));
    }
    rated.into_iter().max().map(|(.., position)| position).ok_or(ExtractError::Empty)
}
