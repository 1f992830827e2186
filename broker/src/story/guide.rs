//! The guide on the story's case.

use std::{error::Error, rc::Rc};

use attest::{text::Language::En, withdrawal::HouseholdSecret};
use casework::{
    documents::Kind,
    steps::{ReviewStage, Sending, Situation},
};
use review::{Citation, Conclusion};
use screening::findings::ReleaseState;
use ui::{Task, route, use_task};
use yew::prelude::*;

use super::SAMPLE;
use crate::{
    documents::{add_sample_file, document_href},
    labels,
    route::Tab,
    setup::setup,
    state::{OpenCase, Workbench, use_workbench},
    team::demo::{self, Matter},
};

const HEADING: &str = "guide";

#[derive(Clone, Copy, PartialEq)]
enum Chapter {
    Sign,
    Grant,
    Screen,
    PayStub,
    Review,
    Packet,
    End,
}

impl Chapter {
    /// The one after the furthest that is done, so a visitor may skip ahead or withdraw a release.
    fn of(situation: &Situation) -> Self {
        let is_open = |state| situation.has_release(state);
        if situation.exported_packets > 0 {
            Self::End
        } else if situation.review == ReviewStage::Ratified {
            Self::Packet
        } else if situation.has_income {
            Self::Review
        } else if !situation.agencies_with(Sending::Unsigned).is_empty() {
            Self::Sign
        } else if is_open(ReleaseState::Awaiting) || is_open(ReleaseState::Checking) {
            Self::Grant
        } else if situation.has_more_to_ask {
            Self::Screen
        } else {
            Self::PayStub
        }
    }

    /// The numbers are those of a case's steps.
    fn place(self) -> &'static str {
        match self {
            Self::Sign | Self::Grant => "The story, step 1 of 5",
            Self::Screen => "The story, step 2 of 5",
            Self::PayStub => "The story, step 3 of 5",
            Self::Review => "The story, step 4 of 5",
            Self::Packet => "The story, step 5 of 5",
            Self::End => "The end of the story",
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Sign => "Noel signs on your screen",
            Self::Grant => "Each agency decides for itself",
            Self::Screen => "Ask yes or no, and nothing more",
            Self::PayStub => "A pay stub fills the gap",
            Self::Review => "Colleagues review the case",
            Self::Packet => "Send an auditor the reasoning, without the person",
            Self::End => "The packet is in your downloads",
        }
    }
}

#[derive(Properties, PartialEq)]
pub(super) struct GuideProps {
    pub case: Rc<OpenCase>,
    pub situation: Rc<Situation>,
    pub tab: Tab,
}

/// The guide while it is drawn.
struct Drawing<'a> {
    props: &'a GuideProps,
    workbench: Rc<Workbench>,
    task: Task,
    route: String,
}

#[component]
pub(super) fn Guide(props: &GuideProps) -> Html {
    let guide =
        Drawing { props, workbench: use_workbench(), task: use_task(), route: route::use_route() };
    let chapter = Chapter::of(&props.situation);
    // A step can end far down a page, from where the visitor would not see the next.
    let shown = use_mut_ref(|| chapter);
    use_effect_with(chapter, move |&chapter| {
        if shown.replace(chapter) != chapter {
            ui::focus(&format!("#{HEADING}"));
        }
    });
    html! {
        <section class="card story guide" aria-label="Guide">
            <p class="hint">{chapter.place()}</p>
            <h2 id={HEADING} tabindex="-1">{chapter.title()}</h2>
            {match chapter {
                Chapter::Sign => guide.sign(),
                Chapter::Grant => guide.grant(),
                Chapter::Screen => guide.screen(),
                Chapter::PayStub => guide.pay_stub(),
                Chapter::Review => guide.review(),
                Chapter::Packet => guide.packet(),
                Chapter::End => guide.end(),
            }}
            {guide.task.notice()}
        </section>
    }
}

