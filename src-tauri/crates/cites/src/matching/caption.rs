//! What a decision or a filing says of itself, at its top and in its running heads.
//!
//! Flags, histories, syllabuses and opinions name other decisions, and do so in sentences. So only a line that stands
//! by itself is believed.

use locate::PrintedLine;

use super::Pattern;
use super::court::Court;
use super::names::{Party, Title, VERSUS};
use super::words::{is_listed, numbers};
use crate::{ReporterCite, reporter_cites};

/// A cover sheet or a list of counsel may come first.
const CAPTION_LINES: usize = 120;
/// So may a notice, but no more sentences than this.
const PROSE_LINES: usize = 14;
/// After the title, a cover sheet or the parties' descriptions may have this many before the caption is over.
const COVER_SENTENCES: usize = 6;
/// How far "Cite as" and running heads are sought.
const HEAD_LINES: usize = 400;
/// The most that one side of a caption is taken to fill.
const SIDE_LINES: usize = 8;

/// In characters. A shorter line did not reach the margin.
const FULL_LINE: usize = 40;

static BYLINE: Pattern = Pattern::new(
    r"delivered the.?opinion|announced the judgment|, (?:Chief |Senior |Circuit |District )+Judge ?[:.]|^(?:PER CURIAM|Per Curiam) ?[.:]|^Opinion (?:for the [Cc]ourt|by)\b",
);
static AFTER_CAPTION: Pattern = Pattern::new(
    r"(?i)^(?:synopsis$|west headnotes|core terms|case summary|attorneys and law firms|table of (?:contents|authorities)|(?:index of |cited )?authorities$)",
);
static HISTORY: Pattern =
    Pattern::new(r"(?i)^(?:(?:prior|subsequent|procedural|direct) history|history:|disposition:|related proceeding)");
static TREATMENT: Pattern = Pattern::new(
    r"(?i)^(?:keycite|search terms|see\b|cf\.|citing\b|accord\b|re:|subject:)|\b(?:overrul\w+|abrogat\w+|supersed\w+|distinguish\w+|disagree\w+|declined|doubt|criticized|disapproved|recognized|affirmed|reversed|vacated|modified|limited|followed|denied|granted|amended)\b.*\b(?:by|in)\b|\b(?:aff|rev)['’]d\b|\bcert\. |reported below|\bbelow:",
);
static LAST_ROLE: Pattern = Pattern::new(r"(?i)\b(?:defendant|appell(?:ee|ant)|respondent)s?\.");
static SOLE_PARTY: Pattern = Pattern::new(r"(?i)^(?:in re|ex parte|(?:in the )?matter of)\b");
static NOT_A_PARTY: Pattern = Pattern::new(
    r"(?i)^(?:in the )?(?:\w+ )?(?:united states|u\.s\.|supreme|superior|district|circuit) (?:\w+ )?court\b[^,]*$|^court of appeal|^(?:for the )?(?:\w+ )?(?:district of [\w ]+|circuit)$|^(?:syllabus|opinion|reporter)$|^(?:on )?(?:writ of )?(?:certiorari|appeals?|error) (?:to|from)|^(?:argued|decided|submitted|filed)\b|october term|^case:? [0-9]|^-{9}|^https?:|^source:",
);

#[derive(Debug, Default)]
pub(super) struct Caption {
    pub cites: Vec<ReporterCite>,
    /// Of the U.S. Reports, where the heads give it with no page.
    pub volume: Option<String>,
    pub titles: Vec<Title>,
    /// Every word of the lines that stand by themselves: consolidated cases, and names with no "v.".
    pub words: Party,
    pub dockets: Vec<Docket>,
    pub court: Option<Court>,
    /// Of the decision, where it says so.
    pub years: Vec<u16>,
    /// Of stamps, unlabelled dates and a database's records, which may be of a later filing.
    pub likely_years: Vec<u16>,
    pub has_byline: bool,
    /// The Supreme Court has none.
    pub is_by_a_judge: bool,
    /// A brief, motion, pleading or transcript.
    pub is_a_partys_paper: bool,
}

