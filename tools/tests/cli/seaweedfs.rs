//! Two hosts on a real S3 server.

use std::{
    cell::Cell,
    fs::File,
    io::{self, Write},
    net::TcpListener,
    path::Path,
    process::Child,
    time::{Duration, Instant},
};

use attest::release::ReleaseFile;
use futures_util::{StreamExt, future::join_all, stream};
use serde_json::json;

use crate::{
    host::{put, url},
    object_store::{ACCESS_KEY, SECRET_KEY, STORE, host_with_store, served},
    office::{Office, Serving, http, repository},
    releases::{request, revenue, seal},
};

const PLACES: usize = 200;
const PLACES_AT_ONCE: usize = 25;
/// Of the five uploads for each place, when this many have been answered.
const KILL_AFTER: usize = 400;
const READY_WITHIN: Duration = Duration::from_mins(2);

/// Killed when it is dropped.
struct SeaweedFs {
    process: Child,
    endpoint: String,
}

impl SeaweedFs {
    fn start(weed: &Path, office: &Office) -> Self {
        let credentials = [json!({"accessKey": ACCESS_KEY, "secretKey": SECRET_KEY})];
        let identity = json!({"name": "host", "credentials": credentials, "actions": ["Admin", "Read", "Write"]});
        office.write("weed/keys.json", json!({"identities": [identity]}).to_string());
        let mut command = office.command_of(
            weed,
            "server -dir=weed -ip=127.0.0.1 -ip.bind=127.0.0.1 -master.telemetry=false -s3 \
             -s3.config=weed/keys.json -s3.port.iceberg=0 -master.volumeSizeLimitMB=64 -volume.max=50 \
             -filer.localSocket=weed/filer.sock -s3.localSocket=weed/s3.sock",
        );
        let flags = ["s3", "master", "volume", "filer"]
            .map(|part| [format!("-{part}.port"), format!("-{part}.port.grpc")]);
        let listeners = [(); 8].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let ports = listeners.map(|listener| listener.local_addr().unwrap().port());
        command.args(
            flags.as_flattened().iter().zip(ports).map(|(flag, port)| format!("{flag}={port}")),
        );
        let log = File::create(office.path("weed/log")).unwrap();
        let process = command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap();
        Self { process, endpoint: format!("http://127.0.0.1:{}", ports[0]) }
    }

    /// Starts a host as soon as the server takes writes. The first write makes the bucket.
    async fn host(&self, office: &Office) -> Serving {
        let deadline = Instant::now() + READY_WITHIN;
        loop {
            if let Some(host) =
                Serving::try_start(&mut host_with_store(office, &self.endpoint, STORE))
            {
                return host;
            }
            assert!(Instant::now() < deadline, "{}{}", office.read("weed/log"), office.read("log"));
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

#[tokio::test]
async fn a_thousand_racing_uploads_to_two_hosts_lose_nothing_when_one_is_killed() {
    let installed =
        which::which("weed").unwrap_or_else(|_| repository("target/seaweedfs/bin/weed"));
    if !installed.exists() {
        // Unlike `eprintln!`, this is shown when a test passes.
        writeln!(
            io::stderr(),
            "NOT RUN: the test of two hosts on SeaweedFS, which is not installed."
        )
        .unwrap();
        return;
    }
    let ((office, key), client) = (revenue(), http());
    let store = SeaweedFs::start(&installed, &office);
    let (survivor, victim) = (store.host(&office).await, store.host(&office).await);
    let (origins, victim) =
        ([survivor.origin.clone(), victim.origin.clone()], Cell::new(Some(victim)));
    let answered = Cell::new(0);
    let upload = async |host: usize, file: &ReleaseFile| {
        let address = url(&survivor, file).replace(&origins[0], &origins[host % 2]);
        let status = put(&client, address, file.as_bytes()).await;
        if answered.replace(answered.get() + 1) == KILL_AFTER {
            drop(victim.take());
        }
        status
    };

    // Two clerks race to grant. Then they race to withdraw, while the winning grant is sent again.
    let race = async |place: usize| {
        let asked = request();
        let grants = [(); 2].map(|()| seal(&asked, None, &key));
        let granted =
            join_all(grants.iter().zip(place..).map(|(file, host)| upload(host, file))).await;
        let held = served(&client, &survivor, &grants[0]).await;
        let grant = winner(&grants, &granted, held.as_deref());

        let withdrawals = [(); 2].map(|()| seal(&asked, Some(grant), &key));
        let files = withdrawals.iter().chain([grant]);
        let withdrawn = join_all(files.zip(place..).map(|(file, host)| upload(host, file))).await;
        (withdrawals, withdrawn)
    };
    let outcomes: Vec<_> =
        stream::iter(0..PLACES).map(race).buffer_unordered(PLACES_AT_ONCE).collect().await;

    assert_eq!(answered.get(), 1000);
    let restarted = store.host(&office).await;
    for (withdrawals, statuses) in &outcomes {
        winner(
            withdrawals,
            statuses,
            served(&client, &restarted, &withdrawals[0]).await.as_deref(),
        );
    }
    let statuses = || outcomes.iter().map(|(_, statuses)| statuses);
    assert!(statuses().any(|it| it[..2].contains(&409)), "no uploads collided");
    assert!(statuses().any(|it| it.contains(&0)), "the kill came too late");
}

/// The one of two `rivals` that is `held`. The other must have been refused, or never answered.
#[track_caller]
fn winner<'a>(
    rivals: &'a [ReleaseFile; 2],
    statuses: &[u16],
    held: Option<&[u8]>,
) -> &'a ReleaseFile {
    let index = rivals.iter().position(|file| Some(file.as_bytes()) == held);
    let index = index.unwrap_or_else(|| panic!("neither file is published, after {statuses:?}"));
    assert!(
        matches!((statuses[index], statuses[1 - index]), (204, 409 | 0) | (0, 409)),
        "{statuses:?}"
    );
    &rivals[index]
}
