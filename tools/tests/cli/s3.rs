//! A real S3 server on loopback. The `load` benchmark compiles this file too.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    net::TcpListener,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde_json::json;

const ACCESS_KEY: &str = "test-access";
const SECRET_KEY: &str = "test-secret";
const READY_WITHIN: Duration = Duration::from_mins(2);
const SETTINGS: &str = "server -dir=. -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -s3 \
     -s3.config=keys.json -s3.port.iceberg=0 -master.volumeSizeLimitMB=64 -volume.max=50 \
     -filer.localSocket=filer.sock -s3.localSocket=s3.sock";

/// Has `attestry host --store` use the S3 server at `endpoint`.
pub(crate) fn use_endpoint(host: &mut Command, endpoint: &str) {
    host.env("AWS_ENDPOINT", endpoint).env("AWS_ALLOW_HTTP", "true");
    // Without keys, the client would ask a cloud's metadata service for some.
    host.env("AWS_ACCESS_KEY_ID", ACCESS_KEY).env("AWS_SECRET_ACCESS_KEY", SECRET_KEY);
}

/// Killed when it is dropped.
pub(crate) struct SeaweedFs {
    pub process: Child,
    pub endpoint: String,
    log: PathBuf,
}

impl SeaweedFs {
    /// The program, if it is on the `PATH` or `smoke/setup.sh` has installed it.
    pub(crate) fn installed() -> Option<PathBuf> {
        let ours = Path::new(env!("CARGO_MANIFEST_DIR")).join("../target/seaweedfs/bin/weed");
        which::which("weed").ok().or(ours.exists().then_some(ours))
    }

    /// Starts the program `weed`, with its data in `folder` and any further `flags`.
    pub(crate) fn start(weed: &Path, folder: &Path, flags: &[String]) -> Result<Self> {
        let credentials = [json!({"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY})];
        let actions = ["Admin", "Read", "Write"];
        let identity = json!({"name": "host", "credentials": credentials, "actions": actions});
        fs::create_dir_all(folder)?;
        fs::write(folder.join("keys.json"), json!({"identities": [identity]}).to_string())?;

        let mut command = Command::new(weed);
        command.args(SETTINGS.split_whitespace()).args(flags).current_dir(folder);
        command.env_clear().env("HOME", folder).envs(fake_clock()).stdin(Stdio::null());
        // Each port is held until all are chosen, so that none is chosen twice.
        let mut held = Vec::new();
        for part in ["s3", "master", "volume", "filer"] {
            for kind in ["port", "port.grpc"] {
                let listener = TcpListener::bind("127.0.0.1:0")?;
                command.arg(format!("-{part}.{kind}={}", listener.local_addr()?.port()));
                held.push(listener);
            }
        }
        let endpoint = format!("http://{}", held[0].local_addr()?);
        drop(held);

        let log = folder.join("log");
        let file = File::create(&log)?;
        let process = command.stdout(file.try_clone()?).stderr(file).spawn()?;
        Ok(Self { process, endpoint, log })
    }

    /// Tries `start_host` until the server takes writes. The first write makes the bucket.
    pub(crate) async fn once_ready<T>(&self, start_host: impl Fn() -> Result<T>) -> Result<T> {
        let deadline = Instant::now() + READY_WITHIN;
        loop {
            let error = match start_host() {
                Ok(host) => return Ok(host),
                Err(error) => error,
            };
            ensure!(Instant::now() < deadline, "{}{error:#}", fs::read_to_string(&self.log)?);
            tokio::time::sleep(Duration::from_millis(500)).await;
        }
    }
}

impl Drop for SeaweedFs {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// The variables that give a child the same clock as this process, if that runs under `faketime`.
pub(crate) fn fake_clock() -> impl Iterator<Item = (OsString, OsString)> {
    env::vars_os()
        .filter(|(name, _)| name == "LD_PRELOAD" || name.to_string_lossy().contains("FAKE"))
}
