//! The words that pay stubs use, in English and Spanish.

use screening::income::Frequency;

/// What a word or phrase means on a stub.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Term {
    Title,
    OtherDocument,
    Gross,
    /// The gross pay on some stubs, and the net on others.
    TotalPay,
    Total,
    Earnings,
    /// Pay that may not come every period.
    Extra,
    Net,
    /// A sum of deductions, or the heading of their table.
    Deductions,
    Withholding,
    /// Makes the label next to it something other than the period's pay: "taxable gross".
    Qualifier,
    Current,
    YearToDate,
    Amount,
    Hours,
    Rate,
    Period,
    Start,
    End,
    PayDate,
    /// The label of a frequency.
    Schedule,
    Paid(Frequency),
    /// Every two weeks at some employers, and twice a month at others.
    AboutFortnightly,
    Month(u8),
    /// Joins other words, and is dropped.
    Filler,
}

/// Phrases in lower case, without accents, spaces or punctuation, so that glued words match too.
#[rustfmt::skip]
const PHRASES: &[(Term, &str)] = &[
    (Term::Title, "paystub payslip paystatement earningsstatement earningstatement checkstub \
        statementofearnings wagestatement payadvice depositadvice leaveandearnings payrollstatement \
        recibodenomina recibodepago recibodesueldo talondepago talondecheque comprobantedepago"),
    (Term::OtherDocument, "wageandtaxstatement invoice factura lease tenant landlord borrower \
        applicant application solicitud verificationofemployment employmentverification profit snap \
        taxreturn beginningbalance"),
    (Term::Gross, "gross grosspay grossearnings grossearns grosswages grosswage grosssalary \
        grossincome grossamount totalgross totalgrosspay totalgrossearnings totalgrosswages \
        totalearnings earningstotal totalwages bruto brutos pagobruto salariobruto sueldobruto \
        ingresobruto ingresosbrutos totalbruto totaldevengado totalpercepciones totaldepercepciones \
        totalbeforetaxes totalbeforedeductions paybeforetaxes paybeforedeductions"),
    (Term::TotalPay, "totalpay totalincome totalingresos totaldeingresos pagototal"),
    (Term::Total, "total totals totales subtotal"),
    (Term::Earnings, "earnings earning earned wages salary income pay regular percepciones \
        ingresos devengos salario sueldo pago"),
    (Term::Extra, "overtime ot bonus commission commissions retro backpay doubletime severance \
        horasextra horasextras tiempoextra sobretiempo bono bonificacion aguinaldo comision comisiones"),
    (Term::Net, "net netpay netearnings netwages netamount netcheck netsalary netincome totalnet \
        totalnetpay takehome takehomepay checkamount neto pagoneto salarioneto sueldoneto totalneto \
        netoapagar netoarecibir liquido liquidoapercibir"),
    (Term::Deductions, "deductions deduction deds totaldeductions taxes totaltaxes withholdings \
        totalwithholdings withheld totalwithheld deducciones totaldeducciones totaldededucciones \
        descuentos retenciones impuestos"),
    (Term::Withholding, "fica medicare socialsecurity socsec oasdi withholding federal incometax \
        segurosocial"),
    (Term::Qualifier, "taxable txbl fed fit state adjusted annual annualized yearly anual \
        gravable imponible pension retirement previous prior qtd mtd quarter up employer"),
    (Term::Current, "current curr currentperiod thisperiod thispayperiod thischeck thispay \
        actual esteperiodo periodoactual corriente"),
    (Term::YearToDate, "ytd yeartodate yrtodate todate thisyear cumulative acumulado acumulados \
        acum anoalafecha anohastalafecha enelano delano"),
    (Term::Amount, "amount importe monto cantidad"),
    (Term::Hours, "hours hrs units qty totalhours hoursworked horas dias"),
    (Term::Rate, "rate payrate hourly perhour hr anhour tarifa tasa porhora"),
    (Term::Period, "period payperiod periodcovered perioddates weekof periodo periododepago semana"),
    (Term::Start, "start begin beginning starting from startdate begindate periodstart periodbegin \
        periodbeginning periodstarting periodstartdate periodbegindate paybegindate desde inicio \
        fechadeinicio fechainicial"),
    (Term::End, "end ending enddate periodend periodending periodenddate payenddate weekending \
        fin fechadefin fechafinal"),
    (Term::PayDate, "paydate payday checkdate advicedate fechadepago"),
    (Term::Schedule, "frequency freq payfrequency payschedule paycycle paygroup paid frecuencia \
        frecuenciadepago periodicidad"),
    (Term::Paid(Frequency::Weekly), "weekly everyweek semanal semanalmente"),
    (Term::Paid(Frequency::EveryTwoWeeks), "biweekly biwkly everytwoweeks every2weeks \
        everyotherweek fortnightly catorcenal bisemanal cadadossemanas"),
    (Term::Paid(Frequency::TwiceAMonth), "semimonthly twiceamonth twicemonthly twicepermonth \
        dosvecesalmes"),
    (Term::Paid(Frequency::Monthly), "monthly onceamonth mensual mensualmente"),
    (Term::AboutFortnightly, "quincenal quincena bimonthly bimensual"),
    (Term::Month(1), "january jan enero ene"),
    (Term::Month(2), "february feb febrero"),
    (Term::Month(3), "march mar marzo"),
    (Term::Month(4), "april apr abril abr"),
    (Term::Month(5), "may mayo"),
    (Term::Month(6), "june jun junio"),
    (Term::Month(7), "july jul julio"),
    (Term::Month(8), "august aug agosto ago"),
    (Term::Month(9), "september sept sep septiembre"),
    (Term::Month(10), "october oct octubre"),
    (Term::Month(11), "november nov noviembre"),
    (Term::Month(12), "december dec diciembre dic"),
    (Term::Filler, "to through thru of for is was de del al hasta st nd rd th usd"),
];

/// The longest phrase that `text` starts with, and its length there. It must end its word, or be
/// glued to another phrase: "netytd" starts with one, and "network" does not.
pub(crate) fn at_start(text: &[u8]) -> Option<(Term, usize)> {
    let ends_word = |length: usize| !text.get(length).is_some_and(u8::is_ascii_lowercase);
    longest(text, &|length| {
        ends_word(length)
            || length > 2
                && longest(&text[length..], &|more| more > 2 && ends_word(length + more)).is_some()
    })
}

fn longest(text: &[u8], may_end: &dyn Fn(usize) -> bool) -> Option<(Term, usize)> {
    let mut best = None;
    for (term, phrases) in PHRASES {
        for length in phrases.split(' ').filter_map(|phrase| length_of(phrase, text)) {
            if best.is_none_or(|(_, longest)| length > longest) && may_end(length) {
                best = Some((*term, length));
            }
        }
    }
    best
}

/// How much of `text` spells `phrase`, allowing for the letters that OCR confuses.
fn length_of(phrase: &str, text: &[u8]) -> Option<usize> {
    let shape = |letter: u8| match letter {
        b'0' if phrase.len() > 3 => b'o',
        b'1' | b'l' if phrase.len() > 3 => b'i',
        other => other,
    };
    let mut at = 0;
    for letter in phrase.bytes() {
        if at > 0 && matches!(text.get(at), Some(b'-' | b'.' | b'/')) {
            at += 1;
        }
        if at > 0 && text.get(at) == Some(&b' ') {
            at += 1;
        }
        if shape(*text.get(at)?) != shape(letter) {
            return None;
        }
        at += 1;
    }
    Some(at)
}
