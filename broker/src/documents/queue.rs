//! Reads the files that were added, one after another, whichever page is shown.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use casework::{
    StorageError,
    documents::{Document, Kind},
};
use futures_util::future::{AbortHandle, abortable};
use locker::Reading;
use pagetext::{Pictures, Unreadable};
use ui::{
    Watched,
    files::{File, FileSource},
};
use web_sys::Blob;

use super::{
    models,
    reader::{ReadError, Reader},
    readings,
};
use crate::state::{CaseFeature, OpenCase};

#[derive(Default)]
pub(super) struct Queue {
    /// A job leaves once its document is stored.
    pub jobs: Watched<Vec<Job>>,
    next_id: Cell<u32>,
    is_running: Cell<bool>,
    /// The job that is being read, and the way to stop that.
    reading: RefCell<Option<(u32, AbortHandle)>>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Job {
    pub id: u32,
    pub name: String,
    pub stage: Stage,
    source: Source,
    password: Option<String>,
}

#[derive(Clone, PartialEq)]
enum Source {
    New(File),
    /// It is read again, now that there is OCR.
    Stored(Document),
}

#[derive(Clone, PartialEq)]
pub(super) enum Stage {
    Waiting,
    Opening,
    Reading {
        done: usize,
        pages: usize,
    },
    Saving,
    NeedsPassword {
        was_wrong: bool,
    },
    /// It follows the file's name and a colon.
    Refused(String),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("it was not saved. {0}")]
    Storage(#[from] StorageError),
    #[error("the case has this file already, as document {0}.")]
    Repeated(usize),
    #[error("the OCR models did not load. Check the connection, and try again.")]
    NoModels,
}

impl CaseFeature for Queue {
    fn close(&self) {
        self.jobs.replace(Vec::new());
        self.reading.take().iter().for_each(|(_, reading)| reading.abort());
    }
}

pub(super) fn add(case: &Rc<OpenCase>, files: Vec<File>) {
    for file in files {
        case.feature::<Queue>().push(file.name(), Source::New(file), None);
    }
    run(case);
}

pub(super) fn read_again(case: &Rc<OpenCase>, document: Document, earlier: &Reading) {
    let (queue, source) = (case.feature::<Queue>(), Source::Stored(document));
    queue.change(|jobs| {
        jobs.retain(|job| job.source != source || !matches!(job.stage, Stage::Refused(_)));
    });
    if queue.jobs.borrow().iter().all(|job| job.source != source) {
        queue.push(earlier.name.clone(), source, earlier.password.clone());
    }
    run(case);
}

pub(super) fn try_password(case: &Rc<OpenCase>, id: u32, password: String) {
    case.feature::<Queue>().update(id, |job| {
        job.password = Some(password);
        job.stage = Stage::Waiting;
    });
    run(case);
}

fn run(case: &Rc<OpenCase>) {
    let (queue, case) = (case.feature::<Queue>(), case.clone());
    if queue.is_running.replace(true) {
        return;
    }
    web::spawn(async move {
        while let Some(job) = queue.jobs.get().into_iter().find(|job| job.stage == Stage::Waiting) {
            match queue.work_on(&case, &job).await {
                Ok(()) => queue.remove(job.id),
                Err(failure) => queue.update(job.id, |job| job.stage = failure.into()),
            }
        }
        queue.is_running.set(false);
    });
}

impl Queue {
    /// Cancels a job, or clears away one that has failed.
    pub(super) fn remove(&self, id: u32) {
        if let Some((_, reading)) = self.reading.borrow_mut().take_if(|(it, _)| *it == id) {
            reading.abort();
        }
        self.change(|jobs| jobs.retain(|job| job.id != id));
    }

    fn push(&self, name: String, source: Source, password: Option<String>) {
        let id = self.next_id.replace(self.next_id.get() + 1);
        self.change(|jobs| jobs.push(Job { id, name, stage: Stage::Waiting, source, password }));
    }

    fn update(&self, id: u32, change: impl FnOnce(&mut Job)) {
        self.change(|jobs| _ = jobs.iter_mut().find(|job| job.id == id).map(change));
    }

    fn change(&self, change: impl FnOnce(&mut Vec<Job>)) {
        let mut jobs = self.jobs.get();
        change(&mut jobs);
        self.jobs.replace(jobs);
    }

    /// Nothing is stored until the whole file is read, so cancelling leaves nothing behind.
    async fn work_on(&self, case: &OpenCase, job: &Job) -> Result<(), Failure> {
        let (reading, handle) = abortable(self.read(case, job));
        self.reading.replace(Some((job.id, handle)));
        let reading = reading.await;
        self.reading.take();
        let Ok(reading) = reading else { return Ok(()) };
        let mut contents = reading?.to_contents();

        self.update(job.id, |job| job.stage = Stage::Saving);
        let before = case.locker();
        let repeated = match &job.source {
            Source::New(file) => {
                let file = case.writer().add_document(&FileSource(file.clone()), &contents).await?;
                before.document(file)
            }
            Source::Stored(document) => {
                if document.kind != Kind::Other {
                    contents.kind = document.kind;
                }
                case.writer().replace_contents(document.file, &contents).await?;
                None
            }
        };
        case.notify();
        repeated.map_or(Ok(()), |earlier| Err(Failure::Repeated(earlier.number)))
    }

    async fn read(&self, case: &OpenCase, job: &Job) -> Result<Reading, Failure> {
        self.update(job.id, |job| job.stage = Stage::Opening);
        let file: Blob = match &job.source {
            Source::New(file) => file.clone().into(),
            Source::Stored(document) => readings::file(case, document).await?,
        };
        let (mut reader, format, count) = Reader::open(&file, job.password.clone()).await?;
        let (mut pages, mut has_tried_ocr) = (Vec::new(), false);
        for index in 0..count {
            self.update(job.id, |job| job.stage = Stage::Reading { done: index, pages: count });
            let mut page = reader.read(index).await?;
            if page.pictures == Pictures::Unread && !has_tried_ocr {
                has_tried_ocr = true;
                match models::download().await {
                    Some(models) if reader.load_models(&models).await? => {
                        page = reader.read(index).await?;
                    }
                    _ if matches!(job.source, Source::Stored(_)) => return Err(Failure::NoModels),
                    // The picture can still be viewed and cited, and read later.
                    _ => {}
                }
            }
            pages.push(page);
        }
        Ok(Reading::new(job.name.clone(), format, job.password.clone(), pages))
    }
}

impl From<Failure> for Stage {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Read(ReadError::Unreadable(Unreadable::NeedsPassword)) => {
                Self::NeedsPassword { was_wrong: false }
            }
            Failure::Read(ReadError::Unreadable(Unreadable::WrongPassword)) => {
                Self::NeedsPassword { was_wrong: true }
            }
            other => Self::Refused(other.to_string()),
        }
    }
}
