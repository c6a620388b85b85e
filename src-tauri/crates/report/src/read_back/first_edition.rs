//! Reads a report of release 0.1.0, which has no keys and no seal. Its words here are that release's, and never change.

use std::collections::HashMap;

use model::{Coverage, Support};
use review::Verdict;
use scraper::ElementRef;

use super::{Printed, PrintedCitation, all, first, stated, text};
use crate::{Key, PAGE, Statement, seal};

const STYLE_DIGEST: &str = "cab92f10a827d7f1ff1238d003ca1e30";
const ELEMENTS: &str = "html head meta title style body header main section nav article div p h1 h2 h3 h4 ul ol li dl \
                        dt dd a b span small em strong code pre br blockquote del ins figure figcaption img details summary";
const ATTRIBUTES: &str = "lang charset http-equiv name content id class href target rel aria-label src width title alt";
/// Each would hide or disguise something, with elements that the layout also has.
const MISPLACED: &str = "style ~ style, body style, details:not(article > details), details :is(div, p), title:not(head > *), \
                         meta[http-equiv]:not([http-equiv=Content-Security-Policy]), img:not(figure > img, .firm > img), \
                         :is(del, ins):not(.redline > *), nav:not(main > nav), nav :not(a), article article";

const SUPPORTS: [(&str, Support); 7] = [
    ("Invalid record", Support::InvalidHandoff),
    ("Possibly invented", Support::PotentialHallucinationOrCollision),
    ("Exists, but not supplied", Support::SourceExistsOutsideEvidenceSet),
    ("Could not be checked", Support::SourceCheckUnavailable),
    ("Problem found", Support::SourceIssueFound),
    ("Claimed, not verified", Support::ClaimedUnverified),
    ("Verified against supplied source", Support::VerifiedAgainstSuppliedSource),
];
const COVERAGES: [(&str, Coverage); 4] = [
    ("Complete.", Coverage::Complete),
    ("Incomplete.", Coverage::Incomplete),
    ("Unknown: invalid handoff.", Coverage::InvalidHandoff),
    ("Not assessed.", Coverage::NotAssessed),
];
const VERDICTS: [(&str, Verdict); 5] = [
    ("Confirmed. The source says what the brief claims.", Verdict::Confirmed),
    ("Misrepresented. The source says something materially different.", Verdict::Misrepresented),
    ("Cherry-picked. The words are there, but their context reverses or limits the claim.", Verdict::CherryPicked),
    ("Irrelevant. The source does not address the claim.", Verdict::Irrelevant),
    ("Unverifiable. The citation could not be checked.", Verdict::Unverifiable),
];

pub(super) fn read(root: ElementRef) -> Printed {
    let mut frame = Statements::default();
    frame.each(Key::Brief, root, "h1");
    frame.each(Key::Authority, root, ".authority h3");
    frame.each(Key::Limitation, root, "#limits li");
    for (name, value) in facts(root, "#scope") {
        match name.as_str() {
            "Purpose" | "Court" | "Jurisdiction" | "Posture" | "As-of date" => frame.add(Key::Context, text(value)),
            "Coverage" => {
                let label = first(value, "b").map(text).unwrap_or_default();
                frame.add(Key::Coverage, meant(&COVERAGES, &label).map_or(label.as_str(), |it| it.label()));
            }
            _ => {}
        }
    }
    let articles = all(root, "article:not(article *)");
    let mut faults = summary_faults(root, &articles);
    if !has_own_markup(root) {
        faults.push((PAGE.to_owned(), "Its style or markup is not Citelight’s, so something may be hidden or added."));
    }
    let citations = articles.into_iter().zip(1..).map(|(article, number)| citation(article, number)).collect();
    Printed { citations, statements: frame.0, faults, ..Printed::default() }
}

#[derive(Default)]
struct Statements(Vec<Statement>);

impl Statements {
    fn add(&mut self, key: Key, words: impl Into<String>) {
        let words = words.into();
        if !words.is_empty() {
            self.0.push(Statement { key, words });
        }
    }

    fn each(&mut self, key: Key, within: ElementRef, selector: &str) {
        self.0.extend(all(within, selector).into_iter().flat_map(|element| stated(key, element)));
    }

