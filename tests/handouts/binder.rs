use lopdf::Document;
use matter::{Existing, ExportFormat, ExportOptions, Images, Watch};

use super::built::{Built, line};
use super::support::{RunBuilder, annotations, every_byte, evidence_id, pdf, pdf_text, row, unsupplied_row};
use super::*;

const RULE: &str = "A landlord must return the deposit";
const NOTICE: &str = "Notice by post is complete on mailing.";
const ALL: [&str; 2] = ["--images", "all"];

/// The brief cites the second authority first, and a third that was not supplied.
fn matter() -> Scratch {
    let ash =
        pdf(&["Ash against Birch", "Of no interest.", &format!("So. {RULE} at once.\nWe affirm."), "The dissent."]);
    RunBuilder::default()
        .authority("ash", "Ash.pdf", ash)
        .authority("cedar", "Cedar.txt", format!("An order.\n\n{NOTICE} So ordered."))
        .authority("idle", "Idle.pdf", pdf(&["Never cited."]))
        .unit("Notice was given.", [row("cedar", NOTICE, "passim")])
        .unit(
            "The deposit was due.",
            [row("ash", RULE, "p. 3"), unsupplied_row("Elm v. Fir", "not_supplied_not_found_potential_hallucination")],
        )
        .write()
}

fn highlighted(binder: &Path) -> Vec<(u32, String)> {
    annotations(binder).into_iter().filter(|it| it.subtype == "Highlight").map(|it| (it.page, it.over)).collect()
}

/// A binder of this one page, whose excerpt is `RULE`.
fn bound(page: &Built) -> (Scratch, PathBuf, String) {
    let scratch = RunBuilder::default()
        .authority("ash", "Ash.pdf", page.bytes())
        .unit("Cited.", [row("ash", RULE, "p. 1")])
        .write();
    let (binder, said) = export(&scratch, "run", "binder.pdf", &ALL);
    (scratch, binder, said)
}

fn stream(entries: &str, content: &str) -> String {
    format!("<< {entries} /Length {} >>\nstream\n{content}\nendstream", content.len())
}

#[test]
fn the_authorities_come_in_the_briefs_order_with_an_index_and_bookmarks() {
    let scratch = matter();
    scratch.citelight(&["pin", "run", &evidence_id(2, 0), "--by", REVIEWER, "--quote", "We affirm."]).exits(0);
    let (binder, said) = export(&scratch, "run", "binder.pdf", &ALL);
    assert_has(&said, &["2 authorities in 6 pages, with 2 highlights"]);
    let text = pdf_text(&binder);
    assert_has(&text, &["Of no interest.", "No. 2 ", "not in this binder Elm v. Fir", "not the publisher’s pages"]);
    assert_lacks(&text, &["Never cited."]);
    assert_eq!(highlighted(&binder), [(2, NOTICE.into()), (5, format!("{RULE} We affirm."))]);

    let document = Document::load(&binder).unwrap();
    let bookmarks: Vec<_> = document.get_toc().unwrap().toc.iter().map(|it| (it.level, it.page)).collect();
    assert_eq!(bookmarks, [(1, 1), (1, 2), (2, 2), (1, 3), (2, 5)]);
    let pages = document.get_pages();
    let links = document.get_page_annotations(pages[&1]).unwrap();
    let target = |link: &&lopdf::Dictionary| link.get(b"Dest").unwrap().as_array().unwrap()[0].as_reference().unwrap();
    assert_eq!(links.iter().map(target).collect::<Vec<_>>(), [pages[&2], pages[&3]]);
}

#[test]
fn cited_pages_and_permitted_authorities_are_all_that_go_in() {
    let scratch = matter();
    let (binder, said) = export(&scratch, "run", "binder.pdf", &["--images", "ash", "--pages", "cited"]);
    assert_has(&said, &["1 authority in 3 pages", "1 authority withheld"]);
    assert_has(
        &pdf_text(&binder),
        &["Ash against Birch", "2 of its 4 pages", "Permission to include its pages was not given"],
    );
    assert_lacks(&pdf_text(&binder), &["Of no interest.", "The dissent.", "So ordered."]);
    assert_eq!(highlighted(&binder), [(3, RULE.into())]);

    let (binder, said) = export(&scratch, "run", "binder.pdf", &[]);
    assert_has(&said, &["0 authorities in 1 page", "use --images all"]);
    assert_lacks(&pdf_text(&binder), &[RULE, NOTICE]);
    scratch
        .citelight(&["export", "run", "--out", "report.html", "--pages", "cited"])
        .exits(2)
        .says("only for a binder");
    scratch.citelight(&["export", "run", "--out", "binder.html", "--format", "binder"]).exits(2).says("a .pdf file");
}

#[test]
fn a_highlight_is_over_its_own_words_however_the_page_lies() {
    let words = line(150, 500, &format!("Before. {RULE} after.")) + &line(150, 484, "And the line below it.");
    let sideways = format!("0 1 -1 0 800 50 cm {words}");
    for (content, lie) in [
        (&words, "/Rotate 90"),
        (&words, "/Rotate 180 /CropBox [120 300 500 700]"),
        (&words, "/CropBox [120 300 500 700]"),
        (&words, "/MediaBox [-300 -200 1400 2000]"),
        (&sideways, "/Rotate 90 /CropBox [40 90 560 820]"),
        (&sideways, "/Rotate 270 /MediaBox [100 100 590 800]"),
    ] {
        let (_scratch, binder, said) = bound(&Built::new(content).page(lie));
        assert_lacks(&said, &["picture"]);
        assert_eq!(highlighted(&binder), [(2, RULE.into())], "{lie}");
    }
}

