//! A bucket of an object store, in which several hosts can write without overwriting each other.
//!
//! Every call but [`Bucket::fetch`] blocks, as the folder's do, so make it from a thread that may
//! block.

use std::{error::Error as _, io, iter, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use futures_util::{StreamExt, TryStreamExt};
use object_store::{
    Error, ObjectStore, ObjectStoreExt, PutMode, RetryConfig, UpdateVersion, aws::AmazonS3Builder,
    azure::MicrosoftAzureBuilder, gcp::GoogleCloudStorageBuilder, path::Path,
};
use reqwest::Url;
use sync::host::Objects;
use tokio::{runtime::Handle, time::timeout};

use super::listed::{Listed, ListedObjects};

/// For one call with its retries. Frames and desks try again by themselves, so it can be short.
const TIMEOUT: Duration = Duration::from_secs(10);
const RETRIES: usize = 2;
/// The object with which a host tries the store when it starts, and which its health check reads.
pub(super) const PROBE: &str = "probe";

pub(super) struct Bucket {
    store: Box<dyn ObjectStore>,
    prefix: Path,
    runtime: Handle,
}

/// What an object held when it was read.
pub(super) struct Object {
    pub bytes: Vec<u8>,
    pub version: UpdateVersion,
}

impl Bucket {
    /// Connects with the credentials in the environment, and makes sure that the store refuses a
    /// write whose condition fails.
    pub(super) fn open(url: &Url) -> Result<Self> {
        let checked = Self::connect(url).and_then(|bucket| {
            bucket.check_conditional_writes()?;
            Ok(bucket)
        });
        checked.with_context(|| format!("cannot use the store {url}"))
    }

    fn connect(url: &Url) -> Result<Self> {
        crate::client::install_tls();
        let retry = RetryConfig { max_retries: RETRIES, ..RetryConfig::default() };
        let address = url.as_str();
        let store: Box<dyn ObjectStore> = match url.scheme() {
            "s3" => {
                Box::new(AmazonS3Builder::from_env().with_url(address).with_retry(retry).build()?)
            }
            "gs" => Box::new(
                GoogleCloudStorageBuilder::from_env()
                    .with_url(address)
                    .with_retry(retry)
                    .build()?,
            ),
            "az" => Box::new(
                MicrosoftAzureBuilder::from_env().with_url(address).with_retry(retry).build()?,
            ),
            _ => bail!("its address must start with s3://, gs:// or az://"),
        };
        let prefix = Path::from_url_path(url.path())?;
        Ok(Self { store, prefix, runtime: Handle::current() })
    }

    pub(super) fn read(&self, name: &str) -> io::Result<Option<Object>> {
        self.runtime.block_on(self.fetch(name))
    }

    pub(super) async fn fetch(&self, name: &str) -> io::Result<Option<Object>> {
        let path = self.path(name);
        let request = async {
            let found = match self.store.get(&path).await {
                Err(Error::NotFound { .. }) => return Ok(None),
                found => found?,
            };
            let version = UpdateVersion {
                e_tag: found.meta.e_tag.clone(),
                version: found.meta.version.clone(),
            };
            Ok(Some(Object { bytes: found.bytes().await?.into(), version }))
        };
        within_timeout(&path, request).await
    }

    /// Writes `bytes` if the object is still at `version`, or with `None` is still missing. This
    /// gives `false` if somebody else has written it since.
    pub(super) fn replace(
        &self,
        name: &str,
        version: Option<UpdateVersion>,
        bytes: &[u8],
    ) -> io::Result<bool> {
        let mode = version.map_or(PutMode::Create, PutMode::Update);
        self.call(name, async |path| {
            match self.store.put_opts(path, bytes.to_vec().into(), mode.into()).await {
                Ok(_) => Ok(true),
                Err(Error::AlreadyExists { .. } | Error::Precondition { .. }) => Ok(false),
                Err(error) => Err(error),
            }
        })
    }

    /// Fails if the store cannot be read. A bucket that is gone only looks empty, so this reads
    /// something that must be there.
    pub(super) fn check_readable(&self) -> io::Result<()> {
        self.read(PROBE)?
            .map(drop)
            .ok_or_else(|| io::Error::other("the bucket is gone, or has been emptied"))
    }

    /// Some stores that speak S3 ignore a write's condition. In those, a grant that was slow to
    /// arrive could overwrite its own withdrawal.
    fn check_conditional_writes(&self) -> Result<()> {
        let overwrite = || {
            let contents = rand::random::<u128>().to_string();
            self.call(PROBE, async |path| self.store.put(path, contents.into()).await)
        };
        let outdated = overwrite().context("cannot write to it")?.into();
        overwrite().context("cannot write to it")?;
        for version in [None, Some(outdated)] {
            ensure!(
                !self.replace(PROBE, version, b"This write should have been refused.")?,
                "it ignores the conditions on a write (If-Match and If-None-Match), so a \
                 withdrawal could be overwritten. Use a store that has conditional writes"
            );
        }
        self.check_readable().context("cannot read it")
    }

    /// Runs `request` on the object's path.
    fn call<T>(
        &self,
        name: &str,
        request: impl AsyncFnOnce(&Path) -> Result<T, Error>,
    ) -> io::Result<T> {
        let path = self.path(name);
        self.runtime.block_on(within_timeout(&path, request(&path)))
    }

    fn path(&self, name: &str) -> Path {
        Path::from(format!("{}/{name}", self.prefix))
    }
}

/// Errors go to the log, so they leave out the last part of `path`, which may be a locator.
async fn within_timeout<T>(
    path: &Path,
    request: impl Future<Output = Result<T, Error>>,
) -> io::Result<T> {
    let cause = match timeout(TIMEOUT, request).await {
        Ok(Ok(value)) => return Ok(value),
        Ok(Err(error)) => with_root_cause(&error).replace(path.filename().unwrap_or("…"), "…"),
        Err(_) => format!("the store did not answer within {TIMEOUT:?}"),
    };
    Err(io::Error::new(io::ErrorKind::HostUnreachable, cause))
}

impl Objects for Bucket {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(Self::read(self, name)?.map(|object| object.bytes))
    }

    fn create(&self, name: &str, bytes: &[u8]) -> io::Result<bool> {
        self.replace(name, None, bytes)
    }

    fn delete_folder(&self, folder: &str) -> io::Result<()> {
        self.call(folder, async |path| {
            let found = self.store.list(Some(path)).map_ok(|object| object.location).boxed();
            self.store.delete_stream(found).try_for_each(async |_| Ok(())).await
        })
    }
}

impl ListedObjects for Bucket {
    fn list(&self, folder: &str) -> io::Result<Vec<Listed>> {
        self.call(folder, async |path| {
            let listed = self.store.list(Some(path)).map_ok(|object| Listed {
                name: object.location.filename().unwrap_or_default().to_owned(),
                written: object.last_modified.into(),
            });
            listed.try_collect().await
        })
    }

    fn delete(&self, name: &str) -> io::Result<()> {
        self.call(name, async |path| match self.store.delete(path).await {
            Err(Error::NotFound { .. }) => Ok(()),
            other => other,
        })
    }
}

/// The error's own text says which request failed, and only its root says why.
fn with_root_cause(error: &Error) -> String {
    let text = error.to_string();
    let root = iter::successors(error.source(), |&cause| cause.source()).last();
    match root.map(ToString::to_string) {
        Some(root) if !text.contains(&root) => format!("{text}: {root}"),
        _ => text,
    }
}
