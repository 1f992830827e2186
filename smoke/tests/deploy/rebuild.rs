//! Building over a folder that is being served.

use std::{fs, path::Path};

use site::{Project, Site, folder, headers::file_of, manifest};
use smoke::Result;

fn service_workers(folder: &Path) -> Result<usize> {
    let names = fs::read_dir(folder)?.flatten().map(|entry| entry.file_name());
    Ok(names.filter(|name| name.to_string_lossy().starts_with("service-worker-")).count())
}

#[test]
fn a_build_that_stops_at_any_file_has_written_nothing_that_names_it() -> Result<()> {
    let mut project = Project::named("massachusetts")?;
    project.config.localize(8080)?;
    let site = Site::assemble(&project.config, &project.rules()?, "revenue", None)?;
    let pack = &site.manifest.packs[0];
    let mut checked = 0;
    for blocked in site.files.keys() {
        // A file cannot be written where a folder has its name.
        let served = tempfile::tempdir()?;
        fs::create_dir_all(served.path().join(blocked))?;
        assert!(folder::build(&project, "revenue", served.path()).is_err());

        let is_pack = *blocked == file_of(&site::pack_path(pack));
        let mention = if is_pack { pack.to_string() } else { format!("\"/{blocked}\"") };
        for (name, bytes) in &site.files {
            if str::from_utf8(bytes).is_ok_and(|text| text.contains(&mention)) {
                assert!(!served.path().join(name).exists(), "{name} came before {blocked}");
                checked += usize::from(*name == file_of(manifest::PATH));
            }
        }
    }
    assert_eq!(checked, 2, "the manifest names a pack and a service worker");

    let served = tempfile::tempdir()?;
    for office in ["An office", "The renamed office"] {
        project.config.broker.contact.name = office.into();
        folder::build(&project, "revenue", served.path())?;
        assert_eq!(service_workers(served.path())?, 1);
    }
    Ok(())
}