#[test]
fn nothing_of_a_source_comes_along_but_what_its_page_draws() {
    let form = "/Subtype /Form /BBox [0 0 600 900]";
    let page = Built::new(&format!("{} /Used Do", line(72, 700, RULE)))
        .object(&stream(&format!("{form} /Metadata 9 0 R /PieceInfo << /A (Nightjar) >>"), &line(72, 600, "In a form.")))
        .object(&stream(form, &line(72, 500, "Nightjar on another page")))
        .object(&stream("/Type /Metadata /Subtype /XML", "<author>Nightjar</author>"))
        .object(&stream("/Type /EmbeddedFile", "Nightjar attached"))
        .catalogue("/Metadata 9 0 R /OpenAction << /S /JavaScript /JS (Nightjar) >>")
        .page("/Resources << /Font << /F1 3 0 R >> /XObject << /Used 7 0 R /Unused 8 0 R >> >> /Metadata 9 0 R /AA << /O << /S /JavaScript /JS (Nightjar) >> >>")
        .annotation("/Subtype /Text /Contents (Nightjar noted)", [20, 20, 40, 40], "")
        .annotation("/Subtype /FileAttachment /FS << /EF << /F 10 0 R >> >>", [50, 20, 70, 40], "")
        .annotation("/Subtype /Link /A << /S /URI /URI (https://example.org/Nightjar) >>", [72, 690, 200, 712], "");
    let (_scratch, binder, said) = bound(&page);
    assert_lacks(&said, &["picture"]);
    assert_has(&pdf_text(&binder), &[RULE, "In a form."]);
    assert_lacks(&every_byte(&binder), &["Nightjar", "JavaScript"]);
}

#[test]
fn a_page_that_may_hide_something_is_a_picture_that_can_still_be_searched() {
    let page = |more: &str| Built::new(&format!("{} {more}", line(72, 700, RULE)));
    let secret = line(72, 600, "Nightjar");
    let with_scan = |more: &str| {
        let scan = stream("/Subtype /Image /Width 8 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8", "Nightjar");
        page(more).object(&scan).page("/Resources << /Font << /F1 3 0 R >> /XObject << /Scan 7 0 R >> >>")
    };
    let layered = page("/OC /Off BDC 72 500 90 9 re f (Nightjar) pop EMC")
        .object("<< /Type /OCG /Name (Off) >>")
        .catalogue("/OCProperties << /OCGs [7 0 R] /D << /OFF [7 0 R] >> >>")
        .page("/Resources << /Font << /F1 3 0 R >> /Properties << /Off 7 0 R >> >>");
    for (way, page) in [
        ("under a bar", page(&format!("{secret} 70 595 80 18 re f"))),
        ("white", page(&format!("1 g {secret}"))),
        ("cropped away", page(&secret).page("/CropBox [0 650 600 900]")),
        ("slanting", page("1 g BT /F1 12 Tf .7 .7 -.7 .7 99 300 Tm (Nightjar) Tj ET")),
        ("described", page("/Figure << /Alt (Nightjar) >> BDC EMC")),
        ("marked", page(&secret).annotation("/Subtype /Redact", [70, 595, 150, 613], "")),
        ("in a layer", layered),
        ("a scan under a bar", with_scan("q 200 0 0 50 72 400 cm /Scan Do Q 80 410 90 20 re f")),
        ("a clipped scan", with_scan("72 400 90 50 re W n 200 0 0 50 72 400 cm /Scan Do")),
        ("a scan off the page", with_scan("400 0 0 50 450 400 cm /Scan Do")),
    ] {
        let (_scratch, binder, said) = bound(&page);
        assert!(said.contains("1 page went in as a picture"), "{way}: {said}");
        assert!(!every_byte(&binder).contains("Nightjar"), "{way}");
        assert_eq!(highlighted(&binder), [(2, RULE.into())], "{way}");
    }
    assert_lacks(&bound(&with_scan("200 0 0 50 72 400 cm /Scan Do")).2, &["picture"]);
}

#[test]
fn an_unreadable_authority_is_named_and_left_out() {
    let scratch = matter();
    scratch.write("authorities/Ash.pdf", "%PDF-1.4 and no more");
    let (binder, said) = export(&scratch, "run", "binder.pdf", &ALL);
    assert_has(&said, &["1 authority in 2 pages", "Ash.pdf is not in the binder"]);
    assert_has(&pdf_text(&binder), &["Ash.pdf The file is damaged"]);
}

#[test]
fn cancelling_while_it_is_bound_leaves_no_file() {
    let scratch = matter();
    let matter = open(&scratch.root());
    let own = std::sync::Arc::new(std::sync::OnceLock::<Watch>::new());
    let known = own.clone();
    let watch = own.get_or_init(|| {
        Watch::new(move |step| {
            if step.what.starts_with("Binding") && step.done > 0 {
                known.get().unwrap().cancel();
            }
        })
    });
    let options = ExportOptions { format: ExportFormat::Binder, images: Images::All, ..ExportOptions::default() };
    let outcome = matter.export(&scratch.beside("binder.pdf"), Existing::Keep, &options, watch);
    assert!(matches!(outcome, Err(matter::Error::Cancelled)), "{outcome:?}");
    assert_eq!(scratch.names(""), ["run"]);
}
