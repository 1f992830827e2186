//! Everything that a household reads or is read, in each language. Wording about programs and
//! questions is in the rule pack and the schemas. The Spanish is model-translated.

use attest::{calendar::Day, text::Language};

/// Declares an enum of phrases. A phrase cannot be declared without every language.
macro_rules! phrases {
    ($(#[$attribute:meta])* pub enum $set:ident; $($name:ident: $en:literal, $es:literal;)*) => {
        $(#[$attribute])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum $set { $($name),* }

        impl $set {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn get(self, language: Language) -> &'static str {
                const WORDING: &[[&str; 2]] = &[$([$en, $es]),*];
                let [en, es] = WORDING[self as usize];
                match language {
                    Language::En => en,
                    Language::Es => es,
                }
            }
        }

        impl Wording for $set {
            fn template(self, language: Language) -> &'static str {
                self.get(language)
            }
        }
    };
}

/// A phrase of either set.
pub trait Wording: Copy {
    /// The phrase, with its `{placeholders}` still in it.
    fn template(self, language: Language) -> &'static str;
}

phrases! {
    /// The wording of the forms, the interview and the handout.
    pub enum Phrase;

    Yes: "Yes", "Sí";
    No: "No", "No";
    DontKnow: "Don't know", "No sé";
    CaseNumber: "Case number", "Número de caso";
    Signature: "Signature", "Firma";
    Date: "Date", "Fecha";

    FormTitle: "Permission to ask {agency}", "Permiso para consultar a {agency}";
    FormTemplate: "Template: the office's counsel should review this form before it is used.",
        "Plantilla: el asesor legal de la oficina debe revisar este formulario antes de usarlo.";
    WhoseRecord: "Whose record", "De quién es el registro";
    OtherSurnames: "Other surnames", "Otros apellidos";
    BirthDate: "Birth date", "Fecha de nacimiento";
    Address: "Address", "Dirección";
    OtherAdult: "The record may be in the name of", "El registro puede estar a nombre de";
    WhoIsAsked: "Who is asked", "A quién se consulta";
    WhoAsks: "Who asks", "Quién consulta";
    QuestionsHeading: "What may be asked", "Qué se puede preguntar";
    Permission: "I allow {agency} to answer yes or no to these questions, and no others, for {office}. My record stays with the agency.",
        "Autorizo a {agency} a responder sí o no a estas preguntas, y a ninguna otra, para {office}. Mi registro se queda en la agencia.";
    TermsHeading: "What I should know", "Lo que debo saber";
    Purpose: "Purpose", "Propósito";
    Corrections: "If a number that I gave above turns out to be wrong, the same questions may be asked again for the correct number.",
        "Si un número que di arriba resulta incorrecto, se pueden repetir las mismas preguntas con el número correcto.";
    Expiry: "This permission ends on {date}.", "Este permiso vence el {date}.";
    HowToWithdraw: "I can withdraw it at any time by telling {agency} or {office}. The answers then stop counting, though nobody can unsee them.",
        "Puedo retirarlo en cualquier momento avisando a {agency} o a {office}. Entonces las respuestas dejan de contar, aunque lo ya visto no se puede borrar.";
    MayRefuse: "I do not have to sign. If I refuse, I can still apply for any program.",
        "No tengo que firmar. Si me niego, igual puedo solicitar cualquier programa.";
    AlreadySigned: "Corrected request. The signed form that was made on {date} covers it, so it needs no new signature.",
        "Petición corregida. El formulario firmado que se preparó el {date} la cubre, así que no necesita otra firma.";
    ScreeningDate: "Screening date", "Fecha de la evaluación";
    OtherSignature: "Other adult, if it is their record",
        "Otro adulto, si es su registro";
    QrCode: "The request as a QR code", "La petición como código QR";
    ForStaff: "For agency staff: scan the square, or type this code at {origin}",
        "Para el personal de la agencia: escanee el cuadro o escriba este código en {origin}";

    WithdrawalTitle: "Withdrawal of permission to ask {agency}",
        "Retiro del permiso para consultar a {agency}";
    WithdrawalText: "On {date} I withdrew my permission at {office}, which no longer uses the answers. I ask {agency} to withdraw its release too, with any earlier one for this case.",
        "El {date} retiré mi permiso en {office}, que ya no usa las respuestas. Pido a {agency} que también retire su autorización, y cualquier otra anterior de este caso.";

    InterviewIntro: "Your own answers give a provisional result today, while we wait for the agencies. You may skip any question.",
        "Sus propias respuestas dan un resultado provisional hoy, mientras esperamos a las agencias. Puede saltarse cualquier pregunta.";
    AlreadyReceives: "Does anyone in your household already receive any of these?",
        "¿Alguien en su hogar ya recibe alguno de estos beneficios?";
    InterviewDone: "That is all we need to ask today.", "Eso es todo lo que necesitamos preguntar hoy.";
    Change: "Change", "Cambiar";
    YourAnswers: "Your answers", "Sus respuestas";

    HandoutTitle: "Your screening", "Su evaluación";
    AsOf: "As of {date}", "Con fecha del {date}";
    OnlyAScreening: "This is a screening, not a decision. Only each program can decide, and anyone can still apply for any of them.",
        "Esto es una evaluación, no una decisión. Solo cada programa puede decidir, y cualquier persona puede solicitar cualquiera de ellos.";
    MayQualify: "You may qualify", "Usted podría calificar";
    Provisional: "(provisional result)", "(resultado provisional)";
    ProvisionalMeans: "A provisional result rests on your own answers, which no agency has confirmed.",
        "Un resultado provisional se basa en sus propias respuestas, que ninguna agencia ha confirmado.";
    ReceivesHeading: "What you have now", "Lo que ya tiene";
    NotSure: "We cannot tell yet", "Todavía no lo sabemos";
    Unlikely: "You do not seem to qualify now", "Por ahora no parece calificar";
    Receives: "You already receive this. This screening does not change it.",
        "Usted ya recibe este beneficio. Esta evaluación no lo cambia.";
    AskedNothing: "Nothing so far.", "Nada hasta ahora.";
    OnlyYesOrNo: "Each agency answers only yes or no, and keeps its records.",
        "Cada agencia responde solo sí o no, y conserva sus registros.";
    WhatToBring: "Bring", "Lleve";
    WhatWeAsked: "What we asked, and of whom", "Qué preguntamos y a quién";
    PermissionEnded: "Your permission has ended.", "Su permiso ya terminó.";
    WithdrawHeading: "If you change your mind", "Si cambia de opinión";
    WithdrawAnyTime: "You can withdraw your permission at any time. Tell the agency, or tell us:",
        "Puede retirar su permiso en cualquier momento. Avise a la agencia o avísenos:";
    RulesOverdue: "These rules were due for review on {date}. The limits may have changed since.",
        "Estas reglas debían revisarse el {date}. Los límites pueden haber cambiado desde entonces.";

    LongDate: "{month} {day}, {year}", "{day} de {month} de {year}";
    Months: "January February March April May June July August September October November December",
        "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre";
}