    fn ruling(&mut self, ruling: ElementRef) {
        let paragraphs: Vec<_> = ruling.child_elements().skip(1).map(text).collect();
        let [decision, note @ .., signature] = paragraphs.as_slice() else { return };
        match VERDICTS.iter().find_map(|(words, verdict)| Some((verdict, decision.strip_prefix(words)?))) {
            Some((verdict, reason)) => {
                self.add(Key::Verdict, verdict.label());
                self.add(Key::Reason, reason.trim());
            }
            None => self.add(Key::Verdict, decision),
        }
        self.add(Key::Note, note.join(" "));
        // The date follows, as "May 1, 2026", in a time zone that was not recorded.
        self.add(Key::Reviewer, signature.rsplitn(3, ", ").last().unwrap_or_default());
    }

    fn finding(&mut self, finding: ElementRef) {
        let heading = first(finding, "h4").map(text).unwrap_or_default();
        let opening = first(finding, "p").map(text).unwrap_or_default();
        if heading.starts_with("Citelight’s link audit") {
            return self
                .add(if heading.ends_with(": link verified") { Key::SoundLink } else { Key::DoubtfulLink }, opening);
        }
        let key = match heading.trim_end_matches(", but may be cut short") {
            "Citelight’s check: quotation differs from the source" => Key::Misquotation,
            "Citelight’s check: quotation could not be checked" => Key::UncheckedQuotation,
            _ => Key::FaithfulQuotation,
        };
        self.each(key, finding, ".redline");
        self.add(key, between(&opening, "The brief quotes: “", "”"));
    }

    fn axis(&mut self, name: &str, value: ElementRef) {
        let label = first(value, "b").map(text).unwrap_or_default();
        match name {
            "Support" if label == "Supplied by the user" => {}
            "Support" => self.add(Key::Support, meant(&SUPPORTS, &label).map_or(label.as_str(), |it| it.label())),
            "Currentness" if label == "Not established" => {}
            "Currentness" => self.add(Key::Citator, text(value).trim_start_matches("Citator check recorded ")),
            "Cite-check triage" | "Status in the table" => self.add(Key::Triage, label),
            "Source" => self.each(Key::Link, value, "a"),
            _ => {}
        }
    }
}

fn citation(article: ElementRef, place: usize) -> PrintedCitation {
    let title = first(article, "h3").map(text).unwrap_or_default();
    let mut said = Statements::default();
    said.add(Key::Title, &title);
    said.add(Key::Written, between(&first(article, ".lead .quiet").map(text).unwrap_or_default(), "Cited as “", "”"));
    said.each(Key::Claim, article, ".lead .law");
    all(article, ".ruling").into_iter().for_each(|ruling| said.ruling(ruling));
    for (index, exhibit) in all(article, "article > .exhibit").into_iter().enumerate() {
        if index > 0 {
            said.each(Key::Highlight, exhibit, "blockquote, .unfound");
        } else {
            said.each(Key::Passage, exhibit, "blockquote");
            said.each(Key::Excerpt, exhibit, ".unfound, .redline");
        }
    }
    all(article, "article > .finding").into_iter().for_each(|finding| said.finding(finding));
    for heading in all(article, "article > h4").into_iter().filter(|it| text(*it) == "The cite-check’s advice") {
        said.add(Key::Advice, heading.next_siblings().find_map(ElementRef::wrap).map(text).unwrap_or_default());
    }
    facts(article, ".axes").into_iter().for_each(|(name, value)| said.axis(&name, value));

    let mut citation = PrintedCitation {
        number: number(article).map_or_else(|| place.to_string(), str::to_owned),
        title,
        support: first(article, ".support b").map(text).unwrap_or_default(),
        statements: said.0,
        ..PrintedCitation::default()
    };
    citation.take_exhibits(article, "title");
    citation
}

