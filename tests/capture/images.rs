use image::RgbImage;
use serde_json::{Value, json};

use crate::support::{Scratch, pdf, pdf_from_streams};
use crate::{assert_no_image, capture, edited, records, run};

fn open(run: &Scratch, image: &Value) -> RgbImage {
    image::open(run.beside("out").join(image["path"].as_str().unwrap())).unwrap().into_rgb8()
}

fn edges(rect: &Value) -> [f32; 4] {
    serde_json::from_value(rect.clone()).unwrap()
}

/// The excerpt alone is printed in red, so the pixels say whether the highlight is on it and on nothing else.
#[test]
fn the_highlight_lies_on_the_excerpt_however_the_page_is_turned_or_cropped() {
    let page = "BT /F1 12 Tf 16 TL 150 500 Td (The first line is context.) Tj T* (Here ) Tj 1 0 0 rg (the tenant must) Tj T* \
                (pay the rent) Tj 0 g ( and no more.) Tj T* (The last line is context.) Tj ET";
    for geometry in [
        "",
        "/Rotate 90",
        "/Rotate 180",
        "/Rotate 270",
        "/CropBox [100 300 500 700]",
        "/Rotate 90 /CropBox [100 300 500 700]",
    ] {
        let file = edited(pdf_from_streams(&[page]), "/MediaBox", &format!("{geometry} /MediaBox"));
        let run = run(file, &[("the tenant must pay the rent", "p. 1")]);
        let image = &capture(&run)[0]["images"][0];
        let ([left, top, right, _], pixels) = (edges(&image["crop_box"]), open(&run, image));
        assert_eq!(pixels.width() as f32, (right - left) * 3.0, "216 dpi");
        let highlights: Vec<_> = image["highlights"].as_array().unwrap().iter().map(edges).collect();
        assert_eq!(highlights.len(), 2, "{geometry}");
        let (mut red, mut black) = (0, 0);
        for (column, row, pixel) in pixels.enumerate_pixels() {
            let (x, y) = (left + (column as f32 + 0.5) / 3.0, top + (row as f32 + 0.5) / 3.0);
            let within = |slack: f32| {
                highlights
                    .iter()
                    .any(|[l, t, r, b]| (l - slack..r + slack).contains(&x) && (t - slack..b + slack).contains(&y))
            };
            match pixel.0 {
                [200..=255, 0..60, 0..60] => {
                    assert!(within(0.0), "{geometry}: part of the excerpt is not highlighted");
                    red += 1;
                }
                [0..60, 0..60, 0..60] => {
                    assert!(!within(0.0), "{geometry}: other words are highlighted");
                    black += 1;
                }
                [255, 255, 255] => assert!(!within(0.0), "{geometry}: bare paper under the highlight"),
                [255, 233, 110] => assert!(within(0.5), "{geometry}: yellow outside the highlight"),
                _ => {}
            }
        }
        assert!(red > 1000 && black > 1000, "{geometry}: {red} red and {black} black pixels");
    }
}

#[test]
fn a_passage_across_pages_has_an_image_for_each_and_the_same_bytes_every_time() {
    let page = |folio: u32, body: &str| {
        format!("BT /F1 12 Tf 72 700 Td ({body}) Tj ET BT /F1 10 Tf 300 40 Td ({folio}) Tj ET")
    };
    let file =
        pdf_from_streams(&[page(13, "Notice is a condition of every sub-"), page(14, "sequent step in the case.")]);
    let run = run(file, &[("condition of every subsequent step", "at 13-14")]);
    let record = &capture(&run)[0];
    let pages: Vec<_> = record["images"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["page"], it["printed_page"], it["path"]]))
        .collect();
    assert_eq!(pages, [json!([1, "13", "images/P0001-0-p1.png"]), json!([2, "14", "images/P0001-0-p2.png"])]);
    assert_eq!(record["passed_over"], json!(["line_break", "line_end_hyphen", "page_furniture"]));
    assert_eq!(record["locator_agrees"], true);
    let pixels = open(&run, &record["images"][0]);
    assert!(
        [[255, 233, 110], [255, 255, 255], [0, 0, 0]]
            .iter()
            .all(|colour| pixels.pixels().any(|pixel| pixel.0 == *colour))
    );
    assert_eq!(capture(&run)[0]["images"], record["images"]);
}

#[test]
fn only_a_settled_and_accepted_match_is_drawn() {
    let file = pdf(&["The landlord’s duty is plain and does not lapse.\nSo ordered.", "A second page.\nSo ordered."]);
    let rows = [
        ("The landlord's duty is plain", "p. 1"),
        ("duty is plain and does lapse.", "p. 1"),
        ("So ordered.", "passim"),
        ("Nothing like this is said anywhere", "p. 1"),
        ("So ordered.", "p. 2"),
        ("A second page.", "p. 1"),
    ];
    let run = run(file, &rows);
    let found = capture(&run);
    assert_no_image(&found[0], "typographic", "accept");
    assert_no_image(&found[1], "near", "closest passage");
    assert!(
        found[1]["closest"]["difference"]
            .as_array()
            .unwrap()
            .contains(&json!({"kind": "only_in_source", "text": "not"}))
    );
    assert_no_image(&found[2], "ambiguous", "PDF p. 1; PDF p. 2");
    assert_no_image(&found[3], "absent", "not in the source");
    assert_eq!(found[4]["images"][0]["page"], 2);
    assert_eq!((&found[5]["images"][0]["page"], &found[5]["locator_agrees"]), (&json!(2), &json!(false)));

    let ran = run.citelight(&["capture", "run", "--out", "out", "--force", "--accept", "typographic"]).exits(0);
    assert!(ran.stdout.contains("not where its locator says: ccv2:run-1:P0001:5"));
    let accepted = &records(&run)[0];
    assert_eq!(
        json!([accepted["capture_status"], accepted["outcome"], accepted["accepted"], accepted["source_words"]]),
        json!(["generated_from_matched_source", "typographic", true, "The landlord’s duty is plain"])
    );
}

#[test]
fn a_lossy_text_layer_is_named() {
    let lossy = capture(&run(
        pdf(&["All motions must be fled within a year."]),
        &[("All motions must be filed within a year.", "p. 1")],
    ));
    assert_no_image(&lossy[0], "near", "reads “fled” where the excerpt has “filed”");
}

#[test]
fn a_font_that_maps_to_private_characters_gets_a_warning() {
    let map = "1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <37> <E031> endbfchar";
    // The second page's stream, object 7, serves as the font's map.
    let file = pdf_from_streams(&["BT /F1 12 Tf 72 700 Td (a fee of 7 dollars) Tj ET", map]);
    let file = edited(file, "/Encoding", "/ToUnicode 7 0 R /Encoding");
    let found = capture(&run(file, &[("fee of \u{E031} dollars", "p. 1"), ("a fee of", "p. 1")]));
    assert!(found[0]["warnings"][0].as_str().unwrap().contains("The font does not say"), "{}", found[0]);
    assert_eq!(found[1]["warnings"], json!([]));
}
