//! Stubs of many layouts and amounts, from a seeded generator.

use pagetext::Page;
use paystub::Doubt;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use screening::income::Frequency;

use crate::{is_about_frequency, photo};

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, limit: u64) -> u64 {
        self.0.next_u64() % limit
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        let index = usize::try_from(self.0.next_u32()).expect("it has 32 bits");
        choices[index % choices.len()]
    }
}

struct Stub {
    text: String,
    gross: u64,
    frequency: Frequency,
    has_overtime: bool,
}

fn stub(dice: &mut Dice) -> Stub {
    let spanish = dice.below(4) == 0;
    let mut label = |english: &[&'static str], translated| {
        if spanish { translated } else { dice.pick(english) }
    };
    let gross_label =
        label(&["Gross Pay", "GROSS", "Total Earnings", "Gross wages"], "Salario bruto");
    let net_label = label(&["Net Pay", "NET", "Take-home pay"], "Neto a pagar");
    let taken_label = label(&["Total Deductions", "Taxes"], "Deducciones");
    let now = label(&["Current", "This Period", "Amount"], "Actual");
    let year = label(&["YTD", "Year to Date", "Y-T-D"], "Acumulado");
    let period = label(&["Pay period", "Period"], "Período");
    let schedule = label(&["Pay frequency", "Pay cycle"], "Frecuencia");
    let (frequency, words, days) = dice.pick(&[
        (Frequency::Weekly, ["Weekly", "Semanal"], [9, 15]),
        (Frequency::EveryTwoWeeks, ["Bi-weekly", "Catorcenal"], [9, 22]),
        (Frequency::TwiceAMonth, ["Semi-monthly", "Quincenal"], [16, 31]),
        (Frequency::Monthly, ["Monthly", "Mensual"], [1, 31]),
    ]);
    let [first, last] = days
        .map(|day| if spanish { format!("{day}/03/2026") } else { format!("03/{day:02}/2026") });
    let word = words[usize::from(spanish)];

    let (hours, rate) = (20 + dice.below(140), 1_100 + dice.below(3_000));
    let overtime = dice.pick(&[0, 0, 0, rate * 6]);
    let gross = hours * rate + overtime;
    let taken = gross * (8 + dice.below(25)) / 100;
    let periods = 1 + dice.below(12);
    let sign = dice.pick(&["", "$"]);
    let money = |cents: u64| {
        let (group, point) = if spanish { ('.', ',') } else { (',', '.') };
        match (cents / 100_000, cents / 100 % 1_000, cents % 100) {
            (0, units, cents) => format!("{sign}{units}{point}{cents:02}"),
            (thousands, units, cents) => {
                format!("{sign}{thousands}{group}{units:03}{point}{cents:02}")
            }
        }
    };

    let (year_first, set_left) = (dice.below(3) == 0, dice.below(3) == 0);
    let row = |name: &str, [hours, rate, now, year]: [&str; 4]| {
        let cells = if year_first { [hours, rate, year, now] } else { [hours, rate, now, year] };
        let cells =
            cells.map(|cell| if set_left { format!("{cell:<17}") } else { format!("{cell:>17}") });
        format!("{name:<18}{}", cells.concat())
    };
    let sum_row = |name, cents| row(name, ["", "", &money(cents), &money(cents * periods)]);
    let hours_worked = format!("{hours}.00");
    let mut lines = vec![
        format!("Larkspur Bakery\n{period}: {first} - {last}    {schedule}: {word}\n"),
        row("Earnings", ["Hours", "Rate", now, year]),
        row(
            "Regular",
            [&hours_worked, &money(rate), &money(hours * rate), &money(hours * rate * periods)],
        ),
        sum_row("Overtime", overtime),
    ];
    let sums = [(gross_label, gross), (taken_label, taken), (net_label, gross - taken)];
    let across =
        |times: u64| sums.map(|(_, cents)| format!("{:>20}", money(cents * times))).concat();
    match dice.below(4) {
        0 => lines.extend(sums.map(|(name, cents)| sum_row(name, cents))),
        1 => {
            let name = dice.pick(&[gross_label, "Total"]);
            lines.push(row(name, [&hours_worked, "", &money(gross), &money(gross * periods)]));
            lines.extend([sum_row(taken_label, taken), sum_row(net_label, gross - taken)]);
        }
        2 => {
            lines.push(format!(
                "\n{:14}{}",
                "",
                sums.map(|(name, _)| format!("{name:>20}")).concat()
            ));
            let mut rows =
                [format!("{:14}{}", "Current", across(1)), format!("{year:14}{}", across(periods))];
            rows.rotate_left(usize::from(year_first));
            lines.extend(rows);
        }
        _ => lines.extend(sums.map(|(name, cents)| {
            format!("{name}: {}     {year} {name}: {}", money(cents), money(cents * periods))
        })),
    }
    Stub { text: lines.join("\n"), gross, frequency, has_overtime: overtime > 0 }
}

