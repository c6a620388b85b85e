//! Finds local paths in prose. A path's start is plain enough; its end is not, since names hold spaces. Where the end
//! is in doubt this takes too much rather than too little.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, BuildError, MatchKind};
use regex::Regex;

use super::{is_common, pattern};

/// File systems allow 255 bytes in a name.
const LONGEST_NAME: usize = 255;
/// Bounds the work on text that is all slashes.
const LONGEST_PATH: usize = 1024;
/// More words than this between two separators are prose, not a folder's name.
const MOST_FOLDER_WORDS: usize = 7;
/// More words than this after a path's last separator are prose.
const MOST_NAME_WORDS: usize = 12;
/// Those whose period ends no name.
const ABBREVIATIONS: &str = "vs rel al inc co corp ltd llc llp lp bros no st mr mrs ms dr jr sr dept assn op";
/// The lower-case words that lawyers put in the names of files.
const NAME_WORDS: &str = "v v. vs vs. of and the in re ex rel. et al. seq slip op op. opinion order draft final copy";

static WEB: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?i)\b(?:(?:https?|s?ftps?)://|www\.|(?:[a-z0-9-]+\.)+(?:gov|com|org|edu|net|int|mil|us|uk|eu|ca|au|cc|io)/)[^\s"<>\\]*"#,
    )
});

/// What can only begin a path. Group 1 is the beginning.
static ROOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) (?: ^ | [^\w/\\.~)\]<] | _ ) (
            (?: file | smb | afp | nfs ) : [/\\]
          | [a-z] : [/\\] [^\s]
          | (?: \\\\ | // ) [\w?.$-]+ [/\\]
          | (?: ~ [a-z]* | \.\.? | \$ \{? [a-z_]{2,} \}? | % [a-z_]+ % ) [/\\] [\w.]
          | / [\p{L}._] [\w.@+-]+ (?: \x20 (?-i: \p{Lu} ) \w* )* /
          | / (?: home | users | tmp | root | mnt | volumes ) \b
        )",
    )
});

static EXTENSION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi) \. (?: pdf | docx? | rtf | txt | md | markdown | html? | jsonl? | csv | xlsx? | png | jpe?g | tiff? | zip
            | sqlite | log | xml | ya?ml | py | sh | exe | eml | msg | odt | wpd | pptx? ) \b",
    )
});

/// Slashes of legal prose: "and/or", "d/b/a", "12/25/2026", "2016/679".
static IDIOM: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^\W*(?:and/or|his/her|he/she|s/he|w/\w*|\w(?:/\w)+|/s/|\d+(?:/\d+)+(?:/[a-z]{2,3})?)\W*$")
});

#[derive(Debug)]
pub(super) struct Paths {
    /// The run's own files.
    files: AhoCorasick,
    /// The folders that hold them, each with its separator.
    folders: AhoCorasick,
}

impl Paths {
    pub(super) fn new<'a>(paths: impl IntoIterator<Item = &'a str>) -> Result<Self, BuildError> {
        let (mut files, mut folders) = (BTreeSet::new(), BTreeSet::new());
        // A bare file name is no path, and may be shown.
        for path in paths.into_iter().collect::<BTreeSet<_>>().into_iter().filter(|path| is_nested(path)) {
            for spelling in [path.replace('\\', "/"), path.replace('/', "\\"), path.replace(' ', "%20")] {
                let top = spelling.split_inclusive(is_separator).next().filter(|top| top.len() > 1);
                folders.extend(top.map(str::to_owned));
                files.insert(spelling);
            }
        }
        let mut builder = AhoCorasick::builder();
        builder.ascii_case_insensitive(true).match_kind(MatchKind::LeftmostLongest);
        Ok(Self { files: builder.build(files)?, folders: builder.build(folders)? })
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        let mut found = Vec::new();
        if !text.contains(is_separator) {
            return found;
        }
        let web: Vec<_> = WEB.find_iter(text).map(|address| address.range()).collect();
        let in_address = |at: usize| web.get(web.partition_point(|it| it.end <= at)).is_some_and(|it| it.start <= at);
        let begins_word = |at: usize| !before(text, at).ends_with(char::is_alphanumeric);

        let rooted = ROOTED.captures_iter(text).filter_map(|parts| parts.get(1));
        let mut starts: Vec<_> = rooted.map(|root| (root.start(), Start::Certain(root.start()))).collect();
        starts.extend(self.files.find_iter(text).map(|file| (file.start(), Start::Certain(file.end()))));
        let folders = self.folders.find_iter(text).filter(|folder| begins_word(folder.start()));
        starts.extend(folders.map(|folder| (folder.start(), Start::RunFolder(folder.end()))));
        let slashed = words(text, 0).filter(|(_, word)| is_slashed(word));
        starts.extend(slashed.filter(|(_, word)| !WEB.is_match(word)).map(|(at, word)| {
            let bare =
                word.trim_start_matches(|c: char| !c.is_alphanumeric() && !is_separator(c) && !".~$%".contains(c));
            (at + word.len() - bare.len(), Start::Slashed)
        }));
        starts.sort_by_key(|(at, _)| *at);

        let mut covered = 0;
        for (at, start) in starts.into_iter().filter(|(at, _)| !in_address(*at)) {
            let end = match start {
                Start::Certain(known) if at < covered && known <= covered => continue,
                Start::Certain(known) => Some(end_of_path(text, at, known)),
                _ if at < covered => continue,
                Start::RunFolder(known) => Some(end_of_path(text, at, known)).filter(|end| {
                    let rest = text.get(known..*end).unwrap_or_default();
                    has_extension(rest) || words(rest, 0).next().is_some_and(|(_, word)| word.contains(is_separator))
                }),
                Start::Slashed => names_a_file(text, at).then(|| end_of_path(text, at, at)),
            };
            if let Some(end) = end {
                covered = covered.max(end);
                found.push(at..end);
            }
        }
        found
    }
}

