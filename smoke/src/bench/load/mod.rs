//! 5,000 open cases on one agency's host: with its folder, and then with an object store.
//!
//! Each case runs a frame's own `Poller` on connections of its own. The host is a process
//! of its own, but shares the machine with the cases and the store. `CASES` sets another number.

mod agency;
mod case;

use std::{
    env,
    rc::Rc,
    time::{Duration, Instant},
};

use anyhow::{Context, ensure};
use attest::watch::{FRESH_MS, POLL_MS};
use smoke::Result;
use tokio::{
    task::{JoinSet, LocalSet},
    time::{sleep, sleep_until},
};

use self::{
    agency::{Agency, Household, RunningHost, Store},
    case::{Log, OpenCase, Read, Withdrawn},
};
use crate::{command, median, ratio};

const CASES: u32 = 5000;
/// The cases open evenly over the time after which a frame reads the keys again, so that those reads
/// are spread as they are in a working day.
const RAMP: Duration = Duration::from_secs(50);
const MEASURED: Duration = Duration::from_secs(40);
const POLL: Duration = Duration::from_millis(POLL_MS as u64);
const FRESH: Duration = Duration::from_millis(FRESH_MS.unsigned_abs());
/// Each round has a new grant and a withdrawal: a desk's or a household's, in turn.
const ROUNDS_OF_UPLOADS: u32 = 16;
const IDLE_READS: usize = 201;