/// The year and the serial number, which are all that its spellings share: 2:20-cv-00694-MJP is C20-694.
pub(super) type Docket = (u32, u32);

pub(super) fn dockets(text: &str) -> Vec<Docket> {
    static NUMBER: Pattern = Pattern::new(
        r"(?i)(?:^|[^0-9])((?:19|20)?[0-9]{2}(?:[-–‑]|[-–‑ ]?(?:cv|cr|civ|mc|md|mj|bk|ca|c)\.?[-–‑ ]?)[0-9]{1,7})|\b([A-Z][0-9]{6})\b",
    );
    let read = |written: &str| match numbers(written)[..] {
        [year, serial] => Some((year % 100, serial)),
        [serial] => Some((100 + u32::from(written.bytes().next()?.to_ascii_uppercase()), serial)),
        _ => None,
    };
    NUMBER.all(text).into_iter().filter_map(read).collect()
}

impl Caption {
    pub fn read(lines: &[PrintedLine]) -> Self {
        let mut caption = Self::default();
        let body: Vec<&str> =
            lines.iter().filter(|it| !it.is_furniture).take(CAPTION_LINES).map(|it| it.text.as_str()).collect();
        let standing = caption.standing_lines(&body);
        caption.read_top(&standing);
        let mut seen = std::collections::HashSet::new();
        caption.read_cover(&body);
        for (at, line) in lines.iter().enumerate().take(HEAD_LINES) {
            if line.text.contains("Cite as") {
                // A web page may set the citation, which is a link, on a line of its own.
                caption.read_cite_as(
                    &lines[at..].iter().take(3).map(|line| line.text.as_str()).collect::<Vec<_>>().join(" "),
                );
            }
            if line.is_furniture && seen.insert(&line.text) {
                caption.read_head(&line.text);
            }
        }
        let listed = lines.iter().skip_while(|line| line.text != "All Citations").skip(1).take(2);
        for line in listed {
            caption.cites.extend(cites_alone(&line.text));
        }
        caption.court = caption.court.or(caption.volume.as_ref().map(|_| Court::Supreme));
        caption.court = caption
            .cites
            .iter()
            .find_map(|cite| Court::of_reporter(&cite.reporter))
            .filter(|it| caption.court.is_none_or(|named| !named.may_be(*it)))
            .or(caption.court);
        caption.is_a_partys_paper =
            !caption.has_byline && super::paper::title(lines).is_some_and(|it| it.is_a_partys());
        caption
    }

