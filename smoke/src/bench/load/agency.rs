//! The agency under load: its site and releases, its host's process, and its object store.

use std::{
    env,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
};

use anyhow::Context;
use attest::{
    encoding::{Hash, to_json},
    inbox::WITHDRAWALS,
    keys::{self, KeySet, SigningKey},
    protocol::Ticket,
    release::{self, Decision, Grant, ReleaseFile},
    request::{CaseId, PackId, Request, RequestSecret, Scope, Terms},
    watch::Memory,
    withdrawal::{HouseholdSecret, WithdrawalSecret},
};
use attestry::now;
use site::{Project, folder, headers::file_of};
use smoke::Result;
use tempfile::TempDir;

use crate::{
    command,
    s3::{self, SeaweedFs},
};

const NAME: &str = "revenue";

pub(super) struct Agency {
    folder: TempDir,
    key: SigningKey,
}

pub(super) struct Household {
    pub ticket: Ticket,
    pub grant: ReleaseFile,
    secret: WithdrawalSecret,
}

/// Killed when it is dropped.
pub(super) struct RunningHost {
    pub origin: String,
    process: Child,
    client: reqwest::Client,
}

pub(super) struct Store {
    server: SeaweedFs,
    metrics_port: u16,
    _folder: TempDir,
}

impl Agency {
    pub(super) fn build() -> Result<Self> {
        let key = SigningKey::generate(1, &mut rand::rng());
        let agency = Self { folder: tempfile::tempdir()?, key };
        let mut project = Project::named("massachusetts")?;
        project.config.localize(smoke::free_port()?)?;
        folder::build(&project, NAME, &agency.site())?;
        fs::write(agency.site().join(file_of(keys::PATH)), to_json(&KeySet::of(&agency.key)))?;
        Ok(agency)
    }

    fn site(&self) -> PathBuf {
        self.folder.path().join(NAME)
    }

    /// A new request with its grant. Every release has one size, so the grant needs no answers.
    pub(super) fn household(&self) -> Result<Household> {
        let (rng, today) = (&mut rand::rng(), now().day());
        let (request_secret, key) = RequestSecret::generate(rng);
        let secret = HouseholdSecret::generate(rng).for_agency(NAME, 0);
        let request = Request {
            key,
            case_id: CaseId::random(rng),
            agency: NAME.to_owned(),
            pack: PackId::new("any", &Hash::default()),
            terms: Terms::for_household(1, today),
            scope: Scope(1),
            expires: now().plus_days(1),
            check: key.identity_check("Ada Example", today),
        };
        let request = request.committed_to(&secret);
        let grant = Grant { answers: Vec::new(), not_on_record: Vec::new(), data_as_of: today };
        let grant = self.seal(&request, &Decision::Granted(grant), None)?;
        let ticket = Ticket { request, secret: request_secret, memory: Memory::default() };
        Ok(Household { ticket, grant, secret })
    }

    /// Like [`Self::household`], with the grant put in the site's folder.
    pub(super) fn stored_household(&self) -> Result<Household> {
        let household = self.household()?;
        let path = file_of(&release::path(&household.grant.locator()));
        fs::write(self.site().join(path), household.grant.as_bytes())?;
        Ok(household)
    }

    pub(super) fn withdrawal(&self, household: &Household) -> Result<ReleaseFile> {
        self.seal(&household.ticket.request, &Decision::Withdrawn, Some(&household.grant))
    }

    fn seal(
        &self,
        request: &Request,
        decision: &Decision,
        previous: Option<&ReleaseFile>,
    ) -> Result<ReleaseFile> {
        Ok(ReleaseFile::seal(request, decision, previous, &self.key, now(), &mut rand::rng())?)
    }

    /// Starts `attestry host`. With a store, that first copies the folder's releases there.
    pub(super) async fn host(&self, store: Option<&Store>) -> Result<RunningHost> {
        match store {
            Some(Store { server, .. }) => {
                server.once_ready(|| self.start_host(Some(&server.endpoint))).await
            }
            None => self.start_host(None),
        }
    }

    fn start_host(&self, endpoint: Option<&str>) -> Result<RunningHost> {
        let mut host = Command::new(env::current_exe()?);
        // The user's own AWS variables or proxy could send the load to a real service.
        host.env_clear().env(command::CHILD, command::ATTESTRY);
        host.arg("host").arg(self.site()).args(["--port", "0"]);
        if let Some(endpoint) = endpoint {
            s3::use_endpoint(host.args(["--store", "s3://attestry/revenue"]), endpoint);
        }
        let (log, client) = (self.folder.path().join("log"), smoke::http()?);
        let process = host.stdout(Stdio::piped()).stderr(File::create(&log)?).spawn()?;
        let mut host = RunningHost { origin: String::new(), process, client };
        let mut line = String::new();
        BufReader::new(host.process.stdout.as_mut().context("no output")?).read_line(&mut line)?;
        let address = line.strip_prefix("ready: ").context(fs::read_to_string(log)?)?;
        address.trim_end_matches(['/', '\n']).clone_into(&mut host.origin);
        Ok(host)
    }
}

impl RunningHost {
    pub(super) fn id(&self) -> u32 {
        self.process.id()
    }

    /// Uploads as a desk does, and says whether the host took the file.
    pub(super) async fn publish(&self, file: &ReleaseFile) -> bool {
        self.put(&release::path(&file.locator()), file.as_bytes().into()).await
    }

    /// Withdraws as a household's page does, and says whether the host took the secret.
    pub(super) async fn withdraw(&self, household: &Household) -> bool {
        let path = format!("{WITHDRAWALS}{}", household.grant.locator());
        self.put(&path, household.secret.to_bytes()).await
    }

    async fn put(&self, path: &str, body: Vec<u8>) -> bool {
        let sent = self.client.put(format!("{}{path}", self.origin)).body(body).send().await;
        sent.is_ok_and(|response| response.status().is_success())
    }
}

impl Drop for RunningHost {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Store {
    pub(super) fn start() -> Result<Self> {
        let weed = SeaweedFs::installed().context("SeaweedFS is missing. Run smoke/setup.sh.")?;
        let (folder, metrics_port) = (tempfile::tempdir()?, smoke::free_port()?);
        let flags = [format!("-metricsPort={metrics_port}")];
        let server = SeaweedFs::start(&weed, folder.path(), &flags)?;
        Ok(Self { server, metrics_port, _folder: folder })
    }

    pub(super) fn id(&self) -> u32 {
        self.server.process.id()
    }

    /// How many S3 requests it has answered, by its own count.
    pub(super) async fn requests(&self) -> Result<f64> {
        let url = format!("http://127.0.0.1:{}/metrics", self.metrics_port);
        let metrics = smoke::http()?.get(url).send().await?.text().await?;
        let counters = metrics.lines().filter(|it| it.starts_with("SeaweedFS_s3_request_total"));
        counters.map(|line| Ok(line.rsplit(' ').next().unwrap_or(line).parse::<f64>()?)).sum()
    }
}
