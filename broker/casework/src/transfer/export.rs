//! Writing a file of cases.

use std::io::{self, Write};

use attest::request::CaseId;
use vault::records::Records;

use super::items::{FORMAT, Item, write_frame, write_item};
use crate::{
    StorageError,
    settings::Settings,
    store::{CaseStore, kept_blobs},
};

/// What went into a file.
#[derive(Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct ExportReport {
    /// How many cases it has.
    pub saved: usize,
    /// A sentence for each case that it lacks, wholly or in part.
    pub problems: Vec<String>,
}

/// Writes these cases with their blobs, and for a backup the `settings` and the office's keys.
/// `file` should be a [`vault::stream::Sealer`]. A case that cannot be read does not keep the others
/// from being saved.
pub async fn export<R: Records + Clone>(
    store: &CaseStore<R>,
    ids: &[CaseId],
    settings: Option<Settings>,
    file: &mut impl Write,
) -> io::Result<ExportReport> {
    let mut report = ExportReport::default();
    let mut office_keys = None;
    if settings.is_some() {
        match store.office_keys().await {
            Ok(keys) => office_keys = Some(keys).filter(|keys| !keys.is_empty()),
            Err(_) => report.problems.push("The office's key is damaged, and not in it.".into()),
        }
    }
    write_item(file, &Item::Start { format: FORMAT, settings, office_keys })?;
    for id in ids {
        let copy = match store.copy(id).await {
            Ok(copy) => copy,
            Err(error) => {
                report.problems.push(format!("Case {id} is not in it. {error}"));
                continue;
            }
        };
        write_item(file, &Item::Case((&copy).into()))?;
        report.saved += 1;
        for hash in kept_blobs(copy.history()) {
            write_item(file, &Item::Blob(hash))?;
            match store.read_blob(id, hash, &mut |chunk| write_frame(file, chunk)).await {
                Ok(()) => {}
                // A frame may be half written, and nothing after it could then be read.
                Err(StorageError::Records(error)) => return Err(io::Error::other(error)),
                Err(error) => report.problems.push(format!("Case {id} lacks a file. {error}")),
            }
            write_frame(file, &[])?;
        }
    }
    Ok(report)
}