    /// The lines before the opinion, with an empty one for each that is part of a sentence, a flag or a history.
    fn standing_lines<'a>(&mut self, body: &[&'a str]) -> Vec<&'a str> {
        let mut standing = Vec::new();
        let (mut prose, mut runs_on) = (0, false);
        for (at, line) in body.iter().enumerate() {
            if BYLINE.is_in(line) && !line.starts_with("Appeal") && !line.starts_with("Before") {
                (self.has_byline, self.is_by_a_judge) = (true, line.contains("Judge"));
                break;
            }
            if AFTER_CAPTION.is_in(line) || HISTORY.is_in(line) || prose > PROSE_LINES {
                break;
            }
            let is_sentence = is_prose(line) || TREATMENT.is_in(line) || is_cited_name(line, body.get(at + 1));
            prose += usize::from(is_sentence);
            let is_versus = VERSUS.find(line).is_some_and(|mark| mark.start() == 0 && line.len() < 4);
            let is_heading = line.contains(' ') && !line.contains(|ch: char| ch.is_lowercase() || ch.is_ascii_digit());
            let stands = is_versus || is_heading || is_dated(line) || !(is_sentence || runs_on);
            standing.push(if stands { *line } else { "" });
            // A short line ends what ran on into it, as on a cover sheet.
            let may_go_on =
                is_sentence || line.len() > FULL_LINE || line.ends_with([',', ';']) || line.ends_with(" v.");
            runs_on = !stands && may_go_on && is_unfinished(line);
        }
        standing
    }

    fn read_top(&mut self, lines: &[&str]) {
        static DOCKET_LINE: Pattern =
            Pattern::new(r"(?i)\b(?:nos?\.|case|docket|civil action)|^[-–0-9, ]{5,}$|[0-9]-?c[vr]");
        static BELOW: Pattern = Pattern::new(
            r"(?i)\b(?:D\. ?C\.|super\. ct\.|lower|trial court|district court|agency|bar|L\.T\.) (?:case |docket )?no|^\(",
        );
        // Only the first block is its own. A later one is the decision below.
        let mut is_past_cites = false;
        let mut is_past_court = false;
        let mut sentences_since_title = 0;
        for (at, line) in lines.iter().enumerate() {
            sentences_since_title += usize::from(line.is_empty() && !self.titles.is_empty());
            let has_begun = sentences_since_title > COVER_SENTENCES;
            let alone = cites_alone(line);
            let named = if alone.is_empty() && self.titles.is_empty() { self.read_name_and_cites(line) } else { false };
            let is_below = is_past_cites || (is_past_court && is_appeal_from(lines, at));
            if !alone.is_empty() && !is_below && !has_begun {
                self.add_cites(alone, line);
                is_past_cites = lines.get(at + 1).is_none_or(|next| cites_alone(next).is_empty());
            }
            if !named && !has_begun && self.titles.len() < 4 {
                self.titles.extend(title_at(lines, at));
            }
            if self.court.is_none() && !is_past_court {
                self.court = Court::named(line, lines.get(at + 1).unwrap_or(&""));
            }
            is_past_court |= is_appeal_from(lines, at);
            self.read_dates(line);
            if DOCKET_LINE.is_in(line) && !BELOW.is_in(line) && !is_dated_in_figures(line) {
                self.dockets.extend(dockets(line));
            }
        }
        let is_named = |line: &&&str| !NOT_A_PARTY.is_in(line);
        self.words = Party::captioned(&lines.iter().filter(is_named).take(24).copied().collect::<Vec<_>>().join(" , "));
    }

    /// "Ames v. Bell, 1 U.S. 2 (1900)", as a research service heads a download.
    fn read_name_and_cites(&mut self, line: &str) -> bool {
        let Some((first, _)) = reporter_cites(line).into_iter().next() else { return false };
        let (name, cites) = (line[..first.start].trim_end_matches([' ', ',']), cites_alone(&line[first.start..]));
        let title = match VERSUS.find(name) {
            Some(mark) => Title::new(&name[..mark.start()], Some(&name[mark.end()..])),
            None if SOLE_PARTY.is_in(name) => Title::new(name, None),
            None => return false,
        };
        if cites.is_empty() {
            return false;
        }
        self.titles.push(title);
        self.add_cites(cites, line);
        true
    }

    fn add_cites(&mut self, cites: Vec<ReporterCite>, line: &str) {
        static YEAR: Pattern = Pattern::new(r"\([^()]*\b([12][0-9]{3})\)");
        self.years.extend(years(&YEAR, line));
        self.cites.extend(cites);
    }

    /// A preliminary print of the U.S. Reports.
    fn read_cover(&mut self, lines: &[&str]) {
        static VOLUME: Pattern = Pattern::new(r"^Volume ([0-9]+) U\. ?S\. Part");
        static PAGES: Pattern = Pattern::new(r"^Pages? ([0-9]+)");
        for pair in lines.windows(2).take(4) {
            if let Some(volume) = VOLUME.first(pair[0])
                && let Some(page) = PAGES.first(pair[1])
            {
                self.cites.push(ReporterCite {
                    volume: volume.into(),
                    reporter: "U.S.".into(),
                    page: Some(page.into()),
                });
            }
        }
    }

    fn read_cite_as(&mut self, line: &str) {
        static CITE_AS: Pattern = Pattern::new(r"^[0-9 ]*[\[(]?Cite as:? (.*?[)\]])");
        static SLIP: Pattern = Pattern::new(r"^([0-9]+) U\. ?S\. _");
        let Some(cited) = CITE_AS.first(line) else { return };
        let cites = reporter_cites(cited).into_iter().map(|it| it.1).filter(|cite| cite.page.is_some());
        self.add_cites(cites.collect(), cited);
        self.volume = self.volume.take().or(SLIP.first(cited).map(str::to_owned));
    }

    fn read_head(&mut self, line: &str) {
        static VOLUME: Pattern = Pattern::new(r"(?:^|[a-z.,] )([0-9]{1,3}) U\. ?S\.$");
        static STAMP: Pattern = Pattern::new(r"(?i)^(?:\w+ )?case:? (?:no\.? |#)?(\S+)");
        self.volume = self.volume.take().or(VOLUME.first(line).map(str::to_owned));
        self.dockets.extend(STAMP.first(line).map(dockets).unwrap_or_default());
        self.read_dates(line);
        if is_prose(line) || TREATMENT.is_in(line) || self.read_name_and_cites(line) {
            return;
        }
        self.add_cites(cites_alone(line), "");
        if self.titles.len() < 8 {
            self.titles.extend(title_at(&[line], 0));
        }
    }

    fn read_dates(&mut self, line: &str) {
        static DECIDED: Pattern = Pattern::new(
            r"(?i)(?:\bdecided|^(?:opinion |date )?filed|^(?:as )?amended|^opinion issued):? (?:on )?[a-z]+\.? [0-9]{1,2}, ?([12][0-9]{3})|([12][0-9]{3}), (?:decided|filed)",
        );
        static BARE: Pattern =
            Pattern::new(r"^(?:Signed |Dated:? )?\[?[A-Z][a-z]{2,8}\.? [0-9]{1,2}, ([12][0-9]{3})[.\]]?$");
        static FIGURES: Pattern = Pattern::new(
            r"(?i)(?:filed|signed|entered):? (?:[0-9]{1,2}/[0-9]{1,2}/([0-9]{2,4})|([12][0-9]{3})-[0-9]{2}-)",
        );
        self.years.extend(years(&DECIDED, line));
        self.likely_years.extend(years(&BARE, line));
        self.likely_years.extend(years(&FIGURES, line).map(|year| if year < 100 { year + 2000 } else { year }));
    }

    /// Whether both name their parties or dockets, and share none.
    pub fn is_of_another_action(&self, brief: &Self) -> bool {
        if self.dockets.iter().any(|docket| brief.dockets.contains(docket)) {
            return false;
        }
        // On appeal, the record has the number that the action had below.
        if !self.dockets.is_empty() && !brief.dockets.is_empty() && brief.court == Some(Court::District) {
            return true;
        }
        !self.titles.is_empty()
            && !brief.titles.is_empty()
            && !self.titles.iter().any(|title| brief.titles.iter().any(|own| title.has_a_party_of(&own.sides)))
    }
}

