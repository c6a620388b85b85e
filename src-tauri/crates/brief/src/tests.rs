//! Fictional briefs, typed out line by line.

use locate::{Form, Gap, Glyph, Landmark, LandmarkKind, Opening, Page, Rect, Sheet, Text, Turn};

use crate::{Paragraph, paragraphs};

const LEFT: f32 = 108.0;
/// Sixty characters, which fill a line.
const FULL: &str = "and the court below gave no reason at all for what it did to";

struct Paper {
    sheet: Sheet,
    baseline: f32,
}

impl Paper {
    fn new() -> Self {
        Self { sheet: Sheet { width: 612.0, height: 792.0, ..Sheet::default() }, baseline: 76.0 }
    }

    /// Every character is half an em wide. `^` raises the digits after it.
    fn put(mut self, mut x: f32, baseline: f32, size: f32, words: &str) -> Self {
        let (mut gap, mut raised) = (Gap::Break, false);
        for ch in words.chars() {
            raised = ch == '^' || (raised && ch.is_ascii_digit());
            let (size, y) = if raised { (size * 0.6, baseline - 0.35 * size) } else { (size, baseline) };
            if ch == ' ' {
                (gap, x) = (Gap::Space, x + size / 2.0);
            } else if ch != '^' {
                let ink = Rect::between((x, y - 0.7 * size), (x + size / 2.0, y));
                self.sheet.glyphs.push(Glyph {
                    ch,
                    ink,
                    origin: (x, y),
                    size,
                    turn: Turn::Right,
                    gap,
                    unmapped: false,
                });
                (gap, x) = (Gap::None, ink.right);
            }
        }
        self
    }

    fn lines(mut self, pitch: f32, size: f32, lines: &[&str]) -> Self {
        for line in lines {
            let baseline = self.baseline + pitch;
            self = Self { baseline, ..self.put(LEFT, baseline, size, line) };
        }
        self
    }

    fn body(self, lines: &[&str]) -> Self {
        self.lines(24.0, 12.0, lines)
    }

    fn single(self, lines: &[&str]) -> Self {
        Self { baseline: self.baseline + 10.0, ..self }.lines(14.0, 12.0, lines)
    }

    fn notes(mut self, lines: &[&str]) -> Self {
        self.sheet.rules.push(Rect::between((LEFT, 640.0), (LEFT + 144.0, 640.5)));
        Self { baseline: 644.0, ..self }.lines(12.0, 10.0, lines)
    }

    fn numbered(self, page: u32) -> Self {
        self.put(300.0, 750.0, 12.0, &page.to_string())
    }

    fn pleading(self, page: u32) -> Self {
        let stamp = format!("Case 1:30-cv-00001 Document 9 Filed 01/02/30 Page {} of 9", page + 2);
        let paper = self.put(120.0, 30.0, 10.0, &stamp).numbered(page).put(240.0, 765.0, 10.0, "REPLY OF ALDER");
        (1..=26).fold(paper, |paper, line| paper.put(70.0, 76.0 + 24.0 * line as f32, 12.0, &format!("{line:>2}")))
    }
}

fn text(papers: Vec<Paper>) -> Text {
    Text::new(papers.iter().map(|paper| Page::read(&paper.sheet)).collect())
}

fn read(papers: Vec<Paper>) -> Vec<Paragraph> {
    paragraphs(&text(papers), false, &|_| true)
}

/// In Markdown's notation, with `…` for a full line.
fn shown(paragraphs: &[Paragraph]) -> Vec<String> {
    let show = |it: &Paragraph| {
        let note = it.footnote.as_ref().map_or(String::new(), |note| format!("[{}] ", note.label));
        let marks = ["# ".repeat(it.is_heading.into()), "> ".repeat(it.is_block_quote.into())].concat();
        format!("{note}{marks}{}", it.text.replace(FULL, "…"))
    };
    paragraphs.iter().map(show).collect()
}

/// Each line of the file with its form. `+` before one means that only a line break stands there.
fn typeset(lines: &[(Form, &str)]) -> Vec<Paragraph> {
    let (mut paper, mut landmarks) =
        (Paper::new().put(LEFT, 50.0, 9.5, "Laid out from the supplied file."), Vec::new());
    for (form, line) in lines {
        let kind = LandmarkKind::Opening(Opening { form: *form, follows_on: line.starts_with('+') });
        landmarks.push(Landmark { kind, label: String::new(), page: 1, top: paper.baseline + 5.0 });
        paper = paper.lines(16.0, 12.0, &line.trim_start_matches('+').lines().collect::<Vec<_>>());
    }
    paragraphs(&Text::typeset(vec![Page::read(&paper.sheet)], &landmarks), true, &|_| true)
}

