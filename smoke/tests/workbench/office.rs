//! A workbench in a browser, with agencies that answer without their desks.

use attest::{
    calendar::Timestamp,
    question::{Argument, Question},
    release::{Decision, Grant, ReleaseFile},
    request::Request,
};
use attestry::demo::Demo;
use serde_json::{Value, json};
use site::Project;
use smoke::{Browser, Engine, Page, Result, Sites, workbench::Workbench};
use tempfile::TempDir;

pub(crate) const AGENCIES: [&str; 3] = ["Revenue", "Health", "Housing"];
pub(crate) const PROGRAMS: [&str; 6] =
    ["SNAP", "Heating", "Childcare", "WIC", "Lifeline", "Utility"];
pub(crate) const THREE: (&str, &str) = ("Household size", "3");

pub(crate) struct Office {
    pub bench: Workbench,
    pub browser: Browser,
    pub sites: Sites,
}

impl Office {
    pub(crate) async fn demo(engine: Engine) -> Result<Self> {
        let (sites, browser) = (Sites::demo()?, Browser::launch(engine).await?);
        Ok(Self {
            bench: Workbench::open(&browser, &sites.origin("broker")).await?,
            browser,
            sites,
        })
    }

    /// A workbench with a passphrase and no samples.
    pub(crate) async fn real() -> Result<Self> {
        let (sites, browser) = (Sites::demo()?, Browser::launch(Engine::WebMcp).await?);
        sites.leave_demo("broker")?;
        Ok(Self {
            bench: Workbench::set_up(&browser, &sites.origin("broker")).await?,
            browser,
            sites,
        })
    }

    /// Serves a new demonstration at the same addresses, for as long as the folder is kept.
    pub(crate) fn run_another_demo(&self, scenario: &str) -> Result<TempDir> {
        let state = tempfile::tempdir()?;
        let demo = Demo::new(Project::named(scenario)?, None, state.path(), self.sites.port())?;
        for party in demo.config().parties() {
            self.sites.serve(&party.name, demo.site(&party.name)?);
        }
        Ok(state)
    }

    pub(crate) async fn open_sample(&self, case_id: &str) -> Result<()> {
        self.bench.page.goto(&self.sites.url("broker", &format!("/#/sample/{case_id}"))).await?;
        self.bench.page.find("heading", case_id).await?;
        self.bench.page.press("Reveal names").await
    }

    /// The first day on which every program has a figure that is out of date.
    pub(crate) fn overdue(&self) -> Result<String> {
        let rules = self.sites.rules()?;
        let book = rules.book(rules.pack());
        let ends = book.pack.programs.iter().filter_map(|it| book.holds_through(&it.name));
        Ok(ends.max().and_then(|day| day.plus_days(1)).unwrap().to_string())
    }

    /// The open case's request to `agency`.
    pub(crate) async fn request(&self, agency: &str) -> Result<Request> {
        Ok(Request::from_code(&self.bench.request_link(agency).await?)?)
    }

    /// Publishes a release with `truth`'s answers.
    pub(crate) fn grant(&self, request: &Request, truth: fn(&Question) -> bool) -> Result<()> {
        let questions = self.sites.rules()?.pack().requested(request)?.into_iter();
        let answers = questions.map(|question| (question.clone(), truth(&question))).collect();
        let grant = Decision::Granted(Grant {
            answers,
            not_on_record: Vec::new(),
            data_as_of: now().day(),
        });
        self.decide(request, &grant)
    }

    /// Publishes an agency's next decision on a request.
    pub(crate) fn decide(&self, request: &Request, decision: &Decision) -> Result<()> {
        let key = self.sites.signing_key(&request.agency)?;
        let previous = self.sites.release(&request.agency, &request.locator())?;
        let file =
            ReleaseFile::seal(request, decision, previous.as_ref(), key, now(), &mut rand::rng())?;
        self.sites.set_release(&request.agency, &request.locator(), file.as_bytes())
    }

    /// Has every agency grant the open case's request.
    pub(crate) async fn grant_all(&self, truth: fn(&Question) -> bool) -> Result<()> {
        for agency in AGENCIES {
            self.grant(&self.request(agency).await?, truth)?;
        }
        for agency in AGENCIES {
            self.bench.wait_for_release(agency, "Granted").await?;
        }
        Ok(())
    }

    pub(crate) async fn outcomes(&self) -> Result<Vec<String>> {
        let mut outcomes = Vec::new();
        for program in PROGRAMS {
            outcomes.push(self.bench.outcome(program).await?);
        }
        Ok(outcomes)
    }

    /// The questions in the open case's exported ledger, in order.
    pub(crate) async fn asked(&self) -> Result<Vec<Value>> {
        let ledger = self.bench.ledger(&self.browser).await?;
        let entries = ledger["entries"].as_array().into_iter().flatten();
        Ok(entries.filter_map(|entry| entry.pointer("/event/asked/question").cloned()).collect())
    }
}

pub(crate) fn now() -> Timestamp {
    Timestamp::from_unix(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs().cast_signed())
}

/// A working parent with two children, the younger one three, who earns $40,000 and pays for heat.
pub(crate) fn family(question: &Question) -> bool {
    match (question.predicate.as_str(), question.arguments.first()) {
        ("income_at_most" | "latest_income_at_most", Some(Argument::Whole(limit))) => {
            40_000 <= *limit
        }
        ("household_size", Some(size)) => *size == Argument::Whole(3),
        ("child_under", Some(age)) => *age != Argument::Whole(1),
        (predicate, _) => [
            "state_resident",
            "resident_pays_for_heat",
            "resident_with_heat_cost",
            "pregnant_or_under_5",
            "child_of_care_age",
            "assets_at_most",
            "assets_and_work",
        ]
        .contains(&predicate),
    }
}

/// Moves the page's wall clock on, until it is reloaded.
pub(crate) async fn pass_time(page: &Page, minutes: i64) -> Result<()> {
    let script = "
        const [Real, shift] = [Date, arguments[0] * 60000];
        window.Date = class extends Real {
            constructor(...given) { super(...(given.length ? given : [Real.now() + shift])); }
            static now() { return Real.now() + shift; }
        };";
    page.eval(script, &[json!(minutes)]).await.map(drop)
}

/// Fails unless `text` holds every one of `parts`.
#[track_caller]
pub(crate) fn assert_holds(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in: {text}");
    }
}