fn years<'a>(pattern: &Pattern, line: &'a str) -> impl Iterator<Item = u16> + use<'a> {
    pattern.all(line).into_iter().filter_map(|year| year.parse().ok())
}

/// "Ames v. Bell," with its citation on the next line is part of a sentence.
fn is_cited_name(line: &str, next: Option<&&str>) -> bool {
    line.ends_with(',')
        && VERSUS.is_in(line)
        && next.is_some_and(|next| reporter_cites(next).first().is_some_and(|it| it.0.start == 0))
}

fn is_appeal_from(lines: &[&str], at: usize) -> bool {
    static FROM: Pattern = Pattern::new(r"(?i)\b(?:certiorari|error) to\b|\bappeals? from\b|\breview of\b");
    lines[at.saturating_sub(3)..=at].iter().any(|line| FROM.is_in(line))
}

fn is_dated(line: &str) -> bool {
    static DATED: Pattern = Pattern::new(r"^(?:Nos?\. [^a-z]+)?(?:Argued|Decided|Submitted|Filed)\b.*[0-9]{4}\W*$");
    DATED.is_in(line)
}

fn is_dated_in_figures(line: &str) -> bool {
    static DATE: Pattern = Pattern::new(r"[0-9]{4}-[0-9]{2}-[0-9]{2}");
    DATE.is_in(line)
}

