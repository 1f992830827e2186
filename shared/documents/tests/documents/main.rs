//! Reading and drawing invented documents. OCR needs the models that `smoke/setup.sh` installs.

#![cfg(test)]

mod covered;
mod ocr;
mod pdf;
mod pictures;
mod refusals;
mod support;
mod text;
