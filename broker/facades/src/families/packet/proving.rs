//! `verify_redaction` and `export_packet`: checking the finished file, and asking to let it out.

use std::{collections::BTreeSet, rc::Rc};

use packet::{AssistantView, Step, Stopped};
use redaction::proof::Fault;
use schemars::JsonSchema;
use screening::findings::Findings;
use serde::Serialize;

use super::references::{Decision, define};
use crate::{Call, Definition, Failure, NoArguments, Tool, families::common::cancellation};

const MOST_PAGES_LISTED: usize = 50;

pub(super) struct VerifyRedaction(pub Rc<AssistantView>);

#[derive(Serialize, JsonSchema)]
pub(super) struct Verdict {
    passed: bool,
    pages: usize,
    /// Only if it passed. False means that there was no OCR.
    pixels_checked: Option<bool>,
    /// Only if it failed. They are pages of the packet, and the caseworker is told the rest.
    failed_pages: Option<Vec<usize>>,
}

impl Tool for VerifyRedaction {
    type Input = NoArguments;
    type Reply = Verdict;

    fn definition(&self) -> Definition {
        define(
            "verify_redaction",
            "Verify the packet",
            "Reopen the finished file and look for every removed value in its text, its raw data and, where there is OCR, its pixels. export_packet exists only once this has passed, and goes again if a mark changes.",
        )
        .read_only()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_made()
    }

    async fn run(&self, _: &Call<'_>, _: NoArguments) -> Result<Verdict, Failure> {
        match self.0.verify().await? {
            Step::Verified(verified) => Ok(Verdict {
                passed: true,
                pages: verified.contents.pages.len(),
                pixels_checked: Some(verified.file.has_checked_pixels()),
                failed_pages: None,
            }),
            Step::Refused(contents, report) => {
                let pages: BTreeSet<_> = report.faults.iter().filter_map(Fault::page).collect();
                let failed_pages = Some(pages.into_iter().take(MOST_PAGES_LISTED).collect());
                Ok(Verdict {
                    passed: false,
                    pages: contents.pages.len(),
                    pixels_checked: None,
                    failed_pages,
                })
            }
            _ => Err(Stopped::Outdated.into()),
        }
    }
}

pub(super) struct ExportPacket(pub Rc<AssistantView>);

impl Tool for ExportPacket {
    type Input = NoArguments;
    type Reply = Decision;

    fn definition(&self) -> Definition {
        define(
            "export_packet",
            "Ask the caseworker to export the packet",
            "Ask the caseworker to export the verified packet, and wait for the decision. The file is saved on the caseworker's computer. You do not get it, and it is sent to nobody.",
        )
        .consequential()
        .reports_cancellation()
    }

    fn exists(&self, _: &Findings) -> bool {
        self.0.is_verified()
    }

    async fn run(&self, call: &Call<'_>, _: NoArguments) -> Result<Decision, Failure> {
        Ok(Decision { status: self.0.export(cancellation(call)).await? })
    }
}
