//! A running demo or deployment. Each has its own port and folder, so tests can run side by side.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use attest::{
    encoding::Hash,
    inbox::{BROKER_KEYS_PATH, CLERKS_PATH, OFFER_PATH, PROGRESS, WITHDRAWALS},
    keys::SigningKey,
    release::{FOLDER, ReleaseFile},
};
use attestry::{demo::Demo, host::Host};
use axum::{
    Router,
    body::to_bytes,
    extract::Request,
    http::{StatusCode, Uri, header},
    response::Response,
    routing::get,
};
use screening::site::Sample;
use site::{Project, Rules, durable, folder, origin::Origin};
use tempfile::TempDir;

use crate::server::{Next, Server};

/// Stops when it is dropped. A site is named `broker` or after its agency.
pub struct Sites {
    server: Server,
    project: Project,
    demo: Option<Demo>,
    folder: TempDir,
}

impl Sites {
    /// What `attestry demo` serves.
    pub fn demo() -> Result<Self> {
        Self::demo_of("massachusetts", None)
    }

    /// What `attestry demo --scenario … --households …` serves.
    pub fn demo_of(scenario: &str, households: Option<&Path>) -> Result<Self> {
        let mut sites = Self::empty(Project::named(scenario)?)?;
        let port = sites.server.port;
        let demo = Demo::new(sites.project.clone(), households, sites.folder.path(), port)?
            .with_models(sites.models_folder());
        for party in demo.config().parties() {
            sites.serve(&party.name, demo.site(&party.name)?);
        }
        sites.demo = Some(demo);
        Ok(sites)
    }

    /// What `attestry build` makes, behind the host: no keys, no samples, every page locked.
    pub fn production() -> Result<Self> {
        Self::production_of(Project::named("massachusetts")?)
    }

    /// Likewise for a project that the test has read or changed. Its origins are replaced.
    pub fn production_of(project: Project) -> Result<Self> {
        let sites = Self::empty(project)?;
        for party in sites.project.config.parties() {
            sites.deploy(&party.name, &sites.project)?;
        }
        Ok(sites)
    }

    fn empty(mut project: Project) -> Result<Self> {
        let server = Server::start()?;
        project.config.localize(server.port)?;
        Ok(Self { server, project, demo: None, folder: tempfile::tempdir()? })
    }

    /// Builds one production site again from `project`, over what it has, and serves the result.
    pub fn deploy(&self, site: &str, project: &Project) -> Result<()> {
        let mut project = project.clone();
        project.config.localize(self.server.port)?;
        folder::build(&project, site, &self.folder(site))?;
        self.serve(site, Host::open(&self.folder(site))?.router());
        Ok(())
    }

    /// Gives the broker's site the OCR models. A production workbench must then be reloaded.
    pub fn install_models(&self) -> Result<()> {
        let installed = crate::repository("target/models");
        if self.demo.is_none() {
            let models = attestry::models::checked_files(&installed)?;
            folder::build_with_models(&self.project, "broker", &self.folder("broker"), &models)?;
            self.serve("broker", Host::open(&self.folder("broker"))?.router());
            return Ok(());
        }
        fs::create_dir_all(self.models_folder())?;
        for file in fs::read_dir(installed).context("Run smoke/setup.sh for the OCR models.")? {
            let file = file?;
            fs::copy(file.path(), self.models_folder().join(file.file_name()))?;
        }
        Ok(())
    }

    fn models_folder(&self) -> PathBuf {
        self.folder.path().join("models")
    }

    /// Turns one site of a demo into a real one. The others keep their keys and samples.
    pub fn leave_demo(&self, site: &str) -> Result<()> {
        self.serve(site, self.running_demo()?.site_as_deployed(site)?);
        Ok(())
    }

    /// Serves `router` at [`Self::origin`] of `site`, which may be a new name such as `stranger`.
    pub fn serve(&self, site: &str, router: Router) {
        self.server.table().sites.insert(host(site), router);
    }

    /// Has `site` serve `body` at `path` from now on, behind any interceptor that is set later.
    pub fn replace_file(&self, site: &str, path: &str, body: String) {
        let rest = self.server.table().sites.get(&host(site)).cloned().unwrap_or_default();
        self.serve(site, Router::new().route(path, get(async || body)).fallback_service(rest));
    }

    /// Serves every site again under `office.localhost`, where they are same-site, and gives the
    /// broker's origin there.
    pub fn serve_same_site(&self) -> String {
        let moved = |text: &[u8]| {
            String::from_utf8_lossy(text).replace(".localhost:", ".office.localhost:")
        };
        for party in self.project.config.parties() {
            let next = Next(self.server.table().sites[&host(&party.name)].clone());
            let proxy = async move |mut request: Request| {
                let is_page = request.uri().path().ends_with('/');
                request.headers_mut().remove(header::ACCEPT_ENCODING);
                let (mut head, mut body) = next.run(request).await.into_parts();
                // It would put each frame in a process of its own, as a host that drops it does not.
                head.headers.remove("origin-agent-cluster");
                for value in head.headers.values_mut() {
                    *value = moved(value.as_bytes()).parse().expect("it was a header before");
                }
                if is_page {
                    head.headers.remove(header::CONTENT_LENGTH);
                    body = moved(&to_bytes(body, usize::MAX).await.unwrap_or_default()).into();
                }
                Response::from_parts(head, body)
            };
            self.serve(&format!("{}.office", party.name), Router::new().fallback(proxy));
        }
        self.origin("broker.office")
    }

