use redaction::detect::{Detector, Kind};

use crate::assert_marked_by;

#[test]
fn a_known_name_is_found_in_any_order_case_or_accenting() {
    let detector = Detector::new().with_known(Kind::Person, "Cielo Piñata Table");
    assert_marked_by(
        &detector,
        Kind::Person,
        &[
            "for «cielo pinata table» only",
            "«TABLE, CIELO»",
            "«Table» was late, and «PIÑATA» was not.",
            "«Pin\u{303}ata»",
            "Put it on the table.",
        ],
    );
}

#[test]
fn a_known_name_is_found_across_lines_and_boxes_and_when_glued() {
    let detector = Detector::new().with_known(Kind::Person, "Ana Quillon");
    assert_marked_by(
        &detector,
        Kind::Person,
        &[
            "paid to «quil-\nlon» today",
            "«q u i l l o n»",
            "«A|N|A»",
            "«anaquillon»",
            "«ana»\n«quillon»",
            "an analysis of a banana",
        ],
    );
}

#[test]
fn a_particle_alone_is_not_a_known_name_but_a_short_surname_is() {
    let detector = Detector::new()
        .with_known(Kind::Person, "Ana de la Cruz")
        .with_known(Kind::Person, "Minh Le");
    assert_marked_by(&detector, Kind::Person, &["FECHA DE LA CARTA", "«DE LA CRUZ, ANA»", "«LE»"]);
}

#[test]
fn a_known_address_is_found_abbreviated_or_in_parts() {
    let detector =
        Detector::new().with_known(Kind::Address, "18 Long Meadow Court, Apt 2, Zebulon, NC 27597");
    assert_marked_by(
        &detector,
        Kind::Address,
        &[
            "the house on «long meadow ct» is let",
            "«18 long\nmeadow»",
            "in «zebulon» since",
            "«27597»",
            "18 hours is a long time in court",
        ],
    );
}

#[test]
fn a_known_birth_date_is_found_however_it_is_written() {
    let detector = Detector::new().with_known(Kind::BirthDate, "1984-03-09");
    assert_marked_by(
        &detector,
        Kind::BirthDate,
        &[
            "«3/9/84», «March 9, 1984», «9 de marzo de 1984», «03091984» and 3/9/2024",
            "«0 3\t0 9\t1 9 8 4»",
        ],
    );
}

#[test]
fn a_known_number_is_found_however_it_is_divided() {
    let detector = Detector::new().with_known(Kind::IdNumber, "k-4471-09");
    assert_marked_by(&detector, Kind::IdNumber, &["«K447109», «k 44\n71.09» and 4471"]);
}

#[test]
fn an_empty_known_value_finds_nothing() {
    for kind in Kind::ALL {
        assert_marked_by(&Detector::new().with_known(kind, " - "), kind, &["Gross pay - net pay"]);
    }
}

#[test]
fn debug_output_has_no_known_value() {
    let detector = Detector::new().with_known(Kind::Person, "Quillon");
    assert!(!format!("{detector:?}").to_lowercase().contains("quillon"));
}
