//! Rewrites a module so that it compresses better, and does exactly what it did.

use std::{borrow::Cow, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, ImportSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, ImportSectionReader,
    KnownCustom, Name, Parser, Payload, TypeRef,
};

/// wasm-bindgen ends each import's name in a hash, which no compression can shorten.
const HASHED: &str = "__wbg_";

/// The module and its script, with functions in the order of their names and imports numbered.
/// The copies of a generic function are nearly alike, and this puts them side by side.
pub(crate) fn arrange(module: &[u8], script: &str) -> Result<(Vec<u8>, String)> {
    let (mut imported, mut names) = (0, Vec::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => names = vec![""; functions.count() as usize],
            Payload::CustomSection(section) => read_names(&section, imported, &mut names)?,
            _ => {}
        }
    }
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&function| without_hash(names[function]));
    let mut indices: Vec<_> = (0..).take(imported + order.len()).collect();
    for (&function, index) in order.iter().zip(u32::try_from(imported)?..) {
        indices[imported + function] = index;
    }
    let (mut arranger, mut output) =
        (Arranger { order, indices, script: script.to_owned() }, Module::new());
    arranger.parse_core_module(&mut output, Parser::new(0), module)?;
    Ok((output.finish(), arranger.script))
}

fn read_names<'a>(
    section: &CustomSectionReader<'a>,
    imported: usize,
    names: &mut [&'a str],
) -> Result<()> {
    let KnownCustom::Name(subsections) = section.as_known() else { return Ok(()) };
    for subsection in subsections {
        let Name::Function(namings) = subsection? else { continue };
        for naming in namings {
            let naming = naming?;
            if let Some(function) = (naming.index as usize).checked_sub(imported) {
                names[function] = naming.name;
            }
        }
    }
    Ok(())
}

/// Copies differ only in the hash that ends their names. Without it, they stay in order of size.
fn without_hash(symbol: &str) -> &str {
    symbol.rsplit_once("17h").map_or(symbol, |(path, _)| path)
}

struct Arranger {
    /// For each place among the module's own functions, the one that goes there.
    order: Vec<usize>,
    /// Each function's new index. Imported ones count, and keep theirs.
    indices: Vec<u32>,
    script: String,
}

impl Reencode for Arranger {
    type Error = Infallible;

    fn function_index(&mut self, function: u32) -> Result<u32, Error> {
        Ok(self.indices[function as usize])
    }

    fn parse_import_section(
        &mut self,
        imports: &mut ImportSection,
        section: ImportSectionReader,
    ) -> Result<(), Error> {
        for (number, import) in section.into_imports().enumerate() {
            let import = import?;
            let mut name = Cow::from(import.name);
            if name.starts_with(HASHED) {
                name = format!("_{number}").into();
                self.script = self.script.replace(import.name, &name);
            }
            imports.import(import.module, &name, self.entity_type(import.ty)?);
        }
        Ok(())
    }

    fn parse_function_section(
        &mut self,
        functions: &mut FunctionSection,
        section: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &function in &self.order {
            functions.function(types[function]);
        }
        Ok(())
    }

    fn parse_code_section(
        &mut self,
        code: &mut CodeSection,
        section: CodeSectionReader,
    ) -> Result<(), Error> {
        let bodies = section.into_iter().collect::<Result<Vec<_>, _>>()?;
        let mut order = self.order.clone().into_iter();
        order.try_for_each(|function| self.parse_function_body(code, bodies[function].clone()))
    }

    /// These hold names and the like, which a browser does not need.
    fn parse_custom_section(
        &mut self,
        _: &mut Module,
        _: CustomSectionReader,
    ) -> Result<(), Error> {
        Ok(())
    }
}