    /// `http://revenue.localhost:<port>`
    pub fn origin(&self, site: &str) -> String {
        format!("http://{}:{}", host(site), self.server.port)
    }

    pub fn port(&self) -> u16 {
        self.server.port
    }

    pub fn url(&self, site: &str, path: &str) -> String {
        self.origin(site) + path
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn rules(&self) -> Result<Rules> {
        self.project.rules()
    }

    /// Sends a site's requests to `front`, in place of any earlier one, until [`Self::restore`].
    pub fn intercept<F: Future<Output = Response> + Send + 'static>(
        &self,
        site: &str,
        front: impl Fn(Request, Next) -> F + Clone + Send + Sync + 'static,
    ) {
        let mut table = self.server.table();
        let next = Next(table.sites.get(&host(site)).cloned().unwrap_or_default());
        let router = Router::new().fallback(move |request: Request| front(request, next));
        table.fronts.insert(host(site), router);
    }

    /// Has one site answer 502 to everything, as its proxy would, until [`Self::restore`].
    pub fn take_down(&self, site: &str) {
        let down = Router::new().fallback(async || StatusCode::BAD_GATEWAY);
        self.server.table().fronts.insert(host(site), down);
    }

    pub fn restore(&self, site: &str) {
        self.server.table().fronts.remove(&host(site));
    }

    /// Closes the port and every connection to it, for all the sites, until [`Self::resume`].
    pub fn stop(&self) {
        self.server.stop();
    }

    pub fn resume(&self) -> Result<()> {
        self.server.resume()
    }

    /// Every request that has arrived, each written `GET revenue.localhost/frame/`.
    pub fn log(&self) -> Vec<String> {
        self.server.table().log.clone()
    }

    /// A production site's folder. In a demo it holds only `releases`.
    pub fn folder(&self, site: &str) -> PathBuf {
        let built = || self.folder.path().join(site);
        self.demo.as_ref().map_or_else(built, |demo| demo.samples().site_folder(site))
    }

    /// Publishes the `jwks.json` that a production desk saved.
    pub fn publish_keys(&self, agency: &str, file: &Path) -> Result<()> {
        folder::add_keys(&self.folder(agency), file).map(drop)
    }

    /// Has a production agency take requests from the office that saved `file`.
    pub fn publish_office_keys(&self, agency: &str, file: &Path) -> Result<()> {
        folder::add_broker_keys(&self.folder(agency), file).map(drop)
    }

    /// Has an agency's site hide its offer and refuse the inbox's routes, as one built before there
    /// were inboxes does, until [`Self::restore`]. Its desk and frame are still this version's.
    pub fn hide_inbox(&self, agency: &str) {
        self.intercept(agency, async |mut request: Request, next| {
            let newer = [OFFER_PATH, BROKER_KEYS_PATH, CLERKS_PATH, WITHDRAWALS, PROGRESS];
            if newer.iter().any(|path| request.uri().path().starts_with(path)) {
                *request.uri_mut() = Uri::from_static("/no-such-route");
            }
            next.run(request).await
        });
    }

    /// The file that the host holds.
    pub fn release(&self, agency: &str, locator: &Hash) -> Result<Option<ReleaseFile>> {
        let bytes = fs::read(self.release_path(agency, locator)).ok();
        Ok(bytes.map(ReleaseFile::from_bytes).transpose()?)
    }

    /// Puts any bytes on the host, past its checks, as a rollback or an intruder would.
    pub fn set_release(&self, agency: &str, locator: &Hash, bytes: &[u8]) -> Result<()> {
        durable::replace(&self.release_path(agency, locator), bytes)
    }

    pub fn release_path(&self, agency: &str, locator: &Hash) -> PathBuf {
        self.folder(agency).join(FOLDER).join(locator.to_string())
    }

    /// A demo's case, with its requests and their secrets. All its releases are on the hosts.
    pub fn sample(&self, case_id: &str) -> Result<Sample> {
        self.running_demo()?.samples().sample(case_id)?.context("there is no such sample")
    }

    pub fn signing_key(&self, agency: &str) -> Result<&SigningKey> {
        self.running_demo()?.samples().key(agency)
    }

    /// The key with which a demo's office signs its requests.
    pub fn office_key(&self) -> Result<&SigningKey> {
        Ok(self.running_demo()?.samples().office_key())
    }

    fn running_demo(&self) -> Result<&Demo> {
        self.demo.as_ref().context("only a demo has samples and keys of its own")
    }
}

fn host(site: &str) -> String {
    Origin::local(site, 1).expect("a site's name is plain").host().to_owned()
}
