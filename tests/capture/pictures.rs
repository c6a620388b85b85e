//! Scans as they come: turned, skewed, with a legend or a bad layer, or as image files. These need Tesseract.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::{Arc, Mutex};

use capture::{Engine, Error, Layer, OcrKey, OcrStore, Outcome, Rect, Settings, Source, Watch};
use image::{GrayImage, ImageFormat};

use crate::built::{Built, line, open, open_with, seek, settings};

const LINES: [&str; 6] = [
    "The harbour master opened the inquiry on the first of the month.",
    "Several witnesses came forward and gave their accounts in turn.",
    "The surveyor found rot in the keel and advised against sailing.",
    "Nobody on board was told about that report before the voyage.",
    "The owner now says that the letter never reached his office.",
    "We think that explanation is very hard to believe on this record.",
];
const EXCERPT: &str = "found rot in the keel and advised against sailing";

/// A page 600 by 900 points at three pixels to the point, turned clockwise about its middle. `third` is its third line.
fn scan(degrees: f32, third: &str) -> GrayImage {
    let (sin, cos) = (-degrees).to_radians().sin_cos();
    let lines = (0..).zip(LINES).map(|(at, words)| line(120, 560 - 18 * at, if at == 2 { third } else { words }));
    let content =
        format!("{cos:.5} {sin:.5} {:.5} {cos:.5} 300 450 cm 1 0 0 1 -300 -450 cm {}", -sin, lines.collect::<String>());
    image::load_from_memory(&Built::new(&content).open().page_png(1, 3.0).unwrap()).unwrap().to_luma8()
}

fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A PDF of the picture, with this drawn after it.
fn scanned_pdf(picture: &GrayImage, more: &str) -> Source {
    let hex: String = encoded(picture, ImageFormat::Jpeg).iter().map(|byte| format!("{byte:02x}")).collect();
    let (width, height) = picture.dimensions();
    let entries = "/Subtype /Image /BitsPerComponent 8 /ColorSpace /DeviceGray /Filter [/ASCIIHexDecode /DCTDecode]";
    Built::new(&format!("q 600 0 0 900 0 0 cm /Scan Do Q {more}"))
        .page("/Resources << /Font << /F1 3 0 R >> /XObject << /Scan 7 0 R >> >>")
        .object(&format!(
            "<< {entries} /Width {width} /Height {height} /Length {} >>\nstream\n{hex}\nendstream",
            hex.len()
        ))
        .open()
}

/// The shares of the excerpt's ink, and of all other ink, that lie under these highlights.
fn coverage(degrees: f32, highlights: &[Rect]) -> (f32, f32) {
    let (whole, rest) = (scan(degrees, LINES[2]), scan(degrees, "The surveyor"));
    let (mut own, mut other) = ((0.0, 0.0), (0.0, 0.0));
    for (x, y, _) in whole.enumerate_pixels().filter(|(_, _, shade)| shade[0] < 128) {
        let count = if rest.get_pixel(x, y)[0] < 128 { &mut other } else { &mut own };
        let lit = highlights.iter().any(|area| area.contains((x as f32 / 3.0, y as f32 / 3.0)));
        *count = (count.0 + f32::from(u8::from(lit)), count.1 + 1.0);
    }
    (own.0 / own.1, other.0 / other.1)
}

#[test]
fn a_turned_or_skewed_scan_is_highlighted_on_its_own_words() {
    for degrees in [92.0, 180.0, -4.0] {
        let source = scanned_pdf(&scan(degrees, LINES[2]), "");
        let finding = seek(&source, EXCERPT);
        assert_eq!(finding.outcome, Outcome::Ocr, "{degrees}");
        let passage = finding.passage.unwrap();
        let (own, other) = coverage(degrees, &passage.places[0].highlights);
        assert!(own > 0.97 && other < 0.005, "{degrees}: {own} {other}");
        assert_eq!(source.show(&passage).unwrap().unwrap().places, passage.places);
    }
}

#[test]
fn a_legend_or_a_bad_layer_does_not_stop_the_picture_being_read() {
    let legend: String = (0..10)
        .map(|at| line(72, 200 - 14 * at, "Produced subject to the protective order entered in this action."))
        .collect();
    let layer: String =
        (0..).zip(LINES).map(|(at, words)| line(120, 560 - 18 * at, &words.replace("sailing", "sai1ing"))).collect();
    let picture = scan(0.0, LINES[2]);
    for more in [legend.clone(), format!("3 Tr {layer}{legend}")] {
        assert_eq!(seek(&scanned_pdf(&picture, &more), EXCERPT).outcome, Outcome::Ocr);
    }
}

