//! A JPEG goes into the PDF as it is, so only its headers are read.

use super::Picture;

pub(super) fn read(bytes: &[u8]) -> Option<Picture> {
    let (mut rest, mut frame, mut orientation, mut adobe) = (bytes.get(2..)?, None, 1, false);
    loop {
        let &[0xFF, marker, high, low, ..] = rest else { return None };
        if marker == 0xFF {
            rest = &rest[1..];
            continue;
        }
        let (segment, after) = rest[2..].split_at_checked(usize::from(u16::from_be_bytes([high, low])))?;
        let body = segment.get(2..)?;
        rest = after;
        match marker {
            0xC0..=0xC2 => frame = Some(body),
            0xE1 => orientation = body.strip_prefix(b"Exif\0\0").and_then(exif_orientation).unwrap_or(orientation),
            0xEE => adobe = body.starts_with(b"Adobe"),
            0xDA => break,
            _ => {}
        }
    }
    // One that was cut short would be drawn in part, without a word.
    memchr::memmem::rfind(rest, &[0xFF, 0xD9])?;
    let &[8, h0, h1, w0, w1, channels @ (1 | 3 | 4), ..] = frame? else { return None };
    let [width, height] = [[w0, w1], [h0, h1]].map(|side| u32::from(u16::from_be_bytes(side)));
    let coding =
        if adobe && channels == 4 { "/Filter /DCTDecode /Decode [1 0 1 0 1 0 1 0]" } else { "/Filter /DCTDecode" };
    let picture = Picture {
        width,
        height,
        channels,
        bits: 8,
        aspect: 1.0,
        orientation,
        coding: coding.to_owned(),
        data: bytes.to_vec(),
    };
    (width > 0 && height > 0).then_some(picture)
}

/// A telephone stores its photographs as the sensor lay, and notes here which way is up.
fn exif_orientation(exif: &[u8]) -> Option<u16> {
    const ORIENTATION: u16 = 0x0112;
    let little = exif.starts_with(b"II");
    let short = |at: usize| {
        let pair = *exif.get(at..)?.first_chunk()?;
        Some(if little { u16::from_le_bytes(pair) } else { u16::from_be_bytes(pair) })
    };
    let directory = usize::from(short(if little { 4 } else { 6 })?);
    let mut entries = (0..usize::from(short(directory)?)).map(|at| directory + 2 + 12 * at);
    short(entries.find(|&entry| short(entry) == Some(ORIENTATION))? + 8)
}