/// One column of the table: what each row is called, and its figure.
type Figures = Vec<(&'static str, String)>;

pub(crate) async fn run() -> Result<()> {
    let cases = env::var("CASES").map_or(Ok(CASES), |it| it.parse()).context("CASES")?;
    ensure!(cases >= ROUNDS_OF_UPLOADS, "CASES must be at least {ROUNDS_OF_UPLOADS}");
    attestry::host::server::raise_open_file_limit();
    let with_folder = LocalSet::new().run_until(measure(cases, None)).await?;
    let with_store = LocalSet::new().run_until(measure(cases, Some(&Store::start()?))).await?;
    println!("| {cases} open cases | With the folder | With SeaweedFS |\n|---|--:|--:|");
    for ((name, folder), (_, store)) in with_folder.iter().zip(&with_store) {
        println!("| {name} | {folder} | {store} |");
    }
    Ok(())
}

async fn measure(count: u32, store: Option<&Store>) -> Result<Figures> {
    let agency = Rc::new(Agency::build()?);
    let households = (0..count).map(|_| agency.stored_household()).collect::<Result<Vec<_>>>()?;
    let host = Rc::new(agency.host(store).await?);
    let idle = idle_milliseconds(&host, &households[0]).await?;

    let log = Rc::new(Log::default());
    let open = |household| OpenCase::new(&host.origin, household, &log).map(Rc::new);
    let cases = households.iter().map(open).collect::<Result<Vec<_>>>()?;
    let ramp = Instant::now();
    let mut following = JoinSet::new();
    for (number, case) in (0..).zip(&cases) {
        following.spawn_local(case.clone().follow(ramp + RAMP * number / count));
    }
    sleep_until((ramp + RAMP).into()).await;

    let before = Meters::read(&host, store, &log).await?;
    let mut uploads = JoinSet::new();
    for (round, (household, case)) in
        (0..ROUNDS_OF_UPLOADS).zip(households.into_iter().zip(cases.iter().cloned()))
    {
        let (agency, host) = (agency.clone(), host.clone());
        uploads.spawn_local(async move {
            // These fall at all points between two of a case's polls.
            sleep(MEASURED * round / (ROUNDS_OF_UPLOADS + 3)).await;
            upload(&agency, &host, &household, &case, round % 2 == 0).await
        });
    }
    sleep(MEASURED).await;
    let after = Meters::read(&host, store, &log).await?;
    let withdrawals = uploads.join_all().await.into_iter().collect::<Result<Vec<_>>>()?;
    following.shutdown().await;

    let reads = log.reads.take();
    let first_trouble = reads.iter().find(|read| !read.is_in_time()).map(|read| {
        let began = (read.ended - ramp).saturating_sub(read.took);
        let share = began.div_duration_f64(RAMP).min(1.0);
        format!("{:.0}", share * f64::from(count))
    });
    let measured: Vec<_> =
        reads.into_iter().filter(|read| (before.at..after.at).contains(&read.ended)).collect();
    let mut figures =
        vec![("Reads offered a second", format!("{:.0}", f64::from(count) / POLL.as_secs_f64()))];
    figures.extend(read_figures(&measured, after.at - before.at, idle)?);
    figures.push(("Cases open at the first late or failed read", or_dash(first_trouble)));
    figures.extend(withdrawal_figures(&withdrawals)?);
    figures.extend(after.figures_since(&before));
    figures
        .push(("The host's peak memory", format!("{:.0} MB", command::peak_megabytes(host.id()))));
    Ok(figures)
}

/// The median read of one case that has the host to itself.
async fn idle_milliseconds(host: &RunningHost, household: &Household) -> Result<f64> {
    let case = OpenCase::new(&host.origin, household, &Rc::default())?;
    let mut times = Vec::new();
    for _ in 0..IDLE_READS {
        sleep(Duration::from_millis(10)).await;
        let read = case.read().await;
        ensure!(read.is_served, "the idle host did not confirm a release");
        times.push(read.took.as_secs_f64() * 1e3);
    }
    Ok(median(times))
}

/// Uploads a new grant, and withdraws `household`'s. `None` if the host did not take both.
async fn upload(
    agency: &Agency,
    host: &RunningHost,
    household: &Household,
    case: &OpenCase,
    is_by_desk: bool,
) -> Result<Option<Withdrawn>> {
    let has_granted = host.publish(&agency.household()?.grant).await;
    let sent = Instant::now();
    let has_withdrawn = if is_by_desk {
        host.publish(&agency.withdrawal(household)?).await
    } else {
        host.withdraw(household).await
    };
    Ok(if has_granted && has_withdrawn { Some(case.await_withdrawal(sent).await) } else { None })
}

fn read_figures(reads: &[Read], period: Duration, idle: f64) -> Result<Figures> {
    ensure!(!reads.is_empty(), "no read ended");
    let mut times: Vec<_> = reads.iter().map(|read| read.took.as_secs_f64() * 1e3).collect();
    times.sort_by(f64::total_cmp);
    let percentile = |percent: usize| {
        let time = times[times.len() * percent / 100];
        format!("{time:.2} ms, {:.1}×", time / idle)
    };
    let served = reads.iter().filter(|read| read.is_served).count();
    let late = reads.iter().filter(|read| read.took >= FRESH).count();
    Ok(vec![
        ("Reads served a second", format!("{:.0}", ratio(served, 1) / period.as_secs_f64())),
        ("Reads that failed", (reads.len() - served).to_string()),
        ("Reads slower than 3 s", format!("{:.2}%", 100.0 * ratio(late, reads.len()))),
        ("A read of the idle host, median", format!("{idle:.2} ms")),
        ("A read, median, and to the idle host's", percentile(50)),
        ("A read, 99th percentile, likewise", percentile(99)),
    ])
}

fn withdrawal_figures(rounds: &[Option<Withdrawn>]) -> Result<Figures> {
    let taken: Vec<_> = rounds.iter().flatten().collect();
    let last_answer = taken.iter().map(|it| it.last_answer).max();
    ensure!(
        last_answer.is_none_or(|it| it <= FRESH),
        "a case answered {last_answer:?} after its withdrawal"
    );
    let seen: Vec<_> = taken.iter().filter_map(|it| it.seen).collect();
    let seconds = |time: Option<Duration>| or_dash(time.map(|it| format!("{it:.2?}")));
    Ok(vec![
        ("Withdrawals and grants taken", format!("{} of {}", taken.len(), rounds.len())),
        ("Withdrawals that their case saw", seen.len().to_string()),
        ("From sending one until it was seen, at most", seconds(seen.into_iter().max())),
        ("From its receipt until the last answer, at most", seconds(last_answer)),
    ])
}

/// Totals so far.
struct Meters {
    at: Instant,
    requests: u32,
    host_seconds: f64,
    /// Its requests, and its processor time.
    store: Option<(f64, f64)>,
}

impl Meters {
    async fn read(host: &RunningHost, store: Option<&Store>, log: &Log) -> Result<Self> {
        let store = match store {
            Some(store) => Some((store.requests().await?, command::processor_seconds(store.id()))),
            None => None,
        };
        let host_seconds = command::processor_seconds(host.id());
        Ok(Self { at: Instant::now(), requests: log.requests.get(), host_seconds, store })
    }

    fn figures_since(&self, before: &Self) -> Figures {
        let seconds = (self.at - before.at).as_secs_f64();
        let rate = |count: f64| format!("{:.0}", count / seconds);
        let cores = |used: f64| format!("{:.2} cores", used / seconds);
        let store = self.store.zip(before.store);
        vec![
            (
                "Requests a second, with keys and retries",
                rate((self.requests - before.requests).into()),
            ),
            (
                "The store's requests a second",
                or_dash(store.map(|(now, then)| rate(now.0 - then.0))),
            ),
            ("The store's processor time", or_dash(store.map(|(now, then)| cores(now.1 - then.1)))),
            ("The host's processor time", cores(self.host_seconds - before.host_seconds)),
        ]
    }
}

fn or_dash(figure: Option<String>) -> String {
    figure.unwrap_or_else(|| "–".to_owned())
}
