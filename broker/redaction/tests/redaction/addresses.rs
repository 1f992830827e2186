use redaction::detect::Kind::Address;

use crate::assert_marked;

#[test]
fn an_address_is_found_from_its_number_to_its_postcode() {
    assert_marked(
        Address,
        &[
            "Mail it to «418 N. Alder St., Apt. 4B, Durham, NC 27701-1234» by Friday.",
            "«77 W 5TH AVE\nSPRINGFIELD MA 01103»\nAmount due",
            "«P.O. Box 912\nNew York, New York 10001»",
            "«4410 North Harbor Avenue», and then «7 Maple Ridge Road»",
            "Premises: «2201-B Old Farm Rd»",
            "she lives at «9 willow lane» now",
            "«52 Heron Point #3», which is upstairs",
        ],
    );
}

#[test]
fn addresses_of_other_countries_are_found() {
    assert_marked(
        Address,
        &[
            "Vive en «Calle de la Luna 14, 28004 Madrid» desde enero.",
            "Domicilio: «Av. Juárez No. 120, Depto. 3, Puebla»",
            "It was sent to «Lindenstrasse 8» and to «14 Rue Pasteur».",
        ],
    );
}

#[test]
fn an_address_block_is_followed_down_its_own_column() {
    assert_marked(Address, &["«310 Bright Morning»\tPay Date\n«Cary, NC 27511»\tPay Period"]);
}

#[test]
fn the_fields_of_a_form_are_found_by_their_headings() {
    assert_marked(Address, &["Address\t\t\tCity\t\tZIP\n«12 Blue Heron»\t\t«Pittsboro»\t«27312»"]);
}

#[test]
fn numbers_beside_ordinary_words_are_not_addresses() {
    assert_marked(
        Address,
        &[
            "Employee ID 48213",
            "See Box 12 on the 1st page.",
            "2 Bedroom Unit",
            "Pay within 30 days.",
        ],
    );
}
