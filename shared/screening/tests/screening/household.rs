//! Invented households, and their outcomes worked out in plain Rust with none of the crate's logic.

use attest::{
    calendar::Day,
    decimal::Decimal,
    record::{Record, Value},
};
use proptest::{collection::vec, option, prelude::*, sample::select};
use screening::logic::Outcome;

#[derive(Debug, Clone)]
#[expect(clippy::struct_excessive_bools, reason = "these are the records' own flags")]
pub(crate) struct Household {
    pub date: Day,
    pub declared_size: u32,
    pub cents: i64,
    pub assets: i64,
    pub hours: i64,
    pub student: bool,
    pub spouse_hours: Option<i64>,
    pub born: Vec<Day>,
    /// The first member is the pregnant one.
    pub births: i64,
    pub disabled: bool,
    pub ssi: bool,
    /// The member on Medicaid, from 0.
    pub medicaid: Option<usize>,
    pub snap: bool,
    pub tanf: bool,
    pub state: &'static str,
    pub status: &'static str,
    pub heat: &'static str,
}

pub(crate) fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// A working parent and a toddler who rent in Massachusetts on $30,000, and pay for heat.
pub(crate) fn family() -> Household {
    Household {
        date: day("2026-12-25"),
        declared_size: 2,
        cents: 3_000_000,
        assets: 2_000,
        hours: 40,
        student: false,
        spouse_hours: None,
        born: vec![day("1995-03-09"), day("2024-01-15")],
        births: 0,
        disabled: false,
        ssi: false,
        medicaid: None,
        snap: false,
        tanf: false,
        state: "MA",
        status: "renter",
        heat: "direct",
    }
}

/// Households that sit on the edges: incomes within a cent of a limit, birthdays within a day.
pub(crate) fn any_household() -> impl Strategy<Value = Household> {
    let rarely = || proptest::bool::weighted(0.15);
    let dates = select(vec![
        "2026-02-01",
        "2026-02-28",
        "2026-03-01",
        "2026-06-30",
        "2026-07-01",
        "2026-09-30",
        "2026-10-01",
        "2026-12-31",
    ]);
    let members = vec((select(vec![1, 5, 13, 16, 30, 30, 30, 60]), -1..=1), 1..9);
    let revenue = (
        0..7_usize,
        select(vec![-100, 0, 0, 1, 100, 900_000]),
        select(vec![0, 0, 1_000_000, 1_000_001]),
        select(vec![19, 20, 40]),
        rarely(),
        option::of(19..=20_i64),
    );
    let health = (
        select(vec![0, 0, 0, 1, 2]),
        rarely(),
        rarely(),
        option::weighted(0.3, 0..8_usize),
        rarely(),
        rarely(),
    );
    let housing = (
        proptest::bool::weighted(0.9),
        select(vec!["owner", "renter", "subsidized", "homeless"]),
        select(vec!["direct", "in_rent", "none"]),
    );
    (dates, members, rarely(), revenue, health, housing).prop_map(
        |(date, members, wrong_size, revenue, health, housing)| {
            let date = day(date);
            let (year, month, day) = date.parts();
            let born: Vec<_> = members
                .iter()
                .map(|&(age, days)| {
                    Day::new(year - age, month, day).unwrap().plus_days(days).unwrap()
                })
                .collect();
            let (limit, offset, assets, hours, student, spouse_hours) = revenue;
            let (births, disabled, ssi, medicaid, snap, tanf) = health;
            let (resident, status, heat) = housing;
            let declared_size = u32::try_from(born.len()).unwrap() + u32::from(wrong_size);
            let (medicaid, state) =
                (medicaid.map(|member| member % born.len()), if resident { "MA" } else { "NH" });
            let household = Household {
                date,
                declared_size,
                cents: 0,
                assets,
                hours,
                student,
                spouse_hours,
                born,
                births,
                disabled,
                ssi,
                medicaid,
                snap,
                tanf,
                state,
                status,
                heat,
            };
            Household { cents: household.limits()[limit] * 100 + offset, ..household }
        },
    )
}