#[test]
fn a_paragraph_runs_across_pleading_paper_and_around_its_note() {
    let first = Paper::new()
        .body(&["      The rule is old.^1 It was settled long before this case,", FULL, FULL])
        .body(&["him. It held that “no officer may open a closed trunk on the"])
        .notes(&[
            "^1 See Alder v. Birch, 1 U.S. 2 (1801), which was decided under the Act,",
            "5 U.S.C. § 7, and which says that",
        ]);
    let second = Paper::new()
        .body(&[
            "road without cause.” Alder, 1 U.S. at 4.",
            "      Nothing has changed since then, as Birch now concedes,",
            "in terms.",
        ])
        .notes(&["a trunk is an effect.", "^2 Nobody calls this note."]);
    let found = read(vec![first.pleading(4), second.pleading(5)]);
    assert_eq!(
        shown(&found),
        [
            "The rule is old. It was settled long before this case, … … him. It held that “no officer may open a closed \
             trunk on the road without cause.” Alder, 1 U.S. at 4.",
            "[1] See Alder v. Birch, 1 U.S. 2 (1801), which was decided under the Act, 5 U.S.C. § 7, and which says that \
             a trunk is an effect.",
            "Nothing has changed since then, as Birch now concedes, in terms.",
            "[2] Nobody calls this note.",
        ]
    );
    assert_eq!(found[1].footnote.as_ref().unwrap().call, Some((0, "The rule is old.".len())));
    assert_eq!(found[3].footnote.as_ref().unwrap().call, None);
    let place = |at: usize, words: &str| found[at].place_at(found[at].text.find(words).unwrap());
    assert_eq!(
        [place(0, "trunk"), place(0, "road"), place(1, "See"), place(1, "effect")],
        ["p. 4", "p. 5", "p. 4 n.1", "p. 5 n.1"]
    );
}

#[test]
fn a_note_that_recurs_at_the_foot_is_no_running_foot() {
    let page = |number: u32, line: &str, opening: &str| {
        let notes = [
            &*format!("^{number} {opening} order did not say so, but its effect is the same, since it"),
            "ended the suit. JA 12.",
        ];
        Paper::new().body(&[&format!("{line}^{number}")]).notes(&notes).numbered(number)
    };
    let found = read(vec![page(1, "The first court erred.", "That"), page(2, "So did the second one.", "This")]);
    assert_eq!(
        found.iter().filter(|it| it.footnote.is_some() && it.text.ends_with("it ended the suit. JA 12.")).count(),
        2
    );
}

#[test]
fn a_quotation_is_known_by_its_indent_and_a_heading_or_list_is_not_one() {
    let paper = Paper::new()
        .body(&[
            "                          ARGUMENT",
            "      The search was unlawful from its beginning to its end,",
            FULL,
            FULL,
            "him.",
        ])
        .single(&["      A. The trunk was closed, and so the officers", "         needed a warrant to open it."])
        .body(&["      The Court said:"])
        .single(&["      No officer may open a closed trunk on the public", "      road without cause."])
        .single(&["         Nor may he keep it for longer than he needs", "      to find a judge."])
        .body(&["Alder, 1 U.S. at 4. Two things follow:"])
        .single(&[
            "      (1) the trunk should never have been opened, and",
            "          what was in it must be left out; and",
        ])
        .single(&["      (2) the judgment cannot stand."])
        .body(&["      That is enough.", "      The rest of the argument is for the sake of form only,", FULL, "him."]);
    assert_eq!(
        shown(&read(vec![paper])),
        [
            "# ARGUMENT",
            "The search was unlawful from its beginning to its end, … … him.",
            "# A. The trunk was closed, and so the officers needed a warrant to open it.",
            "The Court said:",
            "> No officer may open a closed trunk on the public road without cause.",
            "> Nor may he keep it for longer than he needs to find a judge.",
            "Alder, 1 U.S. at 4. Two things follow:",
            "(1) the trunk should never have been opened, and what was in it must be left out; and",
            "(2) the judgment cannot stand.",
            "That is enough.",
            "The rest of the argument is for the sake of form only, … him.",
        ]
    );
}

#[test]
fn broken_words_are_joined_and_real_hyphens_kept() {
    let lines = [
        "The government had a warrant for a third party, but the war-",
        "rant was stale, as the officers knew and as even the govern-",
        "ment admits. It is plain from the hearing that it was a well-",
        "founded fear, and one that is shared by many a young Anglo-",
        "American lawyer. See the opinion of the court below, at 13-",
        "14. Neither of them could give any account of the conversa-",
        "tions, or of the other things that were said before the pre-",
        "and post-trial hearings, or of the reasons for their delay—",
        "none.",
    ];
    let found = read(vec![Paper::new().body(&lines)]);
    for words in [
        "the warrant was",
        "government admits",
        "well-founded",
        "Anglo-American",
        "13-14.",
        "conversations",
        "pre- and",
        "delay—none",
    ] {
        assert!(found[0].text.contains(words), "{words} in {}", found[0].text);
    }
    let unbroken =
        read(vec![Paper::new().body(&[FULL, "him, although it had been asked in terms for a fact-", "bound ruling."])]);
    assert!(unbroken[0].text.ends_with("fact-bound ruling."));
}

