//! Small pages of each kind of layout, typed out line by line.

mod columns;
mod downloads;
mod drawing;
mod layouts;
mod locators;
mod opinions;
mod pasted;
mod properties;
mod transcripts;
mod wording;

use crate::{Gap, Glyph, Located, Locator, Page, Passage, Rect, Sheet, Text, Turn};

const LEFT: f32 = 108.0;
const TOP: f32 = 120.0;
const PITCH: f32 = 14.0;
const SIZE: f32 = 12.0;

#[derive(Clone)]
struct Paper(Sheet);

impl Paper {
    fn new() -> Self {
        Self(Sheet { width: 612.0, height: 792.0, ..Sheet::default() })
    }

    /// Every character is half an em wide. `^` raises the rest of its word.
    fn put(mut self, mut x: f32, baseline: f32, size: f32, words: &str) -> Self {
        let (mut gap, mut raised) = (Gap::Break, false);
        for ch in words.chars() {
            let (size, baseline) = if raised { (size * 0.6, baseline - 0.35 * size) } else { (size, baseline) };
            match ch {
                '^' => raised = true,
                ' ' => (gap, raised, x) = (Gap::Space, false, x + size / 2.0),
                _ => {
                    let ink = Rect::between((x, baseline - 0.7 * size), (x + size / 2.0, baseline));
                    self.0.glyphs.push(Glyph {
                        ch,
                        ink,
                        origin: (x, baseline),
                        size,
                        turn: Turn::Right,
                        gap,
                        unmapped: false,
                    });
                    (gap, x) = (Gap::None, ink.right);
                }
            }
        }
        self
    }

    fn block(self, x: f32, baseline: f32, size: f32, lines: &str) -> Self {
        lines
            .lines()
            .enumerate()
            .fold(self, |paper, (row, line)| paper.put(x, baseline + PITCH * row as f32, size, line))
    }

    fn body(self, lines: &str) -> Self {
        self.block(LEFT, TOP, SIZE, lines)
    }

    fn head(self, folio: usize) -> Self {
        self.put(LEFT, 70.0, 9.0, &folio.to_string()).put(240.0, 70.0, 9.0, "ALDER v. BIRCH")
    }

    fn rule(mut self, y: f32) -> Self {
        self.0.rules.push(Rect::between((LEFT, y), (LEFT + 144.0, y + 0.5)));
        self
    }

    fn notes(self, size: f32, lines: &str) -> Self {
        self.rule(640.0).block(LEFT, 656.0, size, lines)
    }

    fn line_numbers(self, count: usize) -> Self {
        (0..count).fold(self, |paper, row| paper.put(60.0, TOP + PITCH * row as f32, SIZE, &format!("{:>2}", row + 1)))
    }
}

fn bind(papers: impl IntoIterator<Item = Paper>) -> Text {
    Text::new(papers.into_iter().map(|paper| Page::read(&paper.0)).collect())
}

fn page(lines: &str) -> Text {
    bind([Paper::new().body(lines)])
}

fn outcome(text: &Text, excerpt: &str) -> &'static str {
    match text.locate(excerpt, &Locator::default()) {
        Located::Found { typographic: false, .. } => "exact",
        Located::Found { .. } => "typographic",
        Located::Ambiguous(_) => "ambiguous",
        Located::Near(_) | Located::Absent => "miss",
    }
}

#[track_caller]
fn check(text: &Text, cases: &[(&str, &str)]) {
    for (excerpt, expected) in cases {
        assert_eq!(outcome(text, excerpt), *expected, "{excerpt}");
    }
}

#[track_caller]
fn found(text: &Text, excerpt: &str) -> Passage {
    match text.locate(excerpt, &Locator::default()) {
        Located::Found { passage, .. } => passage,
        other => panic!("{excerpt}: {other:?}"),
    }
}

/// Where an excerpt is found and how its locator is judged: "opinion 212 agrees", with "-" for what is not known.
fn placed(text: &Text, excerpt: &str, locator: &str) -> String {
    let Located::Found { passage, locator_agrees, .. } = text.locate(excerpt, &Locator::parse(locator)) else {
        return outcome(text, excerpt).to_owned();
    };
    let part = passage.part.map_or("-".to_owned(), |part| format!("{part:?}").to_lowercase());
    let verdict = locator_agrees.map_or("-", |agrees| if agrees { "agrees" } else { "elsewhere" });
    format!("{part} {} {verdict}", passage.cited_as.as_deref().unwrap_or("-"))
}

#[track_caller]
fn check_places(text: &Text, cases: &[(&str, &str, &str)]) {
    let found: Vec<String> = cases.iter().map(|(excerpt, locator, _)| placed(text, excerpt, locator)).collect();
    let wrong: Vec<_> = cases.iter().zip(&found).filter(|(case, found)| case.2 != *found).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// Lines of prose, no two alike, which are together longer than the shortest page of a reporter.
fn filler(seed: usize) -> String {
    let word =
        |number: usize| -> String { number.to_string().bytes().map(|digit| (digit - b'0' + b'k') as char).collect() };
    (0..8)
        .map(|row| format!("and then the clerk read out {} too.", word(seed * 10 + row)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// Each "~" on a line of its own becomes some filler.
fn filled(lines: &str) -> String {
    let line = |(at, line): (usize, &str)| if line == "~" { filler(at) } else { line.to_owned() };
    lines.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// As Citelight lays a file out: its pages mean nothing.
fn laid_out(lines: &str) -> Text {
    let lines: Vec<&str> = lines.lines().collect();
    Text::typeset(lines.chunks(40).map(|page| Page::read(&Paper::new().body(&page.join("\n")).0)).collect(), &[])
}
