//! A site as a folder to deploy. Building again updates it in place, and never takes away a
//! release, a key or a version of the pack.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use attest::{encoding::to_json, release};
use screening::site::Publishing;
use sync::TeamKey;

pub use crate::key_files::{add_broker_keys, add_keys, read_keys};
use crate::{
    Extras, Papers, Project, Site, durable,
    headers::{ASSETS, SERVICE_WORKER, file_of},
    manifest::{self, Manifest},
    nginx, pack_path,
    source::Source,
    vercel,
};

/// Where `attestry host` keeps the team's work. No route leads into it.
pub const TEAM_FOLDER: &str = ".team";

/// Where `attestry host` keeps an agency's inbox. It is among the releases, so that a household's
/// withdrawal goes wherever they are copied. No route leads into it.
pub const INBOX_FOLDER: &str = "releases/.inbox";

/// Builds the site called `name` into `folder`, with its configuration for nginx and Vercel.
pub fn build(project: &Project, name: &str, folder: &Path) -> Result<Manifest> {
    build_with_models(project, name, folder, &[])
}

/// Like [`build`]. The broker's site also serves `models`, the files that OCR needs.
pub fn build_with_models(
    project: &Project,
    name: &str,
    folder: &Path,
    models: &[Vec<u8>],
) -> Result<Manifest> {
    let manifest = write_served(project, name, folder, models)?;
    let write = |name: &str, text: String| durable::replace(&folder.join(name), text.as_bytes());
    let uploads = project.config.party(name)?.publishing.unwrap_or_default() == Publishing::Put;
    write("nginx.conf", nginx::configuration(&manifest, uploads))?;
    write("vercel.json", format!("{:#}\n", vercel::project(&manifest)))?;

    let mut ignored = format!("nginx.conf\n.incoming\n.inbox\n{TEAM_FOLDER}\n");
    if !manifest.is_broker() {
        write("releases/.gitignore", "*\n".to_owned())?;
    }
    if manifest.releases_origin.is_some() {
        // A file in the site's own deployment would be served in place of the newer one.
        ignored.extend(["/", release::FOLDER, "\n"]);
        write("releases/vercel.json", format!("{:#}\n", vercel::releases_project(&manifest)))?;
        write("releases/.vercelignore", ".incoming\n.inbox\n".to_owned())?;
    }
    write(".vercelignore", ignored)?;
    Ok(manifest)
}

/// Builds the site into `output`, laid out as a build that runs on Vercel must leave it.
pub fn build_on_vercel(project: &Project, name: &str, output: &Path) -> Result<Manifest> {
    build_on_vercel_with_models(project, name, output, &[])
}

/// Like [`build_on_vercel`]. The broker's site also serves `models`, the files that OCR needs.
pub fn build_on_vercel_with_models(
    project: &Project,
    name: &str,
    output: &Path,
    models: &[Vec<u8>],
) -> Result<Manifest> {
    let party = project.config.party(name)?;
    ensure!(
        name == manifest::BROKER || party.releases_origin.is_some(),
        "A build from Git has no releases, so deploying it would remove those of {name}. In \
         attestry.toml, give {name} publishing = \"files\" and a releases_origin that holds them."
    );
    let manifest = write_served(project, name, &output.join("static"), models)?;
    let config = format!("{:#}\n", vercel::build_output(&manifest));
    durable::replace(&output.join("config.json"), config.as_bytes())?;
    Ok(manifest)
}

fn write_served(
    project: &Project,
    name: &str,
    folder: &Path,
    models: &[Vec<u8>],
) -> Result<Manifest> {
    let mut rules = project.rules()?;
    if folder.join(file_of(manifest::PATH)).exists() {
        let earlier = Manifest::read(folder)?;
        ensure!(
            earlier.site == name,
            "{} holds the site of {}. Build {name} into another folder.",
            folder.display(),
            earlier.site
        );
        let published = earlier.packs.iter().map(|id| folder.join(file_of(&pack_path(id))));
        for path in published.filter(|path| path.exists()) {
            rules.keep(&Source::read(&path)?)?;
        }
    }
    // An agency that builds only its own site need not have the broker's translation files.
    let papers = if name == manifest::BROKER { project.papers()? } else { Papers::default() };
    let extras = Extras { papers, models: models.to_vec() };
    let site = Site::assemble_with(&project.config, &rules, &extras, name, None)?;
    if name != manifest::BROKER {
        if let Some(keys) = &project.config.party(name)?.keys {
            add_keys(folder, &project.folder.join(keys))?;
        }
        if let Some(keys) = &project.config.broker.keys {
            add_broker_keys(folder, &project.folder.join(keys))?;
        }
    }

    // The folder may be live, so a file appears only after everything that it names.
    let mut files: Vec<_> = site.files.iter().collect();
    files.sort_by_key(|(name, _)| Stage::of(name));
    for (name, bytes) in files {
        durable::replace(&folder.join(name), bytes)?;
    }
    remove_old_code(&site, folder)?;
    Ok(site.manifest)
}

/// The order in which a site's files are written. Each names only files of earlier stages.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    AssetOrPack,
    Page,
    ServiceWorker,
    Manifest,
}

impl Stage {
    fn of(name: &str) -> Self {
        if name == file_of(manifest::PATH) {
            Self::Manifest
        } else if name.starts_with(&file_of(SERVICE_WORKER)) {
            Self::ServiceWorker
        } else if name.ends_with("index.html") {
            Self::Page
        } else {
            Self::AssetOrPack
        }
    }
}

/// Removes the assets and service workers of earlier builds.
fn remove_old_code(site: &Site, folder: &Path) -> Result<()> {
    for parent in [ASSETS, "/"] {
        for entry in fs::read_dir(folder.join(&parent[1..]))? {
            let entry = entry?;
            let path = format!("{parent}{}", entry.file_name().display());
            if site.manifest.route(&path).is_some() && !site.files.contains_key(&file_of(&path)) {
                fs::remove_file(entry.path())?;
            }
        }
    }
    Ok(())
}

/// Publishes the team's key in `file`. Another team's is replaced only if `may_replace`, because
/// the host then stops serving that team.
pub fn publish_team(folder: &Path, file: &Path, may_replace: bool) -> Result<()> {
    let read = |file: &Path| {
        let json = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        serde_json::from_slice::<TeamKey>(&json).with_context(|| {
            format!("{} is not a team.json as the Team page saves it", file.display())
        })
    };
    let (team, path) = (read(file)?, folder.join(file_of(TeamKey::PATH)));
    ensure!(
        may_replace || !path.exists() || read(&path)? == team,
        "This site has another team, which would lose its host. To join that team, ask one of its \
         supervisors for an invitation. To go on all the same, add --replace-team."
    );
    durable::replace(&path, to_json(&team).as_bytes())
}
