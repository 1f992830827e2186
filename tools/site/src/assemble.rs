//! Puts the pages together with one party's settings.

use std::{borrow::Cow, collections::BTreeMap};

use anyhow::{Context, Result};
use attest::{
    encoding::{Hash, to_json},
    inbox::OFFER_PATH,
    protocol::{FRAME_PATH, FrameSite},
    request::PackId,
};
use screening::{
    guidance::Guidance,
    pack::Pack,
    site::{Agency, BrokerSite, Demo, DeskSite, Module},
};
use serde::Serialize;
use wording::office::SiteWording;

use crate::{
    Papers, Rules,
    config::{Config, Party},
    headers::{ASSETS, MODEL, PACKS, file_of},
    languages::Languages,
    manifest::{self, BROKER, Manifest},
    offer::BuiltOffer,
    pages::{self, Bundle, Role},
    service_worker::ServiceWorker,
};

/// Contents by path from the top of a site's folder.
pub type Files = BTreeMap<String, Cow<'static, [u8]>>;

/// All that a site serves, but for its keys and releases.
pub struct Site {
    pub manifest: Manifest,
    pub files: Files,
}

/// The manifest as it is served. A page reads it to find the current service worker.
#[derive(Serialize)]
struct PublishedManifest<'a> {
    #[serde(flatten)]
    manifest: &'a Manifest,
    service_worker: &'a str,
}

/// The settings in the workbench's page.
#[derive(Serialize)]
struct WorkbenchSettings<'a> {
    #[serde(flatten)]
    site: BrokerSite,
    /// That of each of the site's packs, in the same order.
    guidance: &'a [Guidance],
    wording: &'a SiteWording,
    reader: ReaderSettings,
}

/// The settings in a desk's page.
#[derive(Serialize)]
struct DeskSettings {
    #[serde(flatten)]
    site: DeskSite,
    /// The path of the worker that reads a scanned stack of forms.
    reader: String,
}

/// The paths of what reading a document needs.
#[derive(Serialize)]
struct ReaderSettings {
    worker: String,
    /// Empty if the site has no OCR.
    models: Vec<String>,
}

/// What an office adds to its workbench. An agency's site has no use for it.
#[derive(Default)]
#[non_exhaustive]
pub struct Extras {
    /// Its changes to its households' papers.
    pub papers: Papers,
    /// The files of the OCR models, in the reader's order, or none.
    pub models: Vec<Vec<u8>>,
}

/// Where a site publishes a version of a pack.
pub fn pack_path(id: &PackId) -> String {
    format!("{PACKS}{}.json", id.to_string().replace('@', "-"))
}

impl Site {
    /// The site of the party called `name`. With `demo`, its pages open unlocked and offer samples.
    pub fn assemble(
        config: &Config,
        rules: &Rules,
        name: &str,
        demo: Option<&Demo>,
    ) -> Result<Self> {
        Self::assemble_with(config, rules, &Extras::default(), name, demo)
    }

    /// What the site of the party called `name` says about itself.
    pub fn manifest(config: &Config, rules: &Rules, name: &str) -> Result<Manifest> {
        let party = config.party(name)?;
        let peers = config.parties().filter(|peer| (peer.name == BROKER) != (name == BROKER));
        let peers = peers.map(|peer| Ok((peer.name.clone(), peer.origin()?.clone())));
        Ok(Manifest {
            format: manifest::FORMAT,
            site: name.to_owned(),
            origin: party.origin()?.clone(),
            peers: peers.collect::<Result<_>>()?,
            packs: rules.packs().iter().map(Pack::id).collect(),
            origin_trial_tokens: party.origin_trial_tokens.clone(),
            releases_origin: party.releases_origin.clone(),
        })
    }

    /// Like [`Self::assemble`], with the office's additions.
    pub fn assemble_with(
        config: &Config,
        rules: &Rules,
        extras: &Extras,
        name: &str,
        demo: Option<&Demo>,
    ) -> Result<Self> {
        let party = config.party(name)?;
        let mut site = Self { manifest: Self::manifest(config, rules, name)?, files: Files::new() };
        for pack in rules.packs() {
            site.add(&pack_path(&pack.id()), to_json(pack));
        }
        let mut catalogs = Vec::new();
        let offline: &[&Bundle] = if name == BROKER {
            let languages = Languages::compile(rules, &extras.papers)?;
            let reader = site.add_reader(&extras.models)?;
            site.add_workbench(config, rules, &languages, reader, demo)?;
            for (path, json) in languages.catalogs {
                site.add(&path, json);
                catalogs.push(path);
            }
            &[&pages::BROKER]
        } else {
            site.add_desk_and_frame(party, &config.broker, rules, demo.is_some())?;
            &[&pages::DESK, &pages::WORKBOOK, &pages::SCANNER]
        };
        let worker =
            ServiceWorker::of(&site.files[&file_of("/")], &site.manifest, offline, &catalogs);
        let published =
            PublishedManifest { manifest: &site.manifest, service_worker: &worker.path };
        site.add(manifest::PATH, to_json(&published));
        site.add(&worker.path, worker.script);
        Ok(site)
    }

