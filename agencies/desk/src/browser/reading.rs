//! Reads an extract from a file a slice at a time, so that the page goes on drawing.

use std::{cell::Cell, error::Error, rc::Rc};

use issuer::extract::{
    Census, Choices, Extract, ExtractError, MOST_BYTES, Reader, Sheet, Worksheet, find_sheet,
    is_workbook,
};
use js_sys::{Array, Promise, Uint8Array};
use ui::files::{File, FileError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::MessageChannel;
use yew::Callback;

use super::module::Module;
use crate::desk::DeskState;

/// Each read from the disk is this large, and is parsed in smaller slices.
const READ: u32 = 1 << 22;
const SLICE: usize = 1 << 16;
const ROWS_PER_STEP: usize = 500;
/// How long the page may go without drawing.
const LONGEST_BLOCK_MS: i64 = 30;

/// Reports progress and yields to the browser's event loop, at most once per [`LONGEST_BLOCK_MS`].
struct Throttle {
    onprogress: Callback<(&'static str, f64)>,
    since: Cell<i64>,
}

impl Throttle {
    fn pause(&self, label: &'static str, done: f64) -> Promise {
        let now = web::moment().0;
        let due = (now - self.since.get()).abs() >= LONGEST_BLOCK_MS;
        let Some(channel) = due.then(MessageChannel::new).and_then(Result::ok) else {
            return Promise::resolve(&JsValue::NULL);
        };
        self.since.set(now);
        self.onprogress.emit((label, done));
        // A timer would be slowed to once a second while the tab is in the background.
        Promise::new(&mut |resolve, _| {
            channel.port1().set_onmessage(Some(&resolve));
            channel.port2().post_message(&JsValue::NULL).ok();
        })
    }

    /// Gives `done` of `all` as the progress, and ends the work if the desk has been locked.
    async fn step(
        &self,
        state: &DeskState,
        label: &'static str,
        (done, all): (usize, usize),
    ) -> Result<(), Box<dyn Error>> {
        let [done, all] = [done, all].map(|n| f64::from(u32::try_from(n).unwrap_or(u32::MAX)));
        JsFuture::from(self.pause(label, done / all)).await.ok();
        if state.closed.get() { Err("The desk was locked.".into()) } else { Ok(()) }
    }
}

/// A workbook's sheets, for staff to choose among. A CSV file has none.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct SheetList {
    /// Each sheet's name, and whether it is hidden.
    pub sheets: Vec<(String, bool)>,
    /// The position of the one that was read.
    pub current: Option<usize>,
}

/// Reads `file`. It fills in `list` even if the sheet then proves to be no extract.
pub(crate) async fn read_extract(
    state: &DeskState,
    file: &File,
    choices: &Choices,
    list: &mut SheetList,
    onprogress: Callback<(&'static str, f64)>,
) -> Result<Extract, Box<dyn Error>> {
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    let size = file.size() as u32;
    if u64::from(size) > MOST_BYTES {
        return Err(ExtractError::TooLarge.into());
    }
    let throttle = Rc::new(Throttle { onprogress, since: 0.into() });
    let (schema, today) = (state.schema(), web::today());
    let feed = async |reader: &mut Reader, bytes: &[u8], start: usize, all: usize| {
        for (slice, at) in bytes.chunks(SLICE).zip((start..).step_by(SLICE)) {
            reader.push(slice)?;
            throttle.step(state, "Reading the file (1 of 2)", (at, all)).await?;
        }
        Ok::<_, Box<dyn Error>>(())
    };
    // That an earlier file lacked a column says nothing about this one, so staff are asked again.
    let mut remembered = state.settings().mapping.clone();
    remembered.retain(|_, heading| heading.is_some());
    let mut reader;
    if is_workbook(&slice(file, 0, 4).await?.to_vec()) {
        let mut sheets = sheets(state, &slice(file, 0, size).await?, throttle.clone()).await?;
        list.sheets = sheets.iter().map(|it| (it.sheet.name.clone(), it.hidden)).collect();
        let position = find_sheet(&sheets, choices.sheet.as_deref(), schema, &remembered)?;
        list.current = Some(position);
        let chosen = sheets.swap_remove(position);
        drop(sheets);
        reader = Reader::of_worksheet(&chosen, schema, remembered, today).with_choices(choices);
        feed(&mut reader, chosen.sheet.csv.as_bytes(), 0, chosen.sheet.csv.len()).await?;
    } else {
        reader = Reader::new(schema, remembered, today, size.into())?
            .with_choices(choices)
            .with_census(&census(file, size).await?);
        for start in (0..size).step_by(READ as usize) {
            let bytes = slice(file, start, READ).await?.to_vec();
            feed(&mut reader, &bytes, start as usize, size as usize).await?;
        }
    }
    let mut checker = reader.finish()?;
    while checker.step(ROWS_PER_STEP) {
        throttle.step(state, "Checking the rows (2 of 2)", checker.progress()).await?;
    }
    Ok(checker.finish())
}

async fn census(file: &File, size: u32) -> Result<Census, Box<dyn Error>> {
    let mut census = Census::default();
    for start in (0..size).step_by(READ as usize) {
        census.push(&slice(file, start, READ).await?.to_vec())?;
    }
    Ok(census)
}

async fn slice(file: &File, start: u32, length: u32) -> Result<Uint8Array, FileError> {
    let read = async {
        let part =
            file.slice_with_f64_and_f64(start.into(), f64::from(start) + f64::from(length))?;
        JsFuture::from(part.array_buffer()).await
    };
    read.await
        .map(|buffer| Uint8Array::new(&buffer))
        .map_err(|_| FileError::Unreadable(file.name()))
}

async fn sheets(
    state: &DeskState,
    bytes: &Uint8Array,
    throttle: Rc<Throttle>,
) -> Result<Vec<Worksheet>, String> {
    let pause = Closure::<dyn Fn(f64) -> Promise>::new(move |done| {
        throttle.pause("Opening the workbook", done)
    });
    let module = Module::load(&state.site, "workbook").await?;
    let sheets =
        module.call("sheets", &Array::of2(bytes, pause.as_ref())).await.map_err(|error| {
            let crashed =
                || "The workbook is damaged or too large. Reload the page, and use CSV.".into();
            error.as_string().unwrap_or_else(crashed)
        })?;
    let sheet = |fields: JsValue| {
        let fields = Array::from(&fields);
        let [name, csv] = [0, 1].map(|at| fields.get(at).as_string().unwrap_or_default());
        let mut sheet = Worksheet::from(Sheet { name, csv });
        sheet.hidden = fields.get(2).is_truthy();
        sheet.counts_from_1904 = fields.get(3).is_truthy();
        sheet
    };
    Ok(Array::from(&sheets).iter().map(sheet).collect())
}
