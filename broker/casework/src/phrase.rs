//! Fixed wording in English and Spanish, for code that has no site to load a language from. The
//! papers and the interview use [`wording::Wording`], which has every language.

use attest::{calendar::Day, text::Language};
use screening::sentences::RECEIVES;
use wording::Message;
pub use wording::fill;

macro_rules! phrases {
    ($($name:ident: $wording:expr;)*) => {
        /// The wording of the forms, the interview and the handout.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Phrase { $($name),* }

        impl Phrase {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn get(self, language: Language) -> &'static str {
                const WORDING: &[[&str; 2]] = &[$($wording),*];
                let [en, es] = WORDING[self as usize];
                match language {
                    Language::En => en,
                    Language::Es => es,
                }
            }
        }
    };
}

phrases! {
    Yes: Message::Yes.built_in();
    No: Message::No.built_in();
    DontKnow: Message::DontKnow.built_in();
    CaseNumber: Message::CaseNumber.built_in();
    Signature: Message::Signature.built_in();
    Date: Message::Date.built_in();

    FormTitle: Message::FormTitle.built_in();
    FormTemplate: Message::FormTemplate.built_in();
    WhoseRecord: Message::WhoseRecord.built_in();
    OtherSurnames: Message::OtherSurnames.built_in();
    BirthDate: Message::BirthDate.built_in();
    Address: Message::Address.built_in();
    OtherAdult: Message::OtherAdult.built_in();
    WhoIsAsked: Message::WhoIsAsked.built_in();
    WhoAsks: Message::WhoAsks.built_in();
    QuestionsHeading: Message::QuestionsHeading.built_in();
    Permission: Message::Permission.built_in();
    TermsHeading: Message::TermsHeading.built_in();
    Purpose: Message::Purpose.built_in();
    Corrections: Message::Corrections.built_in();
    Expiry: Message::Expiry.built_in();
    HowToWithdraw: Message::HowToWithdraw.built_in();
    MayRefuse: Message::MayRefuse.built_in();
    AlreadySigned: Message::AlreadySigned.built_in();
    ScreeningDate: Message::ScreeningDate.built_in();
    OtherSignature: Message::OtherSignature.built_in();
    QrCode: Message::QrCode.built_in();
    ForStaff: Message::ForStaff.built_in();

    WithdrawalTitle: Message::WithdrawalTitle.built_in();
    WithdrawalText: Message::WithdrawalText.built_in();

    InterviewIntro: Message::InterviewIntro.built_in();
    AlreadyReceives: Message::AlreadyReceives.built_in();
    InterviewDone: Message::InterviewDone.built_in();
    Change: Message::Change.built_in();
    YourAnswers: Message::YourAnswers.built_in();

    HandoutTitle: Message::HandoutTitle.built_in();
    AsOf: Message::AsOf.built_in();
    OnlyAScreening: Message::OnlyAScreening.built_in();
    MayQualify: Message::MayQualify.built_in();
    Provisional: Message::Provisional.built_in();
    ProvisionalMeans: Message::ProvisionalMeans.built_in();
    ReceivesHeading: Message::ReceivesHeading.built_in();
    NotSure: Message::NotSure.built_in();
    Unlikely: Message::Unlikely.built_in();
    Receives: [RECEIVES.en, RECEIVES.es];
    AskedNothing: Message::AskedNothing.built_in();
    OnlyYesOrNo: Message::OnlyYesOrNo.built_in();
    WhatToBring: Message::WhatToBring.built_in();
    WhatWeAsked: Message::WhatWeAsked.built_in();
    PermissionEnded: Message::PermissionEnded.built_in();
    WithdrawHeading: Message::WithdrawHeading.built_in();
    WithdrawAnyTime: Message::WithdrawAnyTime.built_in();
    RulesOverdue: [
        "These rules were due for review on {date}. The limits may have changed since.",
        "Estas reglas debían revisarse el {date}. Los límites pueden haber cambiado desde entonces.",
    ];

    LongDate: Message::LongDate.built_in();
    Months: Message::Months.built_in();
}

impl Phrase {
    /// The phrase with its `{placeholders}` filled in.
    pub fn fill(self, language: Language, values: &[(&str, &str)]) -> String {
        fill(self.get(language), values)
    }
}

/// "March 4, 1985": a date that cannot be misread in either language.
pub fn long_date(date: Day, language: Language) -> String {
    wording::long_date(date, Phrase::LongDate.get(language), Phrase::Months.get(language))
}

/// A language's name for itself.
pub fn language_name(language: Language) -> &'static str {
    match language {
        Language::En => "English",
        Language::Es => "Español",
    }
}
