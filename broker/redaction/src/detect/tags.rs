//! What a word can mean to the rules.

use std::{collections::BTreeMap, ops::BitOr, sync::LazyLock};

use super::words::{COMMON, FORMS, GIVEN_NAMES, NUMBERS, PLACES, SURNAMES};

/// One thing that a word can be. A word may be several.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    /// A common word, or a word for a number, a month or a weekday.
    Common,
    /// A grammatical word, or the vocabulary of forms.
    Form,
    NumberWord,
    GivenName,
    Surname,
    /// A word of a country's, a state's or a language's name.
    Place,

    BankLabel,
    BirthLabel,
    CardLabel,
    IdLabel,
    PhoneLabel,
    SsnLabel,
    AddressLabel,
    /// A label for one part of an address that follows the street.
    LocalityLabel,
    NameLabel,
    /// A part that a person plays in a document, and so a label for a name.
    Role,
    /// A word that may stand between a label and its value.
    Filler,

    Honorific,
    /// A word that opens or closes a letter, or that a name follows in a sentence.
    Greeting,
    /// A lower-case word within a name.
    Particle,
    NameSuffix,
    Organisation,
    /// A word that comes before a thing or a place more often than before a person.
    BeforeThing,

    /// Follows a street's name, and means little else.
    StreetType,
    /// Follows a street's name, but is an ordinary word too.
    LooseStreetType,
    /// Comes before a street's name.
    LeadingStreetType,
    /// Comes between a street's name and the house number.
    MiddleStreetType,
    Unit,
    Direction,
    State,
    /// A word that an address follows in a sentence.
    BeforeAddress,
    Currency,
}

/// The words of each tag that has no list under `data/`.
const CUES: &[(Tag, &str)] = &[
    (
        Tag::BankLabel,
        "account acct acc routing aba rtn iban checking savings cuenta cta ruta clabe",
    ),
    (
        Tag::BirthLabel,
        "dob birth birthdate birthday born nacimiento nac nacio naci nacido nacida cumpleanos",
    ),
    (Tag::CardLabel, "card cc visa mastercard amex ebt tarjeta"),
    (
        Tag::IdLabel,
        "id identification identifier license licence lic dl dln passport case member employee emp \
         policy claim client customer subscriber recipient patient student badge alien uscis ein \
         fein mrn medicaid medicare loan file record reference ref confirmation application \
         voucher tenant meter plate vin pin identificacion licencia pasaporte caso expediente \
         miembro empleado cliente poliza afiliacion cedula dni nie nif cif curp rfc folio \
         referencia matricula contrato medidor",
    ),
    (
        Tag::PhoneLabel,
        "phone phones telephone tel ph mobile cell cellphone fax call text dial tty whatsapp \
         telefono telf tfno celular cel movil llame llamar llamenos",
    ),
    (Tag::SsnLabel, "ssn ssns ss social soc itin tin taxpayer nss"),
    (Tag::AddressLabel, "address addr street residence premises direccion domicilio"),
    (Tag::LocalityLabel, "city town zip zipcode postcode postal ciudad localidad municipio cp"),
    (Tag::NameLabel, "name names surname named nombre nombres apellido apellidos llamo llama"),
    (
        Tag::Role,
        "employee tenant tenants landlord lessee lessor applicant borrower client customer patient \
         member recipient beneficiary claimant payee resident occupant occupants owner spouse \
         child dependent parent guardian mother father student caseworker worker supervisor \
         manager witness cardholder holder insured contact attn attention signature signed by to \
         from re first last middle empleado empleada trabajador trabajadora inquilino inquilina \
         arrendador arrendadora arrendatario arrendataria solicitante cliente paciente titular \
         beneficiario beneficiaria propietario propietaria conyuge testigo firma firmado para",
    ),
    (
        Tag::Filler,
        "no num nr nbr number numero n is was es de del s ending ends in with terminada termina en \
         last digits code codigo",
    ),
    (
        Tag::Honorific,
        "mr mrs ms miss mx dr prof rev sr sra srta dra dona senor senora senorita lcdo lcda",
    ),
    (
        Tag::Greeting,
        "dear hi hello sincerely regards truly respectfully cordially estimado estimada querido \
         querida hola atentamente cordialmente saludos",
    ),
    (Tag::Particle, "de del la las los da das do dos di du van von der den ter bin ibn al el le"),
    (Tag::NameSuffix, "jr sr ii iii iv"),
    (
        Tag::Organisation,
        "inc llc llp ltd plc corp corporation incorporated investments company co gmbh bank \
         county university college school hospital clinic association department agency authority \
         group services solutions systems technologies industries enterprises partners properties \
         apartments realty management insurance foundation institute center employer business \
         institution program plan empresa empleador compania banco condado universidad escuela",
    ),
    (
        Tag::BeforeThing,
        "the an in at into near our your their its this her his my el la los las un una en su",
    ),
    (
        Tag::StreetType,
        "street st avenue ave av road rd boulevard blvd drive dr lane ln ct cir pl parkway pkwy \
         highway hwy terrace ter trl turnpike tpke expressway freeway crescent sq plz str",
    ),
    (
        Tag::LooseStreetType,
        "way court circle place trail square plaza loop alley path pike run row walk close park \
         point ridge crossing cove creek bend pass heights hill hills gardens grove green manor \
         meadows landing commons estates village view vista mews parade quay route harbor lake \
         valley springs junction extension",
    ),
    (
        Tag::LeadingStreetType,
        "calle avenida avda av ave avenue carrera cra carretera carr camino paseo pasaje plaza \
         calzada callejon bulevar boulevard urbanizacion urb colonia barrio rua travessa praca \
         quadra trg rue chemin via viale piazza corso strada ul ulica highway hwy route rr hc",
    ),
    (Tag::MiddleStreetType, "u utca ut utja ter krt rkp str strasse weg platz gasse vei"),
    (
        Tag::Unit,
        "apt apartment suite ste unit floor fl bldg building room rm lot trlr spc apartamento apto \
         depto dpto piso int interior edificio",
    ),
    (Tag::Direction, "n s e w ne nw se sw north south east west norte sur este oeste"),
    (
        Tag::State,
        "al ak az ar ca co ct de dc fl ga hi id il in ia ks ky la me md ma mi mn ms mo mt ne nv nh \
         nj nm ny nc nd oh ok or pa ri sc sd tn tx ut vt va wa wv wi wy pr gu vi as mp aa ae ap \
         island",
    ),
    (Tag::BeforeAddress, "at on to of en"),
    (Tag::Currency, "usd eur mxn dollar dollars dolar dolares euro euros pesos"),
];

