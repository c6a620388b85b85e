//! A file that cannot show what it holds says so, and is never "not in the source".

use capture::{Error, Outcome};

use crate::built::{Built, line, open, seek};
use crate::support::pdf;

/// A zlib stream that stores its bytes as they are.
fn stored(content: &str) -> Vec<u8> {
    let (low, high) = content.bytes().fold((1, 0), |(low, high), byte| {
        let low = (low + u32::from(byte)) % 65_521;
        (low, (high + low) % 65_521)
    });
    let length = content.len() as u16;
    let head = [[0x78, 0x01, 0x01].as_slice(), &length.to_le_bytes(), &(!length).to_le_bytes()].concat();
    [&head, content.as_bytes(), &(high << 16 | low).to_be_bytes()].concat()
}

#[test]
fn a_damaged_page_is_named() {
    let sound = stored(&(line(72, 700, "The appeal is dismissed.") + &line(72, 684, "Costs follow the event.")));
    let mut garbled = sound.clone();
    garbled[70..90].fill(b' ');
    for broken in [garbled, sound[..60].to_vec()] {
        let source = Built::deflated(broken).open();
        let finding = seek(&source, "Costs follow the event.");
        assert_eq!(finding.outcome, Outcome::NotAttempted);
        assert!(finding.reason.unwrap().contains("Page 1 of the file is damaged"));
        assert_eq!(seek(&source, "The appeal is dismissed.").outcome, Outcome::Exact);
    }
    for whole in [sound.clone(), sound[..sound.len() - 4].to_vec()] {
        assert_eq!(seek(&Built::deflated(whole).open(), "Quite other words").outcome, Outcome::Absent);
    }
}

#[test]
fn a_broken_stream_that_no_page_uses_is_no_damage() {
    let file =
        Built::new(&line(72, 700, "Affirmed.")).object("<< /Length 4 /Filter /FlateDecode >>\nstream\nxxxx\nendstream");
    assert_eq!(seek(&file.open(), "Quite other words").outcome, Outcome::Absent);
}

#[test]
fn a_file_that_has_lost_a_pages_content_is_damaged() {
    let whole = String::from_utf8(pdf(&["The appeal is dismissed.", "Costs follow the event."])).unwrap();
    let holed = [&whole[..whole.find("7 0 obj").unwrap()], &whole[whole.find("xref").unwrap()..]].concat();
    assert_eq!(open("case.pdf", holed).unwrap().check_whole(), Err(Error::DamagedPage(2)));
}

#[test]
fn a_portfolio_and_a_dynamic_form_say_what_they_are() {
    let cover = Built::new(&line(72, 700, "Please wait."));
    let attached = "/Names << /EmbeddedFiles << /Names [(a.pdf) << /Type /Filespec /F (a.pdf) >>] >> >>";
    let xfa = cover.clone().object("<< /Length 6 >>\nstream\n<xdp/>\nendstream");
    let form = "/AcroForm << /Fields [] /XFA 7 0 R >>";
    let files = [
        (cover.clone().catalogue(&format!("{attached} /Collection << >>")), Some(Error::Portfolio)),
        (cover.catalogue(attached), None),
        (xfa.clone().catalogue(&format!("{form} /NeedsRendering true")), Some(Error::DynamicForm)),
        (xfa.clone().catalogue(form), Some(Error::DynamicForm)),
        (xfa.catalogue(form).annotation("/Subtype /Widget /FT /Tx", [72, 600, 200, 616], "0 g"), None),
    ];
    for (file, error) in files {
        assert_eq!(open("case.pdf", file.bytes()).err(), error);
    }
}
