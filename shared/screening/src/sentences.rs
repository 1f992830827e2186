//! The standard sentences of a result. A pack can replace any of them under `guidance.sentences`.
//! The Spanish is model-translated.
#![warn(missing_docs)]

use attest::text::{Language, Text};

use crate::guidance::Guidance;

/// A standard sentence, with `{placeholders}`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    /// Its key under `guidance.sentences`.
    pub name: &'static str,
    /// In English.
    pub en: &'static str,
    /// In Spanish.
    pub es: &'static str,
}

macro_rules! sentences {
    ($($constant:ident $name:literal: $en:literal, $es:literal;)*) => {
        $(
            #[doc = $en]
            pub const $constant: Sentence = Sentence { name: $name, en: $en, es: $es };
        )*
        /// Every standard sentence.
        pub const ALL: &[Sentence] = &[$($constant),*];
    };
}

sentences! {
    RECEIVES "receives": "You already receive this. This screening does not change it.",
        "Usted ya recibe este beneficio. Esta evaluación no lo cambia.";
    MAY_APPLY "may_apply": "This is a screening, not a decision: you can still apply.",
        "Esto es una evaluación preliminar, no una decisión: aún puede presentar una solicitud.";
    SCREENING_NOTE "screening_note": "This is a screening, not a decision. The household can still apply, and keeps any benefit that it already receives.",
        "Esto es una evaluación preliminar, no una decisión. El hogar aún puede presentar una solicitud y conserva los beneficios que ya recibe.";

    INVALID_ANSWER "invalid_answer": "A reply from {agency} failed its checks and was not used.",
        "Una respuesta de {agency} no pasó la verificación y no se usó.";
    WITHDRAWN "withdrawn": "The release at {agency} was withdrawn.",
        "Se retiró la autorización para {agency}.";
    EXPIRED "expired": "The release at {agency} has expired.", "Venció la autorización para {agency}.";
    UNREACHABLE "unreachable": "{agency} cannot be reached just now.",
        "No es posible comunicarse con {agency} en este momento.";
    NOT_REQUESTED "not_requested": "{agency} has not been asked for this.",
        "No se le ha pedido esto a {agency}.";
    AWAITING_RELEASE "awaiting_release": "{agency} has not answered the request yet.",
        "{agency} aún no ha respondido a la petición.";
    DECLINED "declined": "{agency} declined the request.", "{agency} rechazó la petición.";
    NO_RECORD "no_record": "{agency} found no record of this household.",
        "{agency} no encontró un registro de este hogar.";
    NOT_RELEASED "not_released": "{agency} did not release an answer that this needs.",
        "{agency} no autorizó una respuesta que se necesita.";
    NOT_ON_RECORD "not_on_record": "The record at {agency} does not hold what this needs.",
        "El registro de {agency} no tiene el dato que se necesita.";
    SIZE_MISMATCH "size_mismatch": "The record at {agency} has another household size, so the right income limit is not known.",
        "El registro de {agency} indica otro tamaño del hogar, así que no se sabe qué límite de ingresos aplica.";
    NEEDS_FULL_REVIEW "needs_full_review": "Yes or no answers cannot settle this.",
        "Las respuestas de sí o no no bastan para resolverlo.";

    REPORT_FAULT "report_fault": "Report the fault to {agency}.", "Informe a {agency} de la falla.";
    ASK_AGAIN "ask_again": "If the household agrees, ask {agency} for a release again.",
        "Si el hogar está de acuerdo, pida otra autorización a {agency}.";
    SIGN_AGAIN "sign_again": "Sign a new release form for {agency}.",
        "Firme un nuevo formulario de autorización para {agency}.";
    SCREEN_AGAIN "screen_again": "Screen again when {agency} is back.",
        "Repita la evaluación cuando {agency} esté disponible.";
    SIGN_FORM "sign_form": "Sign a release form for {agency}.",
        "Firme un formulario de autorización para {agency}.";
    WAIT_FOR_AGENCY "wait_for_agency": "Wait for {agency} to answer.", "Espere la respuesta de {agency}.";
    CHECK_IDENTITY "check_identity": "Check the name and birth date sent to {agency}. If the record may be in another adult's name, ask again in that name.",
        "Revise el nombre y la fecha de nacimiento enviados a {agency}. Si el registro puede estar a nombre de otro adulto, vuelva a pedirlo con ese nombre.";
    TAKE_DOCUMENTS "take_documents": "Take the household's own documents to the program.",
        "Lleve los documentos del hogar al programa.";
    CHECK_SIZE "check_size": "Check who counts in the household, then send corrected requests.",
        "Revise quiénes cuentan en el hogar y envíe peticiones corregidas.";
    ASK_FOR_REVIEW "ask_for_review": "Ask the program for a full review.",
        "Pida al programa una revisión completa.";

    INCOME_OVER "income_over": "{income} was over {limit}.", "{income} superó {limit}.";
    INCOME_UNDER "income_under": "{income} was under {limit}.", "{income} fue menor de {limit}.";
    INCOME_IN_YEAR "income_in_year": "{year} income", "El ingreso de {year}";
    INCOME_IN_EITHER_YEAR "income_in_either_year": "{earlier} or {year} income",
        "El ingreso de {earlier} o {year}";
    INCOME_ON_RECORD "income_on_record": "The income on record", "El ingreso registrado";
    INCOME_STATED "income_stated": "The stated income", "El ingreso declarado";
    A_MONTH "a_month": "{amount} a month", "{amount} al mes";
    A_YEAR "a_year": "{amount} a year", "{amount} al año";
    RECORD_SAYS_YES "record_says_yes": "By the record at {agency}: {question} Yes.",
        "Según el registro de {agency}: {question} Sí.";
    RECORD_SAYS_NO "record_says_no": "By the record at {agency}: {question} No.",
        "Según el registro de {agency}: {question} No.";
    STATED_YES "stated_yes": "By the interview: {question} Yes.", "Según la entrevista: {question} Sí.";
    STATED_NO "stated_no": "By the interview: {question} No.", "Según la entrevista: {question} No.";
    COULD_CHANGE_IF "could_change_if": "This could change if {conditions}.",
        "Esto podría cambiar si {conditions}.";
    OR_IF "or_if": "{first}, or if {second}", "{first}, o si {second}";
    INCOME_IS_LOWER "income_is_lower": "income is lower now", "el ingreso es menor ahora";
    INCOME_IS_HIGHER "income_is_higher": "income is higher now", "el ingreso es mayor ahora";
    FACTS_CHANGE "facts_change": "that is wrong or has changed", "eso es incorrecto o ha cambiado";

    WORTH_ABOUT "worth_about": "Worth about {most} a year.", "Vale unos {most} al año.";
    WORTH_UP_TO "worth_up_to": "Worth up to {most} a year.", "Vale hasta {most} al año.";
    WORTH_BETWEEN "worth_between": "Worth {least} to {most} a year.", "Vale de {least} a {most} al año.";
    OUT_OF_DATE "out_of_date": "{program}: these rules were due for review on {date}. The limits may have changed since.",
        "{program}: estas reglas debían revisarse el {date}. Los límites pueden haber cambiado desde entonces.";
}

impl Sentence {
    /// The pack's wording or else the standard one, with `values` in its placeholders.
    pub fn fill(self, guidance: &Guidance, language: Language, values: &[(&str, &str)]) -> String {
        let template = match (guidance.sentences.get(self.name), language) {
            (Some(own), _) => own.get(language),
            (None, Language::En) => self.en,
            (None, Language::Es) => self.es,
        };
        fill(template, values)
    }

    /// Like [`Self::fill`] in each language, for values that are the same in all of them.
    pub fn text(self, guidance: &Guidance, values: &[(&str, &str)]) -> Text {
        Text::from_fn(|language| self.fill(guidance, language, values))
    }
}

/// `template` with its `{placeholders}` filled in. Braces inside a value stay as they are.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once('}')) {
        let value = values.iter().find(|(given, _)| *given == name);
        text.extend([value.map_or(name, |(_, value)| value), rest]);
    }
    text
}