impl Household {
    /// SNAP, Lifeline, heating, childcare, and WIC for no, one and two expected births.
    fn limits(&self) -> [i64; 7] {
        let n = i64::from(self.declared_size);
        let guideline = |n| 15_960 + 5_680 * (n - 1);
        let wic = |n| {
            (185 * if self.date < day("2026-07-01") {
                15_650 + 5_500 * (n - 1)
            } else {
                guideline(n)
            } + 99)
                / 100
        };
        let median = if self.date < day("2026-10-01") { 165_955 } else { 171_749 };
        let share = if n <= 6 { 36 + 16 * n } else { 114 + 3 * n };
        [
            2 * guideline(n),
            135 * guideline(n) / 100,
            60 * median / 100 * share / 100,
            85 * median * share / 10_000,
            wic(n),
            wic(n + 1),
            wic(n + 2),
        ]
    }

    /// In the pack's order of programs.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        let is_under = |born: &Day, age| {
            let (year, month, day) = born.parts();
            self.date < Day::new(year + age, month, day).or(Day::new(year + age, 3, 1)).unwrap()
        };
        let under = |age| self.born.iter().any(|born| is_under(born, age));
        let eld = self.born.iter().any(|born| !is_under(born, 60)) || self.disabled || self.ssi;
        let work =
            (self.hours >= 20 || self.student) && self.spouse_hours.is_none_or(|hours| hours >= 20);
        let medicaid_wic = self.medicaid.is_some_and(|member| {
            is_under(&self.born[member], 5) || (member == 0 && self.births > 0)
        });
        let (resident, subsidized) = (self.state == "MA", self.status == "subsidized");
        let formulas = |second: bool| {
            let size_is_right = self.born.len() == self.declared_size as usize;
            let [s, l, h, c, w0, w1, w2] = self
                .limits()
                .map(|limit| if size_is_right { self.cents <= limit * 100 } else { second });
            let eld = second && eld;
            let heating = resident
                && h
                && (self.heat == "direct" || (self.heat == "in_rent" && (second || !subsidized)));
            [
                resident && (s || self.tanf || eld),
                heating,
                resident
                    && (under(13) || (under(16) && eld))
                    && (self.tanf
                        || self.status == "homeless"
                        || (c && self.assets <= 1_000_000 && (work || eld))),
                resident
                    && (under(5) || self.births > 0)
                    && (self.snap
                        || self.tanf
                        || medicaid_wic
                        || w0
                        || (self.births > 0 && w1)
                        || (self.births > 1 && w2)),
                l || self.snap || self.medicaid.is_some() || self.ssi || subsidized,
                heating,
            ]
        };
        let outcome = |formulas| match formulas {
            (true, _) => Outcome::Eligible,
            (false, true) => Outcome::Indeterminate,
            (false, false) => Outcome::Ineligible,
        };
        formulas(false).into_iter().zip(formulas(true)).map(outcome).collect()
    }

    /// The cells of all three agencies.
    pub(crate) fn record(&self) -> Record {
        let number = |whole: i64| Value::Number(whole.into());
        let member = |index: Option<usize>| {
            Value::List(
                index.map(|index| number(i64::try_from(index).unwrap() + 1)).into_iter().collect(),
            )
        };
        let word = |word: &str| Value::Word(word.into());
        let cells = [
            ("tax_year", number(2025)),
            (
                "annual_gross_income",
                Value::Number(
                    Decimal::from(self.cents).checked_mul("0.01".parse().unwrap()).unwrap(),
                ),
            ),
            ("total_assets", number(self.assets)),
            ("filer_weekly_hours", number(self.hours)),
            ("filer_full_time_student", Value::Flag(self.student)),
            ("spouse_weekly_hours", self.spouse_hours.map_or(Value::Blank, number)),
            (
                "spouse_full_time_student",
                self.spouse_hours.map_or(Value::Blank, |_| Value::Flag(false)),
            ),
            ("household_size", number(self.born.len().try_into().unwrap())),
            (
                "member_birth_dates",
                Value::List(self.born.iter().copied().map(Value::Day).collect()),
            ),
            ("pregnant_member", member((self.births > 0).then_some(0))),
            ("expected_births", number(self.births)),
            ("disabled_members", member(self.disabled.then_some(0))),
            ("ssi_members", member(self.ssi.then_some(0))),
            ("medicaid_members", member(self.medicaid)),
            ("snap_enrolled", Value::Flag(self.snap)),
            ("tanf_enrolled", Value::Flag(self.tanf)),
            ("state", word(self.state)),
            ("housing_status", word(self.status)),
            ("heat_payment", word(self.heat)),
        ];
        cells.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}