enum Start {
    /// A path, which reaches at least this far.
    Certain(usize),
    /// One of the run's folders, up to here. "report/recommendation" begins the same way.
    RunFolder(usize),
    /// Any other word with a separator.
    Slashed,
}

/// Whether a word with a separator is a Windows path, or leads through name-like words to a file's extension.
fn names_a_file(text: &str, at: usize) -> bool {
    let mut words = words(text, at).take_while(|(start, _)| *start <= at + LONGEST_NAME).map(|(_, word)| word);
    let first = words.next().unwrap_or_default();
    let joins = |(left, right): (&str, &str)| {
        !left.is_empty() && right.trim_start_matches('\\').starts_with(char::is_alphanumeric)
    };
    if has_extension(first) || first.rsplit_once('\\').is_some_and(joins) {
        return true;
    }
    let name_like = |word: &&str| !word.starts_with(char::is_lowercase) || NAME_WORDS.split(' ').any(|it| it == *word);
    let ends_the_name = |word: &&str| has_extension(word) || !name_like(word) || word.ends_with([';', ':']);
    !first.ends_with([',', ';', ':', '.', '?', '!'])
        && words.find(ends_the_name).is_some_and(|word| EXTENSION.is_match(word))
}

/// Where the path that begins at `start` ends. It is known to reach `known`.
fn end_of_path(text: &str, start: usize, known: usize) -> usize {
    let rest = text.get(known..).unwrap_or_default();
    let mut end = known + rest.find(char::is_whitespace).unwrap_or(rest.len());
    let is_over = |end: usize| {
        let so_far = text.get(start..end).unwrap_or_default();
        has_extension(so_far)
            || so_far.ends_with([';', '"', '”', '`', '>'])
            || so_far.len() > 2 && so_far.ends_with(':')
    };
    // The words after the last sure part, and whether all of them could be a name's, as in "C:\Clients\Acme v. Roe".
    let (mut sure, mut gap, mut named) = (end, 0, true);
    let mut previous = text.get(start..end).unwrap_or_default();
    for (at, word) in words(text, end).take_while(|(at, _)| *at < known + LONGEST_PATH) {
        let between = text.get(sure..at).unwrap_or_default();
        let closed = is_over(sure) || between.trim_end().ends_with([';', ':', '"', '”', '`']);
        if closed || between.len() > LONGEST_NAME || between.contains('\n') || begins_another(word) {
            break;
        }
        gap += 1;
        named &= gap <= MOST_NAME_WORDS && continues_name(previous, word);
        previous = word;
        let continues = is_slashed(word) && gap <= MOST_FOLDER_WORDS;
        if continues || EXTENSION.is_match(word) {
            (sure, gap, named) = (at + word.len(), 0, true);
        }
        if named && !joins_names(word) {
            end = at + word.len();
        }
    }
    let path = text.get(start..end).unwrap_or_default();
    known.max(start + path.trim_end_matches(|c| ".,;:!?)]}>\"'”’`*".contains(c)).len())
}

/// Whether a file's name that has come as far as `previous` may go on with `word`.
fn continues_name(previous: &str, word: &str) -> bool {
    let last = previous.rsplit(is_separator).next().unwrap_or_default();
    let is_closed = match last.chars().next_back() {
        Some('.') => !is_abbreviation(last),
        Some(',') => !is_abbreviation(word) && word.starts_with(char::is_lowercase),
        Some(')' | '!' | '?') => !last.contains('('),
        _ => false,
    };
    let is_prose =
        word.starts_with(char::is_lowercase) && (is_common(word) || word.trim_end_matches(['.', ',']).ends_with("ed"));
    !is_closed && !IDIOM.is_match(word) && (joins_names(word) || !is_prose)
}

/// A word that is part of a name only if more of the name follows.
fn joins_names(word: &str) -> bool {
    matches!(word, "v" | "v." | "vs" | "vs." | "of" | "and" | "the" | "in" | "re" | "ex" | "rel." | "&" | "-" | "–")
}

fn is_abbreviation(word: &str) -> bool {
    let bare = word.trim_end_matches([',', '.']).to_lowercase();
    bare.chars().count() == 1 || bare.contains('.') || ABBREVIATIONS.split(' ').any(|it| it == bare)
}

/// Whether a word has a separator that is neither legal shorthand nor part of a closing tag.
fn is_slashed(word: &str) -> bool {
    word.split("</").any(|part| part.contains(is_separator)) && !IDIOM.is_match(word)
}

fn begins_another(word: &str) -> bool {
    WEB.is_match(word) || ROOTED.is_match(word)
}

/// Whether the last segment has an extension.
fn has_extension(path: &str) -> bool {
    path.rsplit(is_separator).next().is_some_and(|name| EXTENSION.is_match(name))
}

/// The words from `from` on, each with its offset.
fn words(text: &str, from: usize) -> impl Iterator<Item = (usize, &str)> {
    let mut at = from;
    text.get(from..).unwrap_or_default().split_inclusive(char::is_whitespace).filter_map(move |piece| {
        let (start, word) = (at, piece.trim_end());
        at += piece.len();
        (!word.is_empty()).then_some((start, word))
    })
}

fn before(text: &str, at: usize) -> &str {
    text.get(..at).unwrap_or_default()
}

fn is_nested(path: &str) -> bool {
    path.trim_matches(is_separator).contains(is_separator)
}

fn is_separator(character: char) -> bool {
    matches!(character, '/' | '\\')
}