    pub fn add(&mut self, path: &str, text: String) {
        self.files.insert(file_of(path), text.into_bytes().into());
    }

    fn add_assets(&mut self, bundle: &Bundle) {
        self.files.extend(bundle.0.iter().map(|it| (file_of(&it.path()), it.bytes.into())));
    }

    /// These files are large and many cases have no document, so the service worker leaves them out.
    fn add_reader(&mut self, models: &[Vec<u8>]) -> Result<ReaderSettings> {
        self.add_assets(&pages::READER);
        let add = |model: &Vec<u8>| {
            let path = format!("{ASSETS}ocr-{}.{MODEL}", &Hash::of(model).to_string()[..16]);
            self.files.insert(file_of(&path), model.clone().into());
            path
        };
        let models = models.iter().map(add).collect();
        Ok(ReaderSettings { worker: module(&pages::READER)?.script, models })
    }

    fn add_workbench(
        &mut self,
        config: &Config,
        rules: &Rules,
        languages: &Languages,
        reader: ReaderSettings,
        demo: Option<&Demo>,
    ) -> Result<()> {
        let site = BrokerSite {
            origin: self.manifest.origin.to_string(),
            contact: config.broker.contact.clone(),
            agencies: config.agencies.iter().map(|it| agency(it, rules)).collect::<Result<_>>()?,
            packs: rules.packs().to_vec(),
            demo: demo.cloned(),
        };
        let Languages { guidance, wording, .. } = languages;
        let settings = WorkbenchSettings { site, guidance, wording, reader };
        self.add("/", pages::BROKER.html("Attestry workbench", &settings));
        self.add_assets(&pages::BROKER);
        Ok(())
    }

    fn add_desk_and_frame(
        &mut self,
        party: &Party,
        broker: &Party,
        rules: &Rules,
        demo: bool,
    ) -> Result<()> {
        let (agency, broker_origin) = (agency(party, rules)?, broker.origin()?.to_string());
        let title = agency.schema.title.en.clone();
        let frame = FrameSite {
            agency: party.name.clone(),
            title: title.clone(),
            broker_origin: broker_origin.clone(),
            tools: agency.schema.tools(),
            control_tool: agency.schema.control_tool.clone(),
            packs: self.manifest.packs.clone(),
        };
        self.add(FRAME_PATH, pages::FRAME.html(&title, &frame));

        let publishing = party.publishing.unwrap_or_default();
        self.add(OFFER_PATH, to_json(&BuiltOffer::new(publishing)));

        let desk = DeskSite {
            agency,
            broker_origin,
            broker_contact: broker.contact.clone(),
            packs: rules.packs().to_vec(),
            publishing,
            modules: [
                ("workbook".to_owned(), module(&pages::WORKBOOK)?),
                ("scanner".to_owned(), module(&pages::SCANNER)?),
            ]
            .into(),
            demo,
        };
        let settings = DeskSettings { site: desk, reader: self.add_reader(&[])?.worker };
        self.add("/", pages::DESK.html(&format!("{title} desk"), &settings));
        for bundle in [&pages::FRAME, &pages::DESK, &pages::WORKBOOK, &pages::SCANNER] {
            self.add_assets(bundle);
        }
        Ok(())
    }
}

fn agency(party: &Party, rules: &Rules) -> Result<Agency> {
    Ok(Agency {
        origin: party.origin()?.to_string(),
        contact: party.contact.clone(),
        schema: rules.schema(&party.name)?.clone(),
    })
}

fn module(bundle: &Bundle) -> Result<Module> {
    let path = |role| {
        let asset = bundle.0.iter().find(|asset| asset.role == role);
        asset.map(pages::Asset::path).context("a module was embedded without its code")
    };
    Ok(Module { script: path(Role::Entry)?, wasm: path(Role::Wasm)? })
}
