//! Why an outcome is indeterminate, and what to do about it.

use attest::text::{Language, Text};
use serde::{Deserialize, Serialize};

use crate::rules::Rulebook;

/// Where several apply, a result leads with the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    InvalidAnswer,
    Withdrawn,
    Expired,
    Unreachable,
    NotRequested,
    AwaitingRelease,
    Declined,
    NoRecord,
    NotReleased,
    NotOnRecord,
    SizeMismatch,
    NeedsFullReview,
}

/// Something that keeps a program from being settled.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Obstacle {
    pub reason: Reason,
    /// The agency concerned. A full review concerns none.
    pub agency: Option<String>,
}

impl Obstacle {
    /// What has happened, in a sentence.
    pub fn explanation(&self, book: &Rulebook) -> Text {
        self.word(book, match self.reason {
            Reason::InvalidAnswer => ["A reply from {} failed its checks and was not used.", "Una respuesta de {} no pasó la verificación y no se usó."],
            Reason::Withdrawn => ["The release at {} was withdrawn.", "Se retiró la autorización para {}."],
            Reason::Expired => ["The release at {} has expired.", "Venció la autorización para {}."],
            Reason::Unreachable => ["{} cannot be reached just now.", "No es posible comunicarse con {} en este momento."],
            Reason::NotRequested => ["{} has not been asked for this.", "No se le ha pedido esto a {}."],
            Reason::AwaitingRelease => ["{} has not answered the request yet.", "{} aún no ha respondido a la petición."],
            Reason::Declined => ["{} declined the request.", "{} rechazó la petición."],
            Reason::NoRecord => ["{} found no record of this household.", "{} no encontró un registro de este hogar."],
            Reason::NotReleased => ["{} did not release an answer that this needs.", "{} no autorizó una respuesta que se necesita."],
            Reason::NotOnRecord => ["The record at {} does not hold what this needs.", "El registro de {} no tiene el dato que se necesita."],
            Reason::SizeMismatch => ["The record at {} has another household size, so the right income limit is not known.", "El registro de {} indica otro tamaño del hogar, así que no se sabe qué límite de ingresos aplica."],
            Reason::NeedsFullReview => ["Yes or no answers cannot settle this.", "Las respuestas de sí o no no bastan para resolverlo."],
        })
    }

    /// The one thing to do next.
    pub fn action(&self, book: &Rulebook) -> Text {
        self.word(
            book,
            match self.reason {
                Reason::InvalidAnswer => ["Report the fault to {}.", "Informe a {} de la falla."],
                Reason::Withdrawn => [
                    "If the household agrees, ask {} for a release again.",
                    "Si el hogar está de acuerdo, pida otra autorización a {}.",
                ],
                Reason::Expired => [
                    "Sign a new release form for {}.",
                    "Firme un nuevo formulario de autorización para {}.",
                ],
                Reason::Unreachable => [
                    "Screen again when {} is back.",
                    "Repita la evaluación cuando {} esté disponible.",
                ],
                Reason::NotRequested => {
                    ["Sign a release form for {}.", "Firme un formulario de autorización para {}."]
                }
                Reason::AwaitingRelease => ["Wait for {} to answer.", "Espere la respuesta de {}."],
                Reason::NoRecord => [
                    "Check the name and birth date sent to {}. If the record may be in another adult's name, ask again in that name.",
                    "Revise el nombre y la fecha de nacimiento enviados a {}. Si el registro puede estar a nombre de otro adulto, vuelva a pedirlo con ese nombre.",
                ],
                Reason::Declined | Reason::NotReleased | Reason::NotOnRecord => [
                    "Take the household's own documents to the program.",
                    "Lleve los documentos del hogar al programa.",
                ],
                Reason::SizeMismatch => [
                    "Check who counts in the household, then send corrected requests.",
                    "Revise quiénes cuentan en el hogar y envíe peticiones corregidas.",
                ],
                Reason::NeedsFullReview => [
                    "Ask the program for a full review.",
                    "Pida al programa una revisión completa.",
                ],
            },
        )
    }

    fn word(&self, book: &Rulebook, [en, es]: [&str; 2]) -> Text {
        Text::from_fn(|language| {
            let template = match language {
                Language::En => en,
                Language::Es => es,
            };
            template.replace(
                "{}",
                book.agency_title(self.agency.as_deref().unwrap_or_default(), language),
            )
        })
    }
}