fn is_prose(line: &str) -> bool {
    const IN_NAMES: &str = "a against al an and as behalf capacity company corporation dba de del et etc ex for her his in \
        individually liability limited of official on parte re rel the their ux v van versus vir von vs";
    let words = line.split(' ').filter(|word| word.starts_with(char::is_lowercase));
    words.filter(|word| !is_listed(IN_NAMES, word.trim_end_matches(|ch: char| !ch.is_alphabetic()))).count() >= 3
}

/// Whether a sentence goes on in the next line.
fn is_unfinished(line: &str) -> bool {
    static FLAG: Pattern = Pattern::new(r"(?:19|20)[0-9]{2}\)?$");
    let last = line.rsplit(' ').next().unwrap_or_default();
    let ends_sentence =
        last.ends_with(['.', ')', ']', '”']) && (last.len() > 5 || last.starts_with(|ch: char| ch.is_ascii_digit()));
    !ends_sentence && !FLAG.is_in(line)
}

/// The citations of a line that has nothing else but a court, a year and Lexis's stars.
fn cites_alone(line: &str) -> Vec<ReporterCite> {
    static FILLER: Pattern = Pattern::new(
        r"^(?:[\s,;*|]|\([^()]*\)|(?:Not )?Reported in [^,]*,|[0-9]+ (?:[A-Z(][A-Za-z.&'’()]* ?|[0-9](?:d|th) )+ ?[P¶]? ?[0-9,]*)*$",
    );
    if !line.contains(|ch: char| ch.is_ascii_digit()) {
        return Vec::new();
    }
    let cites = reporter_cites(line);
    let (mut rest, mut from) = (String::new(), 0);
    for (span, _) in &cites {
        rest.push_str(line.get(from..span.start).unwrap_or_default());
        from = span.end;
    }
    rest.push_str(line.get(from..).unwrap_or_default());
    if FILLER.is_in(&rest) { cites.into_iter().map(|it| it.1).collect() } else { Vec::new() }
}

/// Without the docket number that a pleading sets beside it.
fn side(lines: &[&str]) -> String {
    static DOCKET: Pattern =
        Pattern::new(r"(?i)\b(?:(?:case|civil action|civil|docket|D\.C\.) )?nos?\.:? ?\S*[0-9]{2}-");
    let names = lines.iter().map(|line| DOCKET.find(line).map_or(*line, |docket| &line[..docket.start()]));
    names.collect::<Vec<_>>().join(" ")
}

/// The name whose "v." is on this line.
fn title_at(lines: &[&str], at: usize) -> Option<Title> {
    let line = lines[at];
    let mark = VERSUS.find(line);
    if (mark.is_none() && !SOLE_PARTY.is_in(line)) || !reporter_cites(line).is_empty() {
        return None;
    }
    let Some(mark) = mark else { return Some(Title::new(line, None)) };
    let is_party = |line: &&&str| !NOT_A_PARTY.is_in(line) && !VERSUS.is_in(line) && reporter_cites(line).is_empty();
    let (before, after) = (&line[..mark.start()], &line[mark.end()..]);
    // In a pleading's caption the "v." is by itself, and a party's description may look like a sentence.
    let is_stacked = !before.contains(char::is_alphabetic);
    let goes_on = |line: &&&str| is_stacked || !(line.is_empty() || line.starts_with("No"));
    let reach = if is_stacked { SIDE_LINES } else { 2 };
    let mut left: Vec<&str> =
        lines[..at].iter().rev().take(reach).take_while(is_party).take_while(goes_on).copied().collect();
    left.reverse();
    left.push(before);
    let mut right = vec![after];
    right.extend(lines[at + 1..].iter().take(reach).take_while(is_party).take_while(goes_on));
    // The paper's own title follows the last party.
    right.truncate(right.iter().position(|line| LAST_ROLE.is_in(line)).map_or(right.len(), |last| last + 1));
    let title = Title::new(&side(&left), Some(&side(&right)));
    title.sides.iter().all(|side| !side.is_empty()).then_some(title)
}