#[test]
fn no_match_runs_across_a_bar_in_a_scan() {
    let picture = scan(0.0, "The surveyor found                   rot in the keel.");
    assert_eq!(seek(&scanned_pdf(&picture, ""), "The surveyor found rot in the keel").outcome, Outcome::Ocr);
    assert_eq!(
        seek(&scanned_pdf(&picture, "228 521 52 13 re f"), "The surveyor found rot in the keel").outcome,
        Outcome::Near
    );
}

#[test]
fn image_files_are_sources() {
    let (picture, mut tiff) = (scan(0.0, LINES[2]), Cursor::new(Vec::new()));
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut tiff).unwrap();
    for page in [&GrayImage::from_pixel(60, 90, [255].into()), &picture] {
        encoder.write_image::<tiff::encoder::colortype::Gray8>(page.width(), page.height(), page).unwrap();
    }
    // Stored on its side, with a note that it is to be turned clockwise.
    let turned = encoded(&image::imageops::rotate270(&picture), ImageFormat::Jpeg);
    let exif = b"\xFF\xE1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let files = [
        ("scan.png", encoded(&picture, ImageFormat::Png), 1),
        ("misnamed.pdf", [&turned[..2], exif, &turned[2..]].concat(), 1),
        ("scan.TIF", tiff.into_inner(), 2),
    ];
    for (name, bytes, page) in files {
        let place = seek(&open(name, &bytes).unwrap(), EXCERPT).passage.unwrap().places.remove(0);
        assert!(place.page == page && place.highlights[0].contains((280.0, 328.0)), "{name}: {place:?}");
        assert_eq!(open(name, &bytes[..bytes.len() / 2]).err(), Some(Error::DamagedPicture), "{name}");
    }
}

#[test]
fn a_fax_is_drawn_whichever_way_its_bits_run() {
    // Four rows of Group 3, each an end-of-line code, four white pixels and four black.
    let bits = format!("{}0000", "0000000000011011011".repeat(4));
    let bytes = (0..bits.len()).step_by(8).map(|at| u8::from_str_radix(&bits[at..at + 8], 2).unwrap());
    for order in [1, 2] {
        let tags: [(u16, u32); 8] =
            [(256, 8), (257, 4), (259, 3), (262, 0), (266, order), (273, 110), (278, 4), (279, 10)];
        let mut file = b"II*\0\x08\0\0\0\x08\0".to_vec();
        for (tag, value) in tags {
            file.extend([&tag.to_le_bytes()[..], &[3, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat());
        }
        file.extend([0; 4]);
        file.extend(bytes.clone().map(|byte| if order == 2 { byte.reverse_bits() } else { byte }));
        let page = crate::built::pixels(&open("fax.tif", file).unwrap());
        assert_eq!([200, 1400].map(|x| page.get_pixel(x, 700)[0]), [255, 0], "{order}");
    }
}

#[derive(Default)]
struct Shelf(Mutex<HashMap<(String, u32, u32), Vec<u8>>>);

impl OcrStore for Shelf {
    fn get(&self, key: OcrKey) -> Option<Vec<u8>> {
        self.0.lock().unwrap().get(&(key.sha256.to_owned(), key.page, key.version)).cloned()
    }

    fn put(&self, key: OcrKey, bytes: &[u8]) {
        self.0.lock().unwrap().insert((key.sha256.to_owned(), key.page, key.version), bytes.to_vec());
    }
}

#[test]
fn a_page_is_read_on_request_and_once_and_then_find_and_selection_work() {
    let (file, shelf, watch) =
        (encoded(&scan(2.0, LINES[2]), ImageFormat::Png), Arc::new(Shelf::default()), Watch::default());
    let first = open_with(&Engine::new(settings()).with_store(shelf.clone()), "scan.png", &file).unwrap();
    assert_eq!((first.unread_pages(), first.find("keel", &watch).unwrap()), (vec![1], vec![]));
    first.read_pages(&[1], &watch).unwrap();

    let without_ocr =
        Engine::new(Settings { tesseract: Some("missing".into()), ..settings() }).with_store(shelf.clone());
    let later = open_with(&without_ocr, "scan.png", &file).unwrap();
    assert!(later.unread_pages().is_empty() && !later.may_need_ocr());
    assert_eq!(seek(&later, EXCERPT), seek(&first, EXCERPT));
    let (start, end) = later.find("in the kee", &watch).unwrap()[0].ends();
    let next = later.words_on(1).unwrap().into_iter().find(|word| word.start > end).unwrap();
    assert_eq!(
        (start.layer, later.selection(start, next.end).unwrap().words.as_str()),
        (Layer::Ocr, "in the keel and")
    );

    shelf.0.lock().unwrap().values_mut().for_each(|bytes| bytes.truncate(9));
    assert_eq!(open_with(&without_ocr, "scan.png", &file).unwrap().unread_pages(), [1]);
}