/// That release may have weighed a finding otherwise than this one, so its summary is held to its own citations.
fn summary_faults(root: ElementRef, articles: &[ElementRef]) -> Vec<(String, &'static str)> {
    let queued: HashMap<_, _> = all(root, ".queue > li").into_iter().map(|row| (number(row), row)).collect();
    let mut faults = Vec::new();
    for &article in articles {
        if !is_flagged_rightly(article, queued.get(&number(article)).copied()) {
            let fault = "Its findings, its flags and the list of what needs attention do not agree.";
            faults.push((number(article).unwrap_or(PAGE).to_owned(), fault));
        }
    }

    let count = |class| articles.iter().filter(|article| article.attr("class") == Some(class)).count();
    let (total, problems, unchecked) = (articles.len(), count("problem"), count("unchecked"));
    let reviewed = articles.iter().filter(|article| first(**article, ".ruling").is_some()).count();
    let said = |selector| first(root, selector).map(text).unwrap_or_default();
    let (headline, rest) = (said(".summary h2"), format!(" {}", said(".summary > p")));
    let tallied =
        |selector| all(root, selector).into_iter().filter_map(|it| text(it).parse::<u32>().ok()).map(u64::from);
    let agreements = [
        match problems {
            _ if first(root, ".banner").is_some() => headline == "This check cannot be relied on.",
            0 => headline.starts_with("No "),
            _ => headline.starts_with(&format!("{problems} of {total} citation")) && headline.ends_with(" a problem."),
        },
        unchecked == 0 || rest.contains(&format!(" {unchecked} could not be checked.")),
        rest.ends_with(&match reviewed {
            0 => "No reviewer has given a verdict.".to_owned(),
            _ if reviewed == total => "Every citation has a reviewer’s verdict.".to_owned(),
            _ => format!("A reviewer has given a verdict on {reviewed} of {total}."),
        }),
        tallied(".columns .problem .tallies b").sum::<u64>() == problems as u64,
        tallied(".columns .unchecked .tallies a[href^='#a'] b").sum::<u64>() == unchecked as u64,
    ];
    if agreements.contains(&false) {
        faults.push(("summary".to_owned(), "It does not agree with the report’s own citations."));
    }
    faults
}

/// `queued` is its row in the list of what needs attention.
fn is_flagged_rightly(article: ElementRef, queued: Option<ElementRef>) -> bool {
    let (flag, class) = (first(article, ".flags .flag"), article.attr("class").unwrap_or_default());
    let support = first(article, ".support b").map(text).unwrap_or_default();
    let has_problem = first(article, ".ruling.problem, .finding.problem").is_some()
        || ["Possibly invented", "Problem found"].contains(&support.as_str());
    let heading = first(article, ".exhibit h4").map(text).unwrap_or_default();
    let outcome = facts(article, ".record").into_iter().find(|(name, _)| name == "Outcome").map(|(_, it)| text(it));
    let is_headed_rightly = match outcome.as_deref() {
        _ if heading == "Excerpt withheld" => true,
        Some("The source’s words differ") => heading.starts_with("The excerpt given, not found as written"),
        Some("Not in the source") => heading.starts_with("The excerpt given, not found in the source"),
        _ => !heading.starts_with("The excerpt given, not found"),
    };
    let flag_class = flag.and_then(|flag| flag.attr("class")).unwrap_or("flag clear");
    is_headed_rightly
        && (class == "problem" || !has_problem)
        && flag_class == format!("flag {class}")
        && queued.and_then(|row| first(row, ".flag")).map(text) == flag.map(text)
}

fn has_own_markup(root: ElementRef) -> bool {
    let is_listed = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let is_own = |element: ElementRef| {
        is_listed(ELEMENTS, element.value().name())
            && element.value().attrs().all(|(name, _)| is_listed(ATTRIBUTES, name))
    };
    first(root, "style").is_some_and(|style| seal::digest(&text(style)) == STYLE_DIGEST)
        && root.descendent_elements().all(is_own)
        && first(root, MISPLACED).is_none()
}

/// The number in an ID such as `c7` or `a7`.
fn number<'a>(element: ElementRef<'a>) -> Option<&'a str> {
    element.attr("id")?.get(1..)
}

fn facts<'a>(within: ElementRef<'a>, list: &str) -> Vec<(String, ElementRef<'a>)> {
    all(within, &format!("{list} dt")).into_iter().map(text).zip(all(within, &format!("{list} dd"))).collect()
}

fn meant<T: Copy>(meanings: &[(&str, T)], words: &str) -> Option<T> {
    meanings.iter().find(|(own, _)| *own == words).map(|(_, meaning)| *meaning)
}

/// Empty where the text has no such frame.
fn between<'a>(text: &'a str, opening: &str, closing: &str) -> &'a str {
    text.split_once(opening).map_or("", |(_, rest)| rest.strip_suffix(closing).unwrap_or(rest))
}
