//! A report for a spreadsheet.

use screening::spreadsheet::to_csv;

use super::{AgencyFigures, ProgramFigures, Report};

/// Figures by the name of their measure. One that there is nothing to work out from is empty.
type Measures = Vec<(&'static str, String)>;

impl Report {
    /// One figure to a row, with the period on each, so that several reports can be stacked.
    pub fn to_csv(&self) -> String {
        let mut subjects = vec![("office", String::new(), self.totals())];
        for (month, count) in self.screened_by_month() {
            let measures = vec![("households_screened", count.to_string())];
            subjects.push(("month", month.to_string(), measures));
        }
        subjects.extend(self.programs.iter().map(|it| ("program", it.title.clone(), program(it))));
        subjects.extend(self.agencies.iter().map(|it| ("agency", it.title.clone(), agency(it))));

        let [from, to] = [self.period.from, self.period.to].map(|day| day.to_string());
        let mut rows = Vec::new();
        for (section, subject, measures) in &subjects {
            for (measure, value) in measures {
                rows.push([from.as_str(), &to, section, subject, measure, value]);
            }
        }
        to_csv(&["from", "to", "section", "subject", "measure", "value"], rows)
    }

    fn totals(&self) -> Measures {
        let mut measures = counts(&[
            ("cases_opened", self.opened),
            ("cases_closed", self.closed),
            ("households_screened", self.screened()),
            ("households_without_outcomes", self.without_outcomes),
            ("unreadable_cases", self.unreadable),
            ("questions_asked", self.questions()),
        ]);
        measures.extend(value(self.value()));
        measures
    }
}

fn program(program: &ProgramFigures) -> Measures {
    let mut measures = counts(&[
        ("eligible", program.eligible),
        ("ineligible", program.ineligible),
        ("indeterminate", program.indeterminate),
        ("applied", program.applied),
        ("approved", program.approved),
        ("denied", program.denied),
    ]);
    measures.extend(value(program.value));
    measures
}

fn agency(agency: &AgencyFigures) -> Measures {
    let days = |days: Option<f64>| days.map(|days| format!("{days:.1}")).unwrap_or_default();
    let mut measures = counts(&[
        ("granted", agency.granted),
        ("declined", agency.declined),
        ("no_record", agency.no_record),
        ("questions_asked", agency.questions),
    ]);
    measures.push(("median_days", days(agency.median_days())));
    measures.push(("longest_days", days(agency.longest_days())));
    measures
}

fn counts(counts: &[(&'static str, usize)]) -> Measures {
    counts.iter().map(|(measure, count)| (*measure, count.to_string())).collect()
}

fn value(range: Option<(i64, i64)>) -> Measures {
    let ends = range.map(|(least, most)| (least.to_string(), most.to_string()));
    let (least, most) = ends.unwrap_or_default();
    vec![("dollars_a_year_least", least), ("dollars_a_year_most", most)]
}
