//! Unicode normalisation. The tables would add 55 kB to a page, so WebAssembly uses those of its
//! JavaScript engine. Unicode promises that a character's normal forms never change, so both agree.

pub use engine::{nfkc, nfkd, without_marks};

#[cfg(not(target_arch = "wasm32"))]
mod engine {
    use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

    pub fn nfkc(text: &str) -> String {
        text.nfkc().collect()
    }

    pub fn nfkd(text: &str) -> String {
        text.nfkd().collect()
    }

    /// [`nfkd`], less its accents and other combining marks.
    pub fn without_marks(text: &str) -> String {
        text.nfkd().filter(|&c| !is_combining_mark(c)).collect()
    }
}

#[cfg(target_arch = "wasm32")]
mod engine {
    use js_sys::{JsString, RegExp};

    pub fn nfkc(text: &str) -> String {
        JsString::from(text).normalize("NFKC").into()
    }

    pub fn nfkd(text: &str) -> String {
        JsString::from(text).normalize("NFKD").into()
    }

    /// [`nfkd`], less its accents and other combining marks.
    pub fn without_marks(text: &str) -> String {
        // A search takes every name in an extract through here.
        if text.is_ascii() {
            return text.to_owned();
        }
        let marks = RegExp::new(r"\p{M}", "gu");
        JsString::from(text).normalize("NFKD").replace_by_pattern(&marks, "").into()
    }
}
