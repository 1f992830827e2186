//! A crate's top-level modules must not depend on each other in a cycle, so that a newcomer can
//! read them in some order.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{TokenStream, TokenTree};
use syn::{
    Item, UseTree,
    visit::{self, Visit},
};
use walkdir::{DirEntry, WalkDir};

use crate::office::repository;

/// It holds only aliases, which name an item's new path and are re-exported at its old one.
const EXEMPT: &str = "deprecated";

/// For each top-level module, the others that it names.
type Graph = BTreeMap<String, BTreeSet<String>>;

/// Collects the names that one file takes from the root of its crate.
struct RootNames {
    /// How many modules deep the code being visited is.
    depth: usize,
    names: BTreeSet<String>,
}

impl RootNames {
    fn add(&mut self, path: &[String]) {
        let supers = path.iter().take_while(|segment| *segment == "super").count();
        if path.first().is_some_and(|first| first == "crate") {
            self.names.extend(path.get(1).cloned());
        } else if supers == self.depth {
            self.names.extend(path.get(supers).cloned());
        }
    }

    /// `syn` leaves a macro's arguments as tokens, and a page is mostly `html!`.
    fn add_tokens(&mut self, tokens: TokenStream) {
        let mut path = Vec::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(punct) if punct.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                TokenTree::Ident(name) => path = vec![name.to_string()],
                TokenTree::Group(group) => self.add_tokens(group.stream()),
                _ => path.clear(),
            }
            colons = 0;
            self.add(&path);
        }
    }
}

impl Visit<'_> for RootNames {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        for (path, _) in imports(&item.tree, &[]) {
            self.add(&path);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments: Vec<_> = path.segments.iter().map(|it| it.ident.to_string()).collect();
        self.add(&segments);
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_tokens(call.tokens.clone());
    }

    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        self.depth += 1;
        visit::visit_item_mod(self, module);
        self.depth -= 1;
    }
}

/// Each path that a `use` imports, with the name that it gets.
fn imports(tree: &UseTree, prefix: &[String]) -> Vec<(Vec<String>, String)> {
    let with = |segment: &syn::Ident| [prefix, &[segment.to_string()]].concat();
    match tree {
        UseTree::Path(path) => imports(&path.tree, &with(&path.ident)),
        UseTree::Name(name) => vec![(with(&name.ident), name.ident.to_string())],
        UseTree::Rename(rename) => vec![(with(&rename.ident), rename.rename.to_string())],
        UseTree::Glob(_) => vec![(prefix.to_vec(), "*".to_owned())],
        UseTree::Group(group) => group.items.iter().flat_map(|it| imports(it, prefix)).collect(),
    }
}

fn parse(file: &Path) -> syn::File {
    syn::parse_file(&fs::read_to_string(file).unwrap())
        .unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}

/// For each name at the root of a crate, the top-level module that it is or comes from.
fn owners(root: &syn::File) -> BTreeMap<String, String> {
    let mut modules = BTreeMap::new();
    for item in &root.items {
        if let Item::Mod(module) = item {
            modules.insert(module.ident.to_string(), module.ident.to_string());
        }
    }
    let mut owners = modules.clone();
    for item in &root.items {
        let Item::Use(import) = item else { continue };
        for (path, name) in imports(&import.tree, &[]) {
            let first = path.iter().find(|segment| !["crate", "self"].contains(&segment.as_str()));
            if let Some(module) = first.and_then(|first| modules.get(first)) {
                owners.entry(name).or_insert_with(|| module.clone());
            }
        }
    }
    owners.retain(|_, module| module != EXEMPT);
    owners
}

/// The graph of the crate whose `lib.rs` or `main.rs` is `root`.
fn graph(root: &Path) -> Graph {
    let owners = owners(&parse(root));
    let source = root.parent().unwrap();
    let mut graph = Graph::new();
    for file in WalkDir::new(source) {
        let file = file.unwrap().into_path();
        if file.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let path = file.strip_prefix(source).unwrap().with_extension("");
        let modules: Vec<_> = path.iter().filter(|name| *name != "mod").collect();
        let Some(module) = owners.get(modules[0].to_str().unwrap()) else { continue };
        let mut found = RootNames { depth: modules.len(), names: BTreeSet::new() };
        found.visit_file(&parse(&file));
        let others = found.names.iter().filter_map(|name| owners.get(name));
        graph.entry(module.clone()).or_default().extend(others.filter(|it| *it != module).cloned());
    }
    graph
}

fn reaches(graph: &Graph, from: &str, to: &str) -> bool {
    let mut seen = BTreeSet::new();
    let mut next = vec![from];
    while let Some(module) = next.pop() {
        if seen.insert(module) {
            next.extend(graph.get(module).into_iter().flatten().map(String::as_str));
        }
    }
    seen.contains(to)
}

/// Every dependency that is part of a cycle, as `a -> b`.
fn cyclic_dependencies(root: &Path) -> Vec<String> {
    let graph = graph(root);
    let edges = graph.iter().flat_map(|(from, others)| others.iter().map(move |to| (from, to)));
    edges
        .filter(|(from, to)| reaches(&graph, to, from))
        .map(|(from, to)| format!("{from} -> {to}"))
        .collect()
}

#[test]
fn no_crate_has_a_cycle_between_its_modules() {
    let is_ours = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let files = WalkDir::new(repository("")).into_iter().filter_entry(is_ours);
    let roots: Vec<_> = files
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.ends_with("src/lib.rs") || path.ends_with("src/main.rs"))
        .collect();
    assert!(roots.iter().any(|root| root.ends_with("attest/src/lib.rs")), "{roots:?}");
    let mut cycles = Vec::new();
    for root in roots {
        let dependencies = cyclic_dependencies(&root);
        if !dependencies.is_empty() {
            cycles.push(format!("{}: {}", root.display(), dependencies.join(", ")));
        }
    }
    assert!(cycles.is_empty(), "Modules depend on each other:\n{}", cycles.join("\n"));
}

#[test]
fn a_planted_cycle_is_found_however_it_is_spelled() {
    let source = tempfile::tempdir().unwrap();
    fs::create_dir(source.path().join("c")).unwrap();
    let write = |file: &str, code: &str| fs::write(source.path().join(file), code).unwrap();
    write("lib.rs", "mod a; mod b; mod c; mod d; pub use a::Thing as Renamed;");
    write("a.rs", "use crate::b::B;");
    write("b.rs", "use crate::{c::C, d};");
    write("c/mod.rs", "mod inner;");
    write("d.rs", "");
    let found_with = |code: &str| {
        write("c/inner.rs", code);
        cyclic_dependencies(&source.path().join("lib.rs"))
    };
    for code in [
        "use crate::{a::{Thing, Other}};",
        "use crate::a::*;",
        "use crate::Renamed;",
        "use super::super::a;",
        "mod deeper { use super::super::super::a; }",
        "fn f(_: Vec<crate::a::Thing>) {}",
        "fn f() { html!(<p title={label: crate::a::text()} />); }",
    ] {
        assert_eq!(found_with(code), ["a -> b", "b -> c", "c -> a"], "{code}");
    }
    for code in ["use super::a;", "use other::a;", "/// [`crate::a`]\nfn f() {}"] {
        assert_eq!(found_with(code), [""; 0], "{code}");
    }
}
