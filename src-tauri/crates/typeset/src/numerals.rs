//! Paragraph and list numbers: writing automatic ones, and knowing a typed one.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numeral {
    Decimal,
    TwoDigits,
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
    Ordinal,
    /// "Twenty-one" and "Twenty-first".
    Words,
    OrdinalWords,
    /// The printer's marks for notes: *, †, ‡, §.
    Symbol,
    /// A way of counting that Citelight cannot write. Figures in its place would misquote the source.
    Unknown,
}

impl Numeral {
    pub fn write(self, value: i64) -> String {
        match (self, usize::try_from(value)) {
            (Self::TwoDigits, _) => format!("{value:02}"),
            (Self::Ordinal, _) => format!("{value}{}", ordinal_ending(value)),
            (Self::Unknown, _) => "[number]".into(),
            (Self::Words, Ok(n @ 0..=999_999)) => capitalised(&words(n)),
            (Self::OrdinalWords, Ok(n @ 0..=999_999)) => capitalised(&ordinal_words(n)),
            (Self::LowerLetter, Ok(n @ 1..=780)) => repeated("abcdefghijklmnopqrstuvwxyz", n),
            (Self::Symbol, Ok(n @ 1..=120)) => repeated("*†‡§", n),
            (Self::LowerRoman, Ok(n @ 1..=3999)) => roman(n),
            (Self::UpperLetter, _) => Self::LowerLetter.write(value).to_uppercase(),
            (Self::UpperRoman, _) => Self::LowerRoman.write(value).to_uppercase(),
            _ => value.to_string(),
        }
    }
}

/// After the last mark come the same marks doubled, as in statutes and in Word: z, aa, bb.
fn repeated(marks: &str, value: usize) -> String {
    let count = marks.chars().count();
    marks.chars().nth((value - 1) % count).map(String::from).unwrap_or_default().repeat((value - 1) / count + 1)
}

fn roman(mut value: usize) -> String {
    let worths = [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1];
    let mut written = String::new();
    for (worth, letters) in worths.into_iter().zip("m cm d cd c xc l xl x ix v iv i".split(' ')) {
        written.push_str(&letters.repeat(value / worth));
        value %= worth;
    }
    written
}

fn words(value: usize) -> String {
    const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen \
        fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let nth = |names: &'static str, index| names.split(' ').nth(index).unwrap_or_default().to_owned();
    let (head, joint, rest) = match value {
        0..20 => return nth(UNITS, value),
        20..100 => (nth(TENS, value / 10 - 2), '-', value % 10),
        100..1000 => (words(value / 100) + " hundred", ' ', value % 100),
        _ => (words(value / 1000) + " thousand", ' ', value % 1000),
    };
    if rest == 0 { head } else { format!("{head}{joint}{}", words(rest)) }
}

fn ordinal_words(value: usize) -> String {
    #[rustfmt::skip]
    const ENDINGS: [(&str, &str); 7] = [
        ("one", "first"), ("two", "second"), ("three", "third"), ("ve", "fth"), ("eight", "eighth"), ("nine", "ninth"),
        ("ty", "tieth"),
    ];
    let cardinal = words(value);
    for (ending, ordinal) in ENDINGS {
        if let Some(stem) = cardinal.strip_suffix(ending) {
            return format!("{stem}{ordinal}");
        }
    }
    cardinal + "th"
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn ordinal_ending(value: i64) -> &'static str {
    match (value % 100, value % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// Whether the whole text is a paragraph's number or bullet. Four bare digits are more often a year.
pub fn is_marker(text: &str) -> bool {
    static MARKER: LazyLock<Regex> = LazyLock::new(|| {
        let count = "(?:[0-9]{1,4}[A-Za-z]?|[A-Za-z]|[ivxl]{2,6}|[IVXL]{2,6})";
        let bare = r"[0-9]{1,3}(?:\.[0-9]{1,2})*\.?";
        pattern(&format!(r#"^[‘“'"]?(?:\(?{count}\)|\[{count}\]|{count}\.|{bare}|¶ ?[0-9]{{1,4}}|[•·–—-])$"#))
    });
    MARKER.is_match(text)
}

#[expect(clippy::expect_used, reason = "every pattern is a literal that the tests compile")]
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}