impl Drawing<'_> {
    fn sign(&self) -> Html {
        html! {
            <>
                <p>{"No agency answers without a signed release. Press "}<b>{"Sign on screen"}</b>{", tick all three agencies, and sign as Noel."}</p>
                {self.way_to(Tab::Releases, "Go to the forms")}
            </>
        }
    }

    fn grant(&self) -> Html {
        let (case, setup) = (&self.props.case, setup());
        let desks = self.props.situation.releases.iter().filter_map(|release| {
            let href = format!("{}/#/queue", setup.agency(&release.agency)?.origin);
            let title = case.book.agency_title(&release.agency, En);
            Some(html! {
                <li><a {href} target="_blank" rel="noreferrer">{format!("Go to {title}'s queue")}</a>{" "}{labels::release(release.state)}</li>
            })
        });
        html! {
            <>
                <p>{"Now be the clerk at each agency's own site. Press "}<b>{"Load the sample extract"}</b>{" and "}<b>{"Grant 1 request"}</b>{", then come back. The records stay there."}</p>
                <ul class="plain desks">{for desks}</ul>
            </>
        }
    }

    fn screen(&self) -> Html {
        html! {
            <>
                <p>{"The agencies have decided. Press "}<b>{"Screen household"}</b>{". Only the questions that matter are asked, and each goes in the ledger first."}</p>
                {self.way_to(Tab::Results, "Go to the results")}
            </>
        }
    }

    fn pay_stub(&self) -> Html {
        let case = self.props.case.clone();
        if let Some(number) = self.props.situation.useful_pay_stub {
            let href = document_href(&case, number);
            return html! {
                <>
                    <p>{"The stub was read in this browser, and went nowhere. Check its gross pay, and press "}<b>{"Use as today's income"}</b>{"."}</p>
                    if href != format!("#/{}", self.route) { <a class="button primary" {href}>{"Open the pay stub"}</a> }
                </>
            };
        }
        let add = self.button("Add Noel's pay stub", async move |_| {
            route::go(&Tab::Documents.route(&case.id));
            add_sample_file(case.clone(), &SAMPLE.parse()?, "pay-stub.pdf").await
        });
        html! {
            <>
                <p>{"Heating assistance is undecided: Revenue has last year's salary, and that job has ended. Noel has brought a pay stub from the new one."}</p>
                {add}
            </>
        }
    }

    fn review(&self) -> Html {
        let situation = &self.props.situation;
        if situation.review != ReviewStage::NotOpened {
            return html! {
                <>
                    <p>{"Three people must second a conclusion. Press "}<b>{"Second"}</b>{" to be the third. Then type the passphrase that is shown, and press "}<b>{"Ratify"}</b>{"."}</p>
                    {self.way_to(Tab::Review, "Go to the proposal")}
                </>
            };
        }
        let case = self.props.case.clone();
        let ask = self.button("Ask colleagues to review", async move |workbench| {
            demo::ask_for_review(workbench, &case.id, &matter(&case)).await?;
            route::go(&Tab::Review.route(&case.id));
            Ok(())
        });
        html! {
            <>
                <p>{"Today's income now counts, as a provisional result. Three invented colleagues can check it. They get the case through a host that cannot read it."}</p>
                {ask}
            </>
        }
    }

    fn packet(&self) -> Html {
        html! {
            <>
                <p>
                    {"Choose "}<b>{"An auditor"}</b>{" and press "}<b>{"Start a packet"}</b>{". Look over the marks. At the foot, press "}
                    <b>{"Make and verify the packet"}</b>{", then "}<b>{"Export the packet"}</b>{"."}
                </p>
                {self.way_to(Tab::Packet, "Go to the packet")}
            </>
        }
    }

    fn end(&self) -> Html {
        let spare = HouseholdSecret::generate(&mut web::rng());
        let link = self.props.case.writer().paperless(|it| it.link("en", &spare));
        let own_page = link.map(|link| link.url(&setup().site.origin));
        html! {
            <>
                <p>{"Open it and search it. What you removed is not hidden under the boxes: it is not in the file."}</p>
                if let Some(href) = own_page {
                    <p>
                        {"Noel stays in charge. The code on the handout opens "}<a {href} target="_blank" rel="noreferrer">{"Noel's own page"}</a>
                        {". Withdraw a permission there, and that agency's answers leave the results."}
                    </p>
                }
            </>
        }
    }

    /// A link to the page on which the step is done, unless that is the one that is shown.
    fn way_to(&self, page: Tab, label: &'static str) -> Html {
        html!(if page != self.props.tab { <a class="button primary" href={page.href(&self.props.case.id)}>{label}</a> })
    }

    fn button(
        &self,
        label: &'static str,
        work: impl AsyncFn(&Rc<Workbench>) -> Result<(), Box<dyn Error>> + 'static,
    ) -> Html {
        let onclick = self.task.callback(&self.workbench, async move |workbench, _: MouseEvent| {
            work(workbench).await.map(|()| String::new())
        });
        html!(<button class="primary" {onclick}>{if self.task.running() { "Working…" } else { label }}</button>)
    }
}

/// What the colleagues make of the case.
fn matter(case: &OpenCase) -> Matter {
    let mut conclusion = Conclusion::new(
        "Go by today's pay",
        "Revenue's answer is about a job that has ended. Noel Huynh now earns far less, and should apply for heating assistance with the pay stub.",
    );
    conclusion.program = Some("heating".into());
    let locker = case.locker();
    let stubs = locker.documents.iter().filter(|document| document.kind == Kind::PayStub);
    conclusion.cites = stubs.filter_map(|stub| stub.place(1)).map(Citation::Page).collect();
    Matter {
        question: "Should heating assistance go by last year's salary, or by today's pay?",
        conclusion,
        seconds: &["The stub is recent, and covers a whole pay period.", "Winter has begun."],
    }
}