phrases! {
    /// More wording. New phrases go here, since other programs may match on all of [`Phrase`].
    #[non_exhaustive]
    pub enum ExtraPhrase;

    Applicant: "Who applies", "Quién solicita";
    HolderSignature: "Signature of the person whose record it is", "Firma de la persona titular del registro";
    ApplicantSignature: "Signature of the person who applies", "Firma de quien solicita";
    WithdrawalQrCode: "The withdrawal as a QR code", "El retiro como código QR";
    WithdrawalForStaff: "For agency staff: this is not a request. Scan the square, or type this code at {origin}, and press “Record the withdrawal”. Do so even if you never received the request.",
        "Para el personal de la agencia: esto no es una petición. Escanee el cuadro o escriba este código en {origin} y pulse “Record the withdrawal”. Hágalo aunque nunca haya recibido la petición.";
}

impl Phrase {
    /// The phrase with its `{placeholders}` filled in.
    pub fn fill(self, language: Language, values: &[(&str, &str)]) -> String {
        fill(self.get(language), values)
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

/// "March 4, 1985": a date that cannot be misread in either language.
pub fn long_date(date: Day, language: Language) -> String {
    let (year, month, day) = date.parts();
    let month = Phrase::Months.get(language).split(' ').nth(usize::from(month) - 1);
    let (day, year) = (day.to_string(), year.to_string());
    Phrase::LongDate
        .fill(language, &[("day", &day), ("month", month.unwrap_or_default()), ("year", &year)])
}

/// A language's name for itself.
pub fn language_name(language: Language) -> &'static str {
    match language {
        Language::En => "English",
        Language::Es => "Español",
    }
}
