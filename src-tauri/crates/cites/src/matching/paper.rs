//! What kind of paper a title, a file's name or a record citation names.

use locate::PrintedLine;

use super::Pattern;
use super::words::{Word, is_listed, words};

/// Counsel's addresses and a long list of parties may come before the title.
const TITLE_LINES: usize = 90;

/// A file's name that has two of them is the earlier: "Demurrer - Reply".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sort {
    Declaration,
    Deposition,
    Transcript,
    Ruling,
    Reply,
    Opposition,
    Memorandum,
    Motion,
    Answer,
    Petition,
    Appendix,
    Complaint,
}

const SORTS: [(Sort, &str); 12] = [
    (Sort::Declaration, "aff affidavit dec decl declaration"),
    (Sort::Deposition, "dep depo deposition"),
    (Sort::Transcript, "rt tr transcript"),
    (Sort::Ruling, "judgment op opinion order"),
    (Sort::Reply, "reply"),
    (Sort::Opposition, "opp oppn oppo opposition resp response"),
    (Sort::Memorandum, "br brief mem memo memorandum mpa"),
    (Sort::Motion, "demurrer mot motion msj mtd"),
    (Sort::Answer, "ans answer"),
    (Sort::Petition, "pet petition"),
    (Sort::Appendix, "appendix appx ja"),
    (Sort::Complaint, "compl complaint fac sac tac"),
];

#[derive(Clone, Debug)]
pub(super) struct Paper {
    pub sort: Sort,
    /// 0 for the original, 1 for the first amended.
    pub amendment: u8,
    /// Whether it is the plaintiff's, where it says.
    pub is_plaintiffs: Option<bool>,
    pub words: Vec<Word>,
}

pub(super) fn sort_of(word: &Word) -> Option<Sort> {
    SORTS.iter().find(|(_, names)| is_listed(names, &word.text)).map(|(sort, _)| *sort)
}

pub(super) fn side_of(word: &Word) -> Option<bool> {
    let is_plaintiffs = is_listed("pl plaintiff plaintiffs pls plss", &word.text);
    (is_plaintiffs || is_listed("def defendant defendants defs", &word.text)).then_some(is_plaintiffs)
}

impl Paper {
    /// A title says what it is first, and then what it answers or supports.
    pub fn titled(title: &str) -> Option<Self> {
        let words = words(title);
        let (at, mut sort) = words.iter().enumerate().find_map(|(at, word)| Some((at, sort_of(word)?)))?;
        let next =
            words[at + 1..].iter().take(7).take_while(|word| !is_listed("support supp", &word.text)).find_map(sort_of);
        match (sort, next) {
            (Sort::Memorandum, Some(next @ (Sort::Opposition | Sort::Reply | Sort::Ruling))) => sort = next,
            (Sort::Transcript, Some(Sort::Deposition)) => sort = Sort::Deposition,
            _ => {}
        }
        Some(Self::new(sort, at, words))
    }

    pub fn of_file_name(stem: &str) -> Option<Self> {
        let words = words(stem);
        // "Dec" is a month, and "summary judgment" no ruling.
        let sorts = words.iter().enumerate().filter(|(_, word)| !is_listed("dec judgment", &word.text));
        let (sort, at) = sorts.filter_map(|(at, word)| Some((sort_of(word)?, at))).min()?;
        Some(Self::new(sort, at, words))
    }

    fn new(sort: Sort, at: usize, words: Vec<Word>) -> Self {
        let before = &words[at.saturating_sub(4)..=at];
        let has = |list: &str| before.iter().any(|word| is_listed(list, &word.text));
        let ordinals =
            [("second 2d 2nd", "sac", 2), ("third 3d 3rd", "tac", 3), ("fourth 4th", "", 4), ("am amended", "fac", 1)];
        let is_amended = has("am amended");
        let amendment =
            ordinals.iter().find(|(ordinal, short, _)| (is_amended && has(ordinal)) || words[at].text == *short);
        let is_plaintiffs = before.iter().rev().find_map(side_of);
        Self { sort, amendment: amendment.map_or(0, |it| it.2), is_plaintiffs, words }
    }

    pub fn is_a_partys(&self) -> bool {
        self.sort != Sort::Ruling
    }
}

/// The title on a paper's first pages.
pub(super) fn title(lines: &[PrintedLine]) -> Option<Paper> {
    static NAMED: Pattern = Pattern::new(
        r"\b(?:AFFIDAVIT|DECLARATION|DEPOSITION|TRANSCRIPT|JUDGMENT|OPINION|ORDER|REPLY|OPPOSITION|RESPONSE|BRIEF|MEMORANDUM|DEMURRER|MOTION|ANSWER|APPENDIX|COMPLAINT)\b|^PETITION\b|^(?:[A-Z][\w'’]+ ){0,4}(?:Affidavit|Declaration|Deposition|Transcript|Opinion|Order|Reply|Opposition|Brief|Memorandum|Motion|Answer|Complaint)(?: (?:of|to|in|for|and) |$)",
    );
    static ASIDE: Pattern =
        Pattern::new(r"(?i)\b(?:filed|date|noted?|calendar|served)\b.*:|^note on|^on (?:petition|motion)|\.{4}");
    static ONLY_A_ROLE: Pattern = Pattern::new(r"(?i)^\W*(?:plaintiff|defendant)s?[,.]");
    let top: Vec<&str> = lines
        .iter()
        .filter(|it| !it.is_furniture)
        .take(TITLE_LINES)
        .take_while(|it| it.page <= 3)
        .map(|it| it.text.as_str())
        .collect();
    let is_prose =
        |line: &str| line.split(' ').filter(|word| word.len() > 3 && word.starts_with(char::is_lowercase)).count() >= 3;
    let mut prose = 0;
    for (at, line) in top.iter().enumerate() {
        prose += usize::from(is_prose(line));
        if prose > 8 {
            break;
        }
        if NAMED.is_in(line) && !ASIDE.is_in(line) && !is_prose(line) {
            // "FIRST AMENDED" or "DEFENDANTS'" may end the line before.
            let before = top[..at].last().filter(|it| {
                it.ends_with("AMENDED") || it.ends_with(['’', '\'']) || it.ends_with("’S") || it.ends_with("'S")
            });
            let own = ONLY_A_ROLE.find(line).map_or(*line, |role| &line[role.end()..]);
            let after = top[at + 1..].iter().take(2).take_while(|it| !is_prose(it));
            return Paper::titled(
                &before.into_iter().chain([&own]).chain(after).copied().collect::<Vec<_>>().join(" "),
            );
        }
    }
    None
}