#[test]
fn legible_stubs_are_read_rightly_and_surely_at_any_tilt() {
    for seed in 0..150 {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let stub = stub(&mut dice);
        let degrees = dice.pick(&[-6.0, -2.0, 1.0, 5.0]);
        let photo =
            photo::of(&stub.text, degrees, |word| word.replace('$', "").replace("00", "0O"));
        for page in [Page::typed(&stub.text), photo] {
            let read = paystub::read(&page).expect("it is a stub");
            let doubts = Vec::from_iter(stub.has_overtime.then_some(Doubt::UnusualPay));
            assert_eq!(
                (
                    read.gross.map(|found| found.value),
                    read.frequency.map(|found| found.value),
                    read.doubts
                ),
                (Some(stub.gross), Some(stub.frequency), doubts),
                "seed {seed}:\n{}",
                page.text
            );
        }
    }
}

#[test]
fn wrong_values_from_misread_stubs_come_with_a_doubt() {
    let mut wrong = 0;
    for seed in 0..400 {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let stub = stub(&mut dice);
        let page =
            photo::of(&stub.text, dice.pick(&[-4.0, 0.0, 3.0]), |word| match dice.below(24) {
                0 => String::new(),
                1 => word.replace('$', "5"),
                2 => {
                    word.replacen(dice.pick(&['1', '3', '5', '6']), dice.pick(&["7", "8", "9"]), 1)
                }
                3 => word.replace('.', ""),
                4 => word.chars().skip(2).collect(),
                _ => word.to_owned(),
            });
        let Some(read) = paystub::read(&page) else { continue };
        if read.gross.is_some_and(|found| found.value != stub.gross) {
            wrong += 1;
            let doubted = read
                .doubts
                .iter()
                .any(|doubt| !is_about_frequency(*doubt) && *doubt != Doubt::UnusualPay);
            assert!(doubted, "seed {seed}:\n{}", page.text);
        }
        if read.frequency.is_some_and(|found| found.value != stub.frequency) {
            let doubted = read.doubts.iter().any(|doubt| is_about_frequency(*doubt));
            assert!(doubted, "seed {seed}:\n{}", page.text);
        }
    }
    assert!(wrong > 10, "the damage is too slight to test the doubts");
}

#[test]
fn jumbled_text_gives_only_highlights_that_lie_in_it() {
    let pieces = [
        "Gross pay",
        "Net",
        "Pay stub",
        "Period",
        "YTD",
        "Total",
        "weekly",
        "mar",
        "1",
        "31",
        "200",
        "00",
        "99999999999999999999",
        "$",
        ",",
        ".",
        "/",
        "-",
        " ",
        " ",
        "\t",
        "\n",
        "é",
        "\u{301}",
        "：",
        "O",
    ];
    let mut dice = Dice(ChaCha8Rng::seed_from_u64(0));
    for _ in 0..300 {
        let text: String = (0..100).map(|_| dice.pick(&pieces)).collect();
        let Some(read) = paystub::read(&Page::typed(&text)) else { continue };
        let highlights =
            [read.gross.map(|found| found.bytes), read.frequency.map(|found| found.bytes)];
        for bytes in highlights.into_iter().flatten().flatten() {
            assert!(text.get(bytes).is_some_and(|shown| !shown.is_empty()), "{text}");
        }
    }
}