static TAGS_OF_CUES: LazyLock<BTreeMap<&str, Tags>> = LazyLock::new(|| {
    let mut tags = BTreeMap::<_, Tags>::new();
    for (tag, words) in CUES {
        for word in words.split(' ') {
            tags.entry(word).or_default().add(*tag);
        }
    }
    tags
});

/// A set of tags.
#[derive(Clone, Copy, Default)]
pub(super) struct Tags(u64);

impl Tags {
    /// Looks a word up. A common word in lower case is not looked for among the names.
    pub(super) fn of(folded: &str, capitalised: bool) -> Self {
        let mut tags = TAGS_OF_CUES.get(folded).copied().unwrap_or_default();
        let is_common = COMMON.contains(folded);
        if !is_common && NUMBERS.contains(folded) {
            tags.add(Tag::NumberWord);
        }
        if is_common || tags.has(Tag::NumberWord) {
            tags.add(Tag::Common);
            let singular = folded.strip_suffix('s').filter(|stem| stem.len() > 2);
            if FORMS.contains(folded) || singular.is_some_and(|stem| FORMS.contains(stem)) {
                tags.add(Tag::Form);
            }
        }
        if capitalised || !tags.has(Tag::Common) {
            let lists =
                [(Tag::GivenName, &GIVEN_NAMES), (Tag::Surname, &SURNAMES), (Tag::Place, &PLACES)];
            for (tag, list) in lists {
                if list.contains(folded) {
                    tags.add(tag);
                }
            }
        }
        tags
    }

    pub(super) fn add(&mut self, tag: Tag) {
        self.0 |= 1 << tag as u8;
    }

    pub(super) fn has(self, tag: Tag) -> bool {
        self.0 & (1 << tag as u8) != 0
    }

    pub(super) fn has_any(self, tags: &[Tag]) -> bool {
        tags.iter().any(|tag| self.has(*tag))
    }
}

impl BitOr for Tags {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
