//! `citelight quotes` and `citelight notes`, end to end.

#![allow(clippy::unwrap_used)]

mod brief;
mod notes;
#[path = "../support/mod.rs"]
mod support;

/// A fictional opinion whose second sentence crosses a page.
const PAGES: [&str; 2] = [
    "The warrant rule, which is not new, applies to every moored vessel.\nAn owner may refuse a survey of the",
    "hull, but only in writing. The rule does not apply to a raft.\nOfficers may act to prevent the imminent loss of cargo.",
];

/// One visible line, and one in white.
fn pdf_with_white_words() -> Vec<u8> {
    support::pdf_from_streams(&["BT /F1 12 Tf 16 TL 72 720 Td (The parties have settled their dispute.) Tj T* \
        1 g (The owner shall pay nine thousand crowns by Friday.) Tj ET"])
}

/// A page that is one picture.
fn scan() -> Vec<u8> {
    support::pdf_from_streams(&["612 0 0 792 0 0 cm BI /W 2 /H 2 /CS /G /BPC 8 /F /AHx ID ff8080ff> EI"])
}
