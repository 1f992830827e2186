//! Every site of a scenario on one loopback port, with invented households.

mod documents;
mod ocr;
mod rehearsal;
mod samples;
mod state;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use attest::{encoding::to_json, inbox::BROKER_KEYS_PATH, inbox_key::PublishedKeys, keys};
use axum::{
    Router,
    extract::{self, Request},
    http::{StatusCode, header},
    response::{IntoResponse, Redirect, Response},
    routing::get,
};
use issuer::demo::{DESK_PATH, DemoDesk, EXTRACT_PATH};
use screening::site::{self as settings, DEMO_OFFICE_KEY_PATH, Featured};
use site::{Extras, Project, Site, config::Config, manifest::BROKER};
use tower::ServiceExt;

pub use self::samples::Samples;
use self::state::StateFolder;
use crate::{
    host::{Host, add_headers},
    households::{Folder, Households},
};

/// How many of a folder's cases are offered when none has a story.
const OFFERED: usize = 6;

pub struct Demo {
    config: Config,
    extras: Extras,
    /// Where the OCR models are, or would be put.
    models: Option<PathBuf>,
    /// The invented documents of its featured households.
    documents: Router,
    folder: Folder,
    settings: settings::Demo,
    samples: Arc<Samples>,
}

impl Demo {
    /// The samples are the cases in `households`, or else the project's own.
    pub fn new(
        mut project: Project,
        households: Option<&Path>,
        state: &Path,
        port: u16,
    ) -> Result<Self> {
        project.config.localize(port)?;
        for agency in &mut project.config.agencies {
            (agency.publishing, agency.releases_origin) = (None, None);
        }
        let rules = project.rules()?;
        let mut extras = Extras::default();
        extras.papers = project.papers()?;
        let (folder, featured) = match households {
            Some(path) => (Folder::Disk(path.to_owned()), None),
            None => (Folder::of(&project)?, project.config.demo.take().map(|demo| demo.featured)),
        };
        let households =
            Households::read(&folder, &rules, |agency| folder.extract(agency).map(Some))?;
        let mut featured = featured.unwrap_or_default();
        for Featured { case_id, .. } in &featured {
            households
                .find(case_id.as_str())
                .with_context(|| format!("The featured case {case_id} is not in cases.csv."))?;
        }
        let documents = documents::routes(&featured);
        if featured.is_empty() {
            featured.extend((0..OFFERED).map_while(|index| households.get(index)).map(
                |household| Featured {
                    // A name here would be on the page even while names are masked.
                    title: format!("Household {}", household.id),
                    story: format!("Screened as of {}.", household.terms.screening_date),
                    case_id: household.id,
                },
            ));
        }
        let samples = Arc::new(Samples::new(rules, households, StateFolder::open(state)?)?);
        Ok(Self {
            config: project.config,
            extras,
            models: None,
            documents,
            folder,
            settings: settings::Demo { featured },
            samples,
        })
    }

    /// Serves the OCR models that are in `folder`, and offers to put them there if they are not.
    #[must_use]
    pub fn with_models(self, folder: PathBuf) -> Self {
        Self { models: Some(folder), ..self }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    pub fn samples(&self) -> &Samples {
        &self.samples
    }

    /// Serves every site, and tells them apart by the `Host` header. Any other name leads to the
    /// broker, so a page elsewhere that points its own name at this port can read nothing.
    pub fn router(&self) -> Result<Router> {
        let mut sites = BTreeMap::new();
        for party in self.config.parties() {
            sites.insert(party.origin()?.host().to_owned(), self.site(&party.name)?);
        }
        let broker = Redirect::temporary(&format!("{}/", self.config.broker.origin()?));
        let sites = Arc::new(sites);
        Ok(Router::new().fallback(async move |request: Request| {
            match sites.get(&host_name(&request)) {
                Some(site) => site.clone().oneshot(request).await.into_response(),
                None => broker.into_response(),
            }
        }))
    }

    /// One site, with the routes that only a demo has.
    pub fn site(&self, name: &str) -> Result<Router> {
        let host = self.host(name, Some(&self.settings))?.serving_any_team();
        let (manifest, samples, site) =
            (host.manifest().clone(), self.samples.clone(), name.to_owned());
        let sample = async move |extract::Path(file): extract::Path<String>| {
            let found = tokio::task::spawn_blocking(move || {
                file.strip_suffix(".json").map_or(Ok(None), |case| samples.json(&site, case))
            });
            match found.await.unwrap_or_else(|panic| Err(panic.into())) {
                Ok(Some(json)) => typed("application/json", json),
                Ok(None) => (StatusCode::NOT_FOUND, "There is no such sample.\n").into_response(),
                Err(error) => {
                    (StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}\n")).into_response()
                }
            }
        };
        let mut routes = Router::new().route("/demo/samples/{file}", get(sample));
        if name == BROKER {
            let key = to_json(self.samples.office_key());
            routes =
                routes.route(DEMO_OFFICE_KEY_PATH, get(async || typed("application/json", key)));
            routes = routes.merge(self.documents.clone()).merge(ocr::routes(self.models.clone()));
        } else {
            let desk = to_json(&DemoDesk {
                key: self.samples.key(name)?.clone(),
                data_as_of: self.samples.data_as_of(),
                featured: self.settings.featured.iter().map(|it| it.case_id.clone()).collect(),
            });
            let extract = axum::body::Bytes::from(self.folder.extract(name)?.bytes.into_owned());
            routes = routes
                .route(DESK_PATH, get(async || typed("application/json", desk)))
                .route(EXTRACT_PATH, get(async || typed("text/csv", extract)));
        }
        if let Some(model) = self.settings.featured.first().filter(|_| name == BROKER) {
            routes = routes.merge(rehearsal::routes(&self.samples, model.case_id.clone()));
        }
        let with_headers = axum::middleware::map_response(move |mut response: Response| {
            add_headers(&mut response, &manifest, None);
            std::future::ready(response)
        });
        Ok(routes.layer(with_headers).fallback_service(host.router()))
    }

    /// One site as it would be deployed, but with the demo's keys and releases.
    pub fn site_as_deployed(&self, name: &str) -> Result<Router> {
        Ok(self.host(name, None)?.router())
    }

    fn host(&self, name: &str, demo: Option<&settings::Demo>) -> Result<Host> {
        let mut site =
            Site::assemble_with(&self.config, self.samples.rules(), &self.extras, name, demo)?;
        if name != BROKER {
            site.add(keys::PATH, to_json(&PublishedKeys::of(self.samples.key(name)?)));
            site.add(BROKER_KEYS_PATH, to_json(&keys::KeySet::of(self.samples.office_key())));
        }
        Host::in_memory(site, &self.samples.site_folder(name))
    }
}

/// The name that a request was sent to, without its port.
pub fn host_name(request: &Request) -> String {
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    host.and_then(|host| host.split(':').next()).unwrap_or_default().to_ascii_lowercase()
}

fn typed(kind: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}
