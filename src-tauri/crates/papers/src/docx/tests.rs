use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use roxmltree::Node;

use super::package::{self, Package, TYPES};
use super::xml::{self, WORD, attribute, name};
use crate::{Edit, Mark, Marking, Placement};

const LINKS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn links(links: &[(&str, &str)]) -> String {
    let link = |(kind, target): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="{LINKS}/{kind}" Target="{target}"/>"#)
    };
    package::NO_LINKS.replace("/>", &format!(">{}</Relationships>", links.iter().map(link).collect::<String>()))
}

fn docx(body: &str, footnotes: &str) -> Vec<u8> {
    package::new(&[
        (TYPES, r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>"#),
        ("_rels/.rels", &links(&[("officeDocument", "word/document.xml")])),
        ("word/_rels/document.xml.rels", &links(&[("footnotes", "footnotes.xml")])),
        ("word/document.xml", &format!(r#"<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>"#)),
        ("word/footnotes.xml", &format!(r#"<w:footnotes xmlns:w="{WORD}">{footnotes}</w:footnotes>"#)),
    ])
    .unwrap()
}

fn run(words: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{}</w:t></w:r>"#, xml::escaped(words))
}

/// One comment on the words between « and », and a change for each ⟦old→new⟧.
fn marking(marked: &str) -> Marking {
    let (mut text, mut mark, mut start) = (String::new(), Mark::default(), 0);
    let mut characters = marked.chars();
    while let Some(character) = characters.next() {
        match character {
            '«' => mark.on.push(text.len()..0),
            '»' => mark.on[0].end = text.len(),
            '⟦' => start = text.len(),
            '→' => mark
                .edits
                .push(Edit {
                    from: start..text.len(), to: characters.by_ref().take_while(|it| *it != '⟧').collect()
                }),
            _ => text.push(character),
        }
    }
    let mark =
        Mark { author: "A <Reviewer>".into(), paragraphs: vec!["Q & A\u{1}".into()], about: "Id.".into(), ..mark };
    Marking { text, marks: vec![mark], time: "2026-01-02T03:04:05Z".into() }
}

fn part(docx: &[u8], name: &str) -> String {
    Package::open(docx).unwrap().part(&format!("word/{name}.xml")).unwrap()
}

fn is_ours<'a>(node: Node<'a, 'a>, kind: &str) -> bool {
    node.ancestors().any(|it| name(it) == kind && attribute(it, "author") == Some("Citelight"))
}

/// Its words, with « and » around a comment's, [-deleted-] and {+inserted+}.
fn shown(docx: &[u8], part_name: &str) -> String {
    let text = part(docx, part_name);
    let piece = |node: Node| match (node.tag_name().name(), node.text().unwrap_or_default()) {
        ("commentRangeStart", _) => "«".to_owned(),
        ("commentRangeEnd", _) => "»".to_owned(),
        ("delText", words) => format!("[-{words}-]"),
        ("t", words) if node.ancestors().any(|it| it.attributes().any(|it| it.value() == "Citelight")) => {
            format!("{{+{words}+}}")
        }
        ("t", words) => words.to_owned(),
        _ => String::new(),
    };
    xml::parse(&text).unwrap().descendants().map(piece).collect()
}

/// Each character and each other thing in a run, with its format and the elements around it, once Citelight's changes
/// are rejected and its comments removed.
fn rejected(docx: &[u8]) -> Vec<String> {
    let (text, mut atoms) = (part(docx, "document"), Vec::new());
    let document = xml::parse(&text).unwrap();
    for run in document.descendants().filter(|it| name(*it) == "r" && !is_ours(*it, "ins")) {
        let format: Vec<_> = xml::child(run, "rPr").iter().flat_map(|it| it.descendants().map(name)).collect();
        let around: Vec<_> = run.ancestors().skip(1).filter(|it| !is_ours(*it, "del")).map(name).collect();
        for holder in run.children().filter(|it| !matches!(name(*it), "rPr" | "commentReference")) {
            match name(holder) {
                "t" | "delText" => atoms
                    .extend(holder.text().unwrap_or_default().chars().map(|it| format!("{it} {format:?} {around:?}"))),
                _ => atoms.push(format!("{} {format:?} {around:?}", xml::source(holder))),
            }
        }
    }
    atoms
}

#[track_caller]
fn check(body: &str, marked: &str, expected: &str) -> Vec<u8> {
    let original = docx(&format!("<w:p>{body}</w:p>"), "");
    let (copy, _) = super::mark(&original, &marking(marked)).unwrap();
    assert_eq!(shown(&copy, "document"), expected);
    assert_eq!(rejected(&copy), rejected(&original));
    assert!(crate::is_paper(&copy));
    copy
}

#[test]
fn a_change_keeps_the_format_of_its_words_across_runs() {
    let body = format!(
        "{}<w:r><w:rPr><w:i/></w:rPr><w:t>sible</w:t><w:tab/><w:t>loss.</w:t></w:r>",
        run("It may “prevent the pos")
    );
    let copy = check(
        &body,
        "It may \"«prevent the ⟦possible→imminent⟧ loss.»",
        "It may “«prevent the [-pos-][-sible-]{+imminent+}loss.»",
    );
    assert!(part(&copy, "document").contains(r#"<w:r><w:rPr><w:i/></w:rPr><w:t xml:space="preserve">imminent"#));
    assert!(part(&copy, "comments").contains(r#"w:author="A &lt;Reviewer&gt;""#));
}

#[test]
fn words_are_added_and_removed_with_their_spaces() {
    let body = run("The court did  find a breach. Ash, at 13–14.");
    check(
        &body,
        "«The» court did ⟦→not ⟧find a breach. Ash, at 13-14.",
        "«The» court did  {+not +}find a breach. Ash, at 13–14.",
    );
    check(
        &body,
        "«The» court did⟦→ not⟧ find a breach. Ash, at 13-14.",
        "«The» court did{+ not+}  find a breach. Ash, at 13–14.",
    );
    check(
        &body,
        "«The» court ⟦did →⟧find a breach. Ash, at 13-14.",
        "«The» court [-did  -]find a breach. Ash, at 13–14.",
    );
    check(
        &body,
        "The court did find a breach. «Ash, at ⟦13-14→15⟧».",
        "The court did  find a breach. «Ash, at [-13–14-]{+15+}».",
    );
}

#[test]
fn nothing_is_changed_where_the_file_reads_otherwise() {
    let marked = "«The court found a breach.» Ash, at ⟦13→15⟧.";
    check(&run("The court found a breach. Ash, at 131."), marked, "«The court found a breach.» Ash, at 131.");
    check(&run("The court found a breach. Ash, at 1-3."), marked, "«The court found a breach.» Ash, at 1-3.");
}

#[test]
fn fields_and_earlier_changes_get_a_comment_and_no_change() {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let field = [
        mark("begin"),
        "<w:r><w:instrText>REF a</w:instrText></w:r>".into(),
        mark("separate"),
        run("at 20"),
        mark("end"),
    ];
    let inserted = format!(r#"<w:ins w:id="7" w:author="B">{}</w:ins>"#, run("at 20"));
    let formatted =
        r#"<w:r><w:rPr><w:b/><w:rPrChange w:id="7" w:author="B"><w:rPr/></w:rPrChange></w:rPr><w:t>at 20</w:t></w:r>"#;
    for words in [field.concat(), inserted, formatted.to_owned()] {
        let body = format!("{}{words}{}", run("The court found a breach. Ash, "), run("."));
        let copy =
            check(&body, "The court found a breach. Ash, at «⟦20→15⟧».", "The court found a breach. Ash, at «20».");
        assert!(part(&copy, "document").matches(r#"w:id="7""#).count() <= 1);
    }
}

#[test]
fn a_footnote_is_changed_in_its_own_part_and_its_comment_stands_on_its_call() {
    let call = |id| format!(r#"<w:r><w:footnoteReference w:id="{id}"/></w:r>"#);
    let body = format!(
        "<w:p>{}{}</w:p><w:p>{}{}</w:p>",
        run("The rent was due in May."),
        call(1),
        run("Notice came by post."),
        call(2)
    );
    let notes =
        [2, 1].map(|id| format!(r#"<w:footnote w:id="{id}"><w:p>{}</w:p></w:footnote>"#, run("Id. at 5."))).concat();
    let marked = marking("The rent was due in May.\nId. at 5.\nNotice came by post.\n«Id. at ⟦5→6⟧.»");
    let (copy, placement) = super::mark(&docx(&body, &notes), &marked).unwrap();
    assert_eq!(shown(&copy, "footnotes"), "Id. at [-5-]{+6+}.Id. at 5.");
    assert_eq!(shown(&copy, "document"), "The rent was due in May.Notice came by «post.»");
    assert_eq!(shown(&copy, "comments"), "In this note: Id.Q & A");
    assert_eq!(placement, Placement { comments: 1, astray: 0, changes: 1 });
}

#[test]
fn a_comment_whose_words_are_gone_opens_the_brief_and_earlier_comments_stay() {
    let first = check(&run("Another draft altogether."), "«The court found a breach.»", "«Another» draft altogether.");
    let (second, placement) = super::mark(&first, &marking("Another «draft» altogether.")).unwrap();
    assert_eq!((shown(&second, "document").as_str(), placement.astray), ("«Another» «draft» altogether.", 0));
    assert_eq!(shown(&second, "comments"), "Citelight could not find this citation in the file: Id.Q & AQ & A");
}

#[test]
fn a_file_with_another_prefix_is_marked_alike() {
    let body = format!(
        r#"<document xmlns="{WORD}"><body><p><r><t>The court found no breach at all.</t></r></p></body></document>"#
    );
    let original = Package::open(&docx("", "")).unwrap().with([("word/document.xml".into(), body)].into()).unwrap();
    let (copy, _) = super::mark(&original, &marking("The court «found ⟦no→a⟧ breach» at all.")).unwrap();
    assert_eq!(shown(&copy, "document"), "The court «found [-no-]{+a+} breach» at all.");
}

/// ECMA-376's sequences, cut down to the elements that are written here.
const ORDERS: [(&str, &str); 14] = [
    ("body", "sectPr"),
    ("p", "pPr"),
    ("r", "rPr"),
    ("pPr", "pStyle spacing ind jc"),
    ("rPr", "rFonts b i color sz lang"),
    ("tbl", "tblPr tblGrid tr"),
    ("tblPr", "tblW tblBorders tblLayout tblCellMar"),
    ("tblBorders", "top left bottom right insideH insideV"),
    ("tblCellMar", "top left bottom right"),
    ("tr", "trPr tc"),
    ("tc", "tcPr p"),
    ("tcPr", "tcW shd"),
    ("sectPr", "footerReference pgSz pgMar"),
    ("style", "name basedOn pPr rPr"),
];

#[test]
fn elements_come_in_the_order_that_word_requires() {
    let fix = super::Fix {
        as_written: vec![["a".into(), "b".into(), "c\nd".into()]],
        change_by: "e".into(),
        ..Default::default()
    };
    let fixes = super::Fixes { fixes: vec![fix], ..Default::default() }.docx().unwrap();
    let body = r#"<w:pPr><w:jc w:val="both"/></w:pPr><w:r><w:rPr><w:i/></w:rPr><w:t>The court found no breach at all.</w:t></w:r>"#;
    let marked = check(body, "«The court found ⟦no→a⟧» breach at all.", "«The court found [-no-]{+a+}» breach at all.");
    for text in [part(&fixes, "document"), part(&fixes, "styles"), part(&marked, "document"), part(&marked, "comments")]
    {
        for node in xml::parse(&text).unwrap().descendants() {
            let Some((parent, order)) = ORDERS.iter().find(|(parent, _)| *parent == name(node)) else { continue };
            // Content follows a paragraph's or a run's properties, and comes before the body's.
            let content = match *parent {
                "p" | "r" => Some(2),
                "body" => Some(0),
                _ => None,
            };
            let rank = |child| order.split(' ').position(|it| it == name(child)).map(|at| at + 1).or(content).unwrap();
            assert!(node.children().map(rank).is_sorted(), "{}", xml::source(node));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

    #[test]
    fn rejecting_gives_the_original_and_accepting_gives_the_correction(
        words in prop::collection::vec("[a-cé§<&]{1,5}", 12..30),
        cuts in prop::collection::vec((1..9usize, any::<bool>()), 150),
        (at, count) in (1..8usize, 1..4usize),
    ) {
        let (text, mut body) = (words.join(" "), String::new());
        let mut characters = text.chars();
        for (length, is_bold) in cuts {
            let piece = run(&characters.by_ref().take(length).collect::<String>());
            body += &if is_bold { piece.replace("<w:r>", "<w:r><w:rPr><w:b/></w:rPr>") } else { piece };
        }
        let [before, old, after] = [&words[..at], &words[at..at + count], &words[at + count..]].map(|it| it.join(" "));
        let original = docx(&format!("<w:p>{body}</w:p>"), "");
        let (copy, _) = super::mark(&original, &marking(&format!("{before} «⟦{old}→NEW⟧» {after}"))).unwrap();
        prop_assert_eq!(rejected(&copy), rejected(&original));
        prop_assert_eq!(shown(&copy, "document").replace("-][-", ""), format!("{before} «[-{old}-]{{+NEW+}}» {after}"));
    }
}
