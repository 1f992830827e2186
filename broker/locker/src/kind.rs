//! Guesses what sort of paper a document is. The caseworker can correct it.

use casework::documents::Kind;
use pagetext::Page;

use crate::search::SearchablePage;

/// A paper says what it is at its start.
const PAGES_LOOKED_AT: usize = 2;
/// One phrase can turn up anywhere.
const FEWEST_PHRASES: usize = 2;

/// Each kind's phrases, in English and Spanish, separated by commas.
const PHRASES: [(Kind, &str); 8] = [
    (
        Kind::PayStub,
        "gross pay,net pay,pay period,pay date,pay stub,earnings statement,ytd,year to date,\
         deductions,overtime,salario bruto,pago neto,periodo de pago,nomina,deducciones",
    ),
    (
        Kind::Lease,
        "lease,landlord,tenant,security deposit,premises,monthly rent,rental agreement,\
         arrendamiento,arrendador,inquilino,renta mensual",
    ),
    (
        Kind::AwardLetter,
        "benefit amount,your benefits,monthly benefit,has been approved,is approved,are eligible,\
         is eligible,award,certification period,fair hearing,notice of,beneficios,aprobado,\
         aprobada,elegible",
    ),
    (
        Kind::TaxForm,
        "wage and tax statement,internal revenue service,tax return,social security wages,\
         other compensation,adjusted gross income,declaracion de impuestos",
    ),
    (
        Kind::Bill,
        "amount due,due date,invoice,bill to,billing period,balance due,meter,subtotal,factura,\
         total a pagar,fecha de vencimiento",
    ),
    (
        Kind::BankStatement,
        "beginning balance,ending balance,withdrawals,deposits,checking account,statement period,\
         estado de cuenta,saldo inicial,saldo final",
    ),
    (
        Kind::Identity,
        "driver's license,driver license,identification card,passport,certificate of birth,\
         birth certificate,social security,has been established,expires,eyes,acta de nacimiento",
    ),
    (
        Kind::Application,
        "application,applicant,i certify,check all that apply,penalty of perjury,borrower,\
         solicitud,solicitante",
    ),
];

pub(crate) fn guess(pages: &[Page]) -> Kind {
    let pages: Vec<_> = pages.iter().take(PAGES_LOOKED_AT).map(SearchablePage::new).collect();
    let is_found = |phrase: &&str| pages.iter().any(|page| page.find_whole(phrase).is_some());
    let found = PHRASES.map(|(kind, phrases)| (kind, phrases.split(',').filter(is_found).count()));
    // Of equals, the one that is listed first.
    let best = found.into_iter().rev().max_by_key(|&(_, count)| count);
    best.filter(|&(_, count)| count >= FEWEST_PHRASES).map_or(Kind::Other, |(kind, _)| kind)
}
