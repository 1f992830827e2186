//! Declares `Message` from the English files, and lists the translation files to embed.

#[path = "src/files/fluent.rs"]
#[expect(dead_code, reason = "only the library reads `.en` and line numbers")]
mod fluent;

use std::{env, error::Error, fmt::Write, fs, path::Path};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let out = env::var("OUT_DIR")?;
    fs::write(Path::new(&out).join("messages.rs"), messages()?)?;
    fs::write(Path::new(&out).join("files.rs"), files()?)?;
    Ok(())
}

fn read(tag: &str, file: &str) -> Result<Vec<fluent::Entry>> {
    let path = format!("languages/{tag}/{file}");
    let entries = fluent::parse(&fs::read_to_string(&path)?);
    Ok(entries.map_err(|mistakes| format!("{path}: {mistakes:?}"))?)
}

fn messages() -> Result<String> {
    let mut code = String::from("messages! {\n");
    for (file, is_required) in [("papers.ftl", true), ("paperless.ftl", false)] {
        let spanish = read("es", file)?;
        for fluent::Entry { id, text, .. } in read("en", file)? {
            let translated = spanish.iter().find(|entry| entry.id == id);
            let translated = translated.ok_or(format!("languages/es/{file} lacks {id}"))?;
            let variant: String = id.split('_').map(capitalized).collect();
            writeln!(code, "{variant} {id:?} {text:?} {:?} {is_required};", translated.text)?;
        }
    }
    Ok(code + "}\n")
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

fn files() -> Result<String> {
    let mut rows = Vec::new();
    for language in fs::read_dir("languages")? {
        let language = language?;
        for file in fs::read_dir(language.path())? {
            let file = file?;
            let (tag, name) = (language.file_name(), file.file_name());
            let path = format!("/languages/{}/{}", tag.display(), name.display());
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))");
            rows.push(format!("(\"{}\", \"{}\", {text}),\n", tag.display(), name.display()));
        }
    }
    rows.sort();
    Ok(format!("&[\n{}]", rows.concat()))
}
