use image::ImageFormat;

use super::*;

#[test]
fn a_photograph_loses_its_metadata_and_stays_upright() {
    // An Exif block whose one tag is orientation 6, a quarter turn, followed by private words.
    let exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0taken at home";
    let plain = encoded(16, 8, ImageFormat::Jpeg);
    let photograph = [&plain[..2], &[0xff, 0xe1, 0, exif.len() as u8 + 2], exif, &plain[2..]].concat();

    let clean = CleanImage::new(&photograph).unwrap();
    let pixels = image::load_from_memory(clean.bytes()).unwrap();
    assert_eq!((pixels.width(), pixels.height()), (8, 16));
    let text = String::from_utf8_lossy(clean.bytes());
    assert!(!text.contains("Exif") && !text.contains("taken at home"));
}

#[test]
fn what_is_not_a_modest_png_or_jpeg_is_refused() {
    let refusal = |bytes: &[u8]| CleanImage::new(bytes).unwrap_err();
    assert_eq!(refusal(b"GIF89a"), Refusal::NotAnImage);
    assert_eq!(refusal(&encoded(64, 64, ImageFormat::Png)[..60]), Refusal::NotAnImage);
    assert_eq!(refusal(&vec![0; MAX_IMAGE_BYTES + 1]), Refusal::ImageTooLarge);

    let mut bomb = encoded(8, 8, ImageFormat::Jpeg);
    let frame = bomb.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bomb[frame + 5..frame + 9].copy_from_slice(&[0x30, 0, 0x30, 0]);
    assert_eq!(refusal(&bomb), Refusal::TooManyPixels);
}

#[test]
fn one_image_may_serve_two_citations_but_equivalence_binds_one() {
    let (_folder, review) = scratch();
    let image = CleanImage::new(&encoded(4, 4, ImageFormat::Png)).unwrap();
    add(&review, Draft::image(ROW, basis(), image.clone(), "Page 3"));
    add(&review, Draft::image("other", basis(), image.clone(), "Page 3"));
    add(&review, draft(Act::Equivalence(Equivalence { image: image.fingerprint(), grounds: "Compared".into() })));

    let bound = |row| review.state().standing(row, &basis()).images[0].equivalence.is_some();
    assert_eq!((bound(ROW), bound("other")), (true, false));
    assert_eq!(review.image(&image.fingerprint()).unwrap(), image.bytes());
}