#[test]
fn the_caption_tables_signature_and_certificate_are_left_out() {
    let cover = Paper::new()
        .body(&[
            "                UNITED STATES DISTRICT COURT",
            "ALDER,",
            "          Plaintiff,",
            "     v.          No. 30-cv-1",
            "BIRCH.",
        ])
        .body(&["                    TABLE OF AUTHORITIES"])
        .single(&["Alder v. Birch,", "   1 U.S. 2 (1801) .................................... 4, 5"])
        .single(&["Cedar v. Dogwood, 3 U.S. 4 (1802)                     passim"]);
    let body = Paper::new()
        .body(&[
            "                        INTRODUCTION",
            "      The search was unlawful from its beginning to its end,",
            FULL,
            FULL,
            "him.",
        ])
        .body(&["                              Respectfully submitted,", "                              /s/ Ann Elm"])
        .body(&[
            "                   CERTIFICATE OF COMPLIANCE",
            "      This brief complies with the limit that is set by Fed.",
            "R. App. P. 32(a).",
        ])
        .body(&["                          ADDENDUM", "      The rule was first stated in Fir v. Gum, 5 U.S. 6."]);
    assert_eq!(
        shown(&read(vec![cover, body])),
        [
            "# INTRODUCTION",
            "The search was unlawful from its beginning to its end, … … him.",
            "# ADDENDUM",
            "The rule was first stated in Fir v. Gum, 5 U.S. 6."
        ]
    );
}

#[test]
fn unseen_words_are_left_out_and_the_rest_keep_their_offsets() {
    let text = text(vec![Paper::new().body(&["The secret witness lied."])]);
    let found = paragraphs(&text, false, &|word| word != (3..9));
    assert_eq!(found[0].text, "The witness lied.");
    assert_eq!(found[0].words, [(0..3, 0..3), (4..11, 9..16), (12..17, 16..21)]);
    assert_eq!(found[0].place_at(0), "PDF p. 1");
    assert_eq!(paragraphs(&text, false, &|_| false), []);
}

#[test]
fn a_laid_out_file_is_read_as_it_declares_and_placed_by_heading() {
    let found = typeset(&[
        (Form::Centred, "TABLE OF CONTENTS"),
        (Form::Plain, "Argument   2"),
        (Form::Centred, "II"),
        (Form::Centred, "A"),
        (Form::Plain, "The Court said so\nin terms:"),
        (Form::Inset, "No trunk may be opened."),
        (Form::Inset, "Nor may it be kept."),
        (Form::Heading, "The remedy"),
        (Form::Plain, "Section 7 provides:"),
        (Form::Inset, "(a) No trunk shall be opened."),
    ]);
    assert_eq!(
        shown(&found),
        [
            "# II",
            "# A",
            "The Court said so in terms:",
            "> No trunk may be opened.",
            "> Nor may it be kept.",
            "# The remedy",
            "Section 7 provides:",
            "> (a) No trunk shall be opened."
        ]
    );
    assert_eq!([found[2].place_at(0), found[7].place_at(0)], ["Part II.A", "The remedy"]);
}

#[test]
fn a_text_file_is_read_by_its_typed_indents() {
    let lines = [
        "    The search was unlawful from its beginning to its end,",
        &format!("+{FULL}"),
        &format!("+{FULL}"),
        "+him. The Court said:",
        "        No officer may open a closed trunk on the public",
        "+        road without cause.",
        "Alder, 1 U.S. at 4.",
    ];
    assert_eq!(
        shown(&typeset(&lines.map(|line| (Form::Plain, line)))),
        [
            "The search was unlawful from its beginning to its end, … … him. The Court said:",
            "> No officer may open a closed trunk on the public road without cause.",
            "Alder, 1 U.S. at 4."
        ]
    );
}

#[test]
fn a_title_and_a_first_line_that_ends_in_an_abbreviation_are_no_quotation() {
    let first = "      The court had power to hear this case under 28 U.S.C.";
    let paper =
        Paper::new().body(&[FULL, FULL, "him.", "            STATEMENT OF THE COURT'S JURISDICTION", first, "§ 1331."]);
    assert_eq!(
        shown(&read(vec![paper]))[1..],
        ["# STATEMENT OF THE COURT'S JURISDICTION", "The court had power to hear this case under 28 U.S.C. § 1331."]
    );
}
