//! Rule packs and schemas, checked against each other.

use std::{path::Path, rc::Rc};

use anyhow::{Context, Result, ensure};
use attest::{calendar::Day, schema::Schema};
use screening::{guidance::Guidance, pack::Pack, rules::Rulebook};

use crate::{
    built_in,
    source::{Mistakes, Source},
};

/// Only [`Rules::compile`] makes these, so no site is built from files with a mistake.
#[derive(Debug, Clone)]
pub struct Rules {
    packs: Vec<Pack>,
    /// That of each pack, in the same order.
    guidance: Vec<Guidance>,
    schemas: Vec<Schema>,
    /// The built-in pack whose newest version these schemas cannot answer.
    held_back: Option<String>,
}

impl Rules {
    pub fn compile(pack: &Source, schemas: &[Source]) -> Result<Self, Mistakes> {
        let mut mistakes = Mistakes::default();
        let schemas: Vec<Schema> = schemas
            .iter()
            .filter_map(|source| mistakes.note(source.checked(Schema::check)))
            .map(built_in::with_built_in_ranges)
            .collect();
        // Against a faulty schema, a sound pack would seem full of mistakes.
        mistakes.into_result()?;
        let (rules, guidance) = pack.parse_pack()?;
        pack.refuse(rules.check(&schemas))?;
        let guidance = guidance.unwrap_or_else(|| built_in::guidance(&rules));
        pack.refuse(guidance.check(&rules, &schemas))?;
        Ok(Self { packs: vec![rules], guidance: vec![guidance], schemas, held_back: None })
    }

    /// Also supports an earlier version, written as TOML or as a site published it.
    pub fn keep(&mut self, source: &Source) -> Result<()> {
        let name = &source.name;
        let (pack, guidance): (Pack, _) =
            if Path::new(name).extension().is_some_and(|it| it == "json") {
                let pack = serde_json::from_str(&source.text);
                (pack.with_context(|| format!("cannot read {name}"))?, None)
            } else {
                source.parse_pack()?
            };
        let hash = pack.hash();
        if self.packs.iter().any(|kept| kept.hash() == hash) {
            return Ok(());
        }
        let problems: Vec<_> = pack.check(&self.schemas).iter().map(ToString::to_string).collect();
        ensure!(
            problems.is_empty(),
            "The earlier pack {name} does not fit today's schemas. Put back what it needs or, once \
             no open case uses it, remove it.\n{}",
            problems.join("\n")
        );
        let guidance = guidance.unwrap_or_else(|| built_in::guidance(&pack));
        source.refuse(guidance.check(&pack, &self.schemas))?;
        self.packs.push(pack);
        self.guidance.push(guidance);
        Ok(())
    }

    pub(crate) fn held_back_from(self, pack: &str) -> Self {
        Self { held_back: Some(pack.to_owned()), ..self }
    }

    /// Says so if an older version of a built-in pack is in use because of the office's schemas.
    pub fn held_back(&self) -> Option<String> {
        let (name, version) = (self.held_back.as_ref()?, &self.pack().version);
        Some(format!(
            "The schemas lack predicates that the newest \"{name}\" needs, so version {version} is used. \
             Run `attestry init --editable` in an empty folder, and copy them from its schemas."
        ))
    }

    /// What whoever runs these rules should know on `day`: [`Self::held_back`], and each program
    /// that has a figure out of date.
    pub fn warnings(&self, day: Day) -> Vec<String> {
        let book = self.book(self.pack());
        let out_of_date = book.warnings(&book.pack.program_names(), day);
        self.held_back()
            .into_iter()
            .chain(out_of_date.iter().map(|it| it.sentence(&book).en))
            .collect()
    }

    /// The version for new cases.
    pub fn pack(&self) -> &Pack {
        &self.packs[0]
    }

    /// That version, then the earlier ones.
    pub fn packs(&self) -> &[Pack] {
        &self.packs
    }

    /// The guidance of each of [`Self::packs`], in the same order. A page needs both, for
    /// [`Rulebook::with_guidance`].
    pub fn guidance(&self) -> &[Guidance] {
        &self.guidance
    }

    /// One of the packs, ready to screen with.
    pub fn book(&self, pack: &Pack) -> Rc<Rulebook> {
        let position = self.packs.iter().position(|kept| kept == pack);
        let guidance = position.map(|index| self.guidance[index].clone()).unwrap_or_default();
        Rulebook::with_guidance(pack.clone(), guidance, self.schemas.clone())
    }

    pub fn schemas(&self) -> &[Schema] {
        &self.schemas
    }

    pub fn schema(&self, agency: &str) -> Result<&Schema> {
        let schema = self.schemas.iter().find(|schema| schema.agency == agency);
        schema.with_context(|| format!("No schema is for the agency \"{agency}\"."))
    }
}
