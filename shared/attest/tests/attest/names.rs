//! One person's name, as a form and a record may each have it.

use attest::{
    identity::Name,
    request::{Request, RequestSecret},
};
use rand_chacha::ChaCha8Rng;
use rand_core::SeedableRng;

use crate::exchange::{Exchange, day};

const SAME_PERSON: [(&str, &str); 13] = [
    ("Rosalind De La Croix", "DELACROIX, Rosalind"),
    ("Rosalind Dela Croix", "Rosalind Delacroix"),
    ("Cormac O'Driscoll", "Cormac O DRISCOLL"),
    ("Annalise Thornquist", "Thornquist, Anna Lise"),
    ("Ian Mc Allister", "MCALLISTER IAN"),
    ("Pieter van der Berg", "Vanderberg, Pieter"),
    ("Ana Muñoz-Reyes", "Ana Munozreyes"),
    ("Lucian Hartwell", "Hartwell Jr., Lucian"),
    ("Lucian Hartwell, III", "Lucian Hartwell"),
    ("Lucian T. Hartwell", "Hartwell Jr., Lucian Tobias"),
    ("Perpetua M. Loxley", "Loxley, Perpetua Marie"),
    ("Perpetua Loxley", "Perpetua M Loxley"),
    ("Perpetua Loxley", "Perpetua Marie Loxley"),
];
const OTHER_PEOPLE: [(&str, &str); 6] = [
    ("Lucian Hartwell Jr.", "Lucian Hartwell Sr."),
    ("Perpetua M Loxley", "Perpetua Jane Loxley"),
    ("Anna Lise Thornquist", "Anna Marie Thornquist"),
    ("Ann Thornquist", "Annalise Thornquist"),
    ("John Smith", "John S Doe"),
    ("Smith", "John S Doe"),
];

fn request_for(name: &str) -> Request {
    let (_, key) = RequestSecret::generate(&mut ChaCha8Rng::seed_from_u64(1));
    Request {
        key,
        check: key.identity_check(name, day("1975-05-15")),
        ..Exchange::new(1).ticket.request
    }
}

#[test]
fn names_resemble_each_other_across_spaces_suffixes_and_initials() {
    let resemble = |one, other| Name::new(one).resembles(&Name::new(other));
    for (one, other) in SAME_PERSON {
        assert!(resemble(one, other) && resemble(other, one), "{one} and {other}");
    }
    for (one, other) in OTHER_PEOPLE {
        assert!(!resemble(one, other) && !resemble(other, one), "{one} and {other}");
    }
}

#[test]
fn a_request_fits_a_record_that_spells_the_name_another_way() {
    for (on_form, on_record) in SAME_PERSON {
        let request = request_for(on_form);
        assert!(request.fits(on_record, day("1975-05-15")), "{on_form} and {on_record}");
        assert!(!request.fits(on_record, day("1975-05-16")), "{on_form} and {on_record}");
    }
    assert!(request_for("Rosalind Delacroix").fits("de la Croix, Rosalind", day("1975-05-15")));
    assert!(request_for("Perpetua M Loxley").fits("Perpetua Loxley", day("1975-05-15")));
    for (on_form, on_record) in OTHER_PEOPLE {
        assert!(!request_for(on_form).fits(on_record, day("1975-05-15")), "{on_form}");
    }
}
