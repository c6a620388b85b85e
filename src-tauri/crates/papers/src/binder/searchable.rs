//! Unpainted type over a picture of a page, so that its words can be found and selected.

use std::io::{self, Write};

use locate::Rect;
use lopdf::{Dictionary, dictionary};

/// Every letter of Courier is this many ems wide, so a word can be stretched to its place without measuring it.
const ADVANCE: f32 = 0.6;
/// The share of a word's height that is below its baseline.
const DESCENT: f32 = 0.22;

pub fn fonts() -> Dictionary {
    let courier = dictionary! { "Type" => "Font", "Subtype" => "Type1", "BaseFont" => "Courier", "Encoding" => "WinAnsiEncoding" };
    dictionary! { "Unseen" => courier }
}

/// On a page of this height, with its lower left corner at the origin.
pub fn draw(words: &[(String, Rect)], height: f32, content: &mut Vec<u8>) -> io::Result<()> {
    content.extend(b"BT 3 Tr /Unseen 1 Tf\n");
    for (word, area) in words.iter().filter(|(word, area)| !word.is_empty() && !area.is_empty()) {
        let letters = word.chars().count();
        let ems = ADVANCE * letters as f32;
        let (across, down, foot) = (area.width(), area.height(), height - area.bottom);
        let [a, b, c, d, e, f] = match letters > 3 && down > 1.5 * across {
            true => [0.0, down / ems, -across, 0.0, area.right - DESCENT * across, foot],
            false => [across / ems, 0.0, 0.0, down, area.left, foot + DESCENT * down],
        };
        write!(content, "{a:.2} {b:.2} {c:.2} {d:.2} {e:.2} {f:.2} Tm <")?;
        word.chars().try_for_each(|letter| write!(content, "{:02x}", code(letter)))?;
        content.extend(b"20> Tj\n");
    }
    content.extend(b"ET\n");
    Ok(())
}

fn code(letter: char) -> u8 {
    match *encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])).0 {
        [code] => code,
        _ => b'?',
    }
}
