//! The authorities that a matter cites, whether or not it has their files.

use std::collections::HashMap;

use cites::Kind;
use model::{Citation, Contents, EvidenceId, Flag, FlagKind, SourceId};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Difference, MatchedBy};

/// In bytes. Only so much of a title is read.
const LONGEST_TITLE: usize = 500;

#[derive(Debug, Default)]
pub struct Cited {
    /// In the order in which they are first cited.
    pub authorities: Vec<CitedAuthority>,
    pub(crate) places: HashMap<EvidenceId, usize>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct CitedAuthority {
    pub id: String,
    pub kind: Kind,
    pub name: String,
    /// Each with its reporter's standard abbreviation.
    pub cites: Vec<String>,
    /// Relative to the brief's folder, if it lies inside it. Only a name, for one that a reviewer added.
    pub source: Option<String>,
    pub matched_by: Option<MatchedBy>,
    /// Files that may be it, best first. Nothing is judged against them.
    pub candidates: Vec<String>,
    pub differs: Vec<Difference>,
    /// What differs, or why no such citation can exist.
    pub faults: Vec<String>,
    #[serde(skip)]
    pub source_id: Option<SourceId>,
    #[serde(skip)]
    pub citations: Vec<EvidenceId>,
    #[serde(skip)]
    pub flags: Vec<Flag>,
    #[serde(skip)]
    pub read: cites::Authority,
}

impl CitedAuthority {
    pub(crate) fn new(place: usize, read: cites::Authority) -> Self {
        Self {
            id: format!("A{}", place + 1),
            kind: read.kind,
            name: read.name.clone(),
            cites: read.cites.iter().map(ToString::to_string).collect(),
            source: None,
            matched_by: None,
            candidates: Vec::new(),
            differs: Vec::new(),
            faults: read.impossible.iter().cloned().collect(),
            source_id: None,
            citations: Vec::new(),
            flags: read.impossible.iter().map(|why| Flag::new(FlagKind::Impossible, why)).collect(),
            read,
        }
    }

    pub fn title(&self) -> String {
        title_of(&self.read)
    }

    /// What a research service takes in a batch.
    pub fn to_pull(&self) -> String {
        let has_page = self.read.cites.iter().find(|cite| cite.page.is_some());
        has_page.map_or_else(|| self.title(), ToString::to_string)
    }

    /// Names it in a review, from draft to draft. It has a party's name, so that a file which was supplied for one case
    /// is never shown for another name on the same citation.
    pub fn key(&self) -> String {
        key_of(&self.read)
    }

    /// Each way in which a citator knows it: its citations, and its docket number in its court.
    pub fn citator_keys(&self) -> Vec<String> {
        citator_keys(&self.read)
    }

    /// Its parties alone, which a slip opinion keeps when it is reported. Two decisions may share them.
    pub fn parties_key(&self) -> Option<String> {
        (!self.read.parties.is_empty()).then(|| format!("parties:{}", parties(&self.read)))
    }
}

/// Part of review format 2. There is at least one.
fn citator_keys(authority: &cites::Authority) -> Vec<String> {
    let mut all: Vec<_> = authority.cites.iter().filter(|it| it.page.is_some()).map(ToString::to_string).collect();
    let court = authority.court.as_deref().unwrap_or_default();
    all.extend(authority.docket.iter().map(|docket| format!("{docket} {court}")));
    if all.is_empty() {
        all.push(authority.name.clone());
    }
    let key = |words: &String| {
        let words: Vec<_> = words.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        format!("cited:{}", words.join("-").to_lowercase())
    };
    all.iter().map(key).collect()
}

/// Part of review format 2.
pub(crate) fn key_of(authority: &cites::Authority) -> String {
    format!("{}/{}", citator_keys(authority)[0], parties(authority))
}

fn parties(authority: &cites::Authority) -> String {
    let first_word = |party: &String| {
        let mut words = party.split(|letter: char| !letter.is_alphanumeric());
        words.find(|word| !word.is_empty()).unwrap_or_default().to_lowercase()
    };
    authority.parties.iter().map(first_word).collect::<Vec<_>>().join("-")
}

pub(crate) fn title_of(authority: &cites::Authority) -> String {
    let cite = authority.cites.first().map(ToString::to_string);
    let number = cite.or(authority.docket.as_ref().map(|docket| format!("No. {}", docket.trim_start_matches("No. "))));
    let title = match number.filter(|number| !authority.name.contains(number)) {
        Some(number) => format!("{}, {number}", authority.name),
        None => authority.name.clone(),
    };
    let decided: Vec<_> = authority.court.iter().cloned().chain(authority.year.map(|year| year.to_string())).collect();
    if decided.is_empty() || authority.kind != Kind::Case { title } else { format!("{title} ({})", decided.join(" ")) }
}

impl Cited {
    /// For a cite-check or a table, from each row's full citation. One that cannot be read goes with its file.
    pub fn by_title(citations: &[impl AsRef<Citation>]) -> Self {
        let mut titles: HashMap<&str, Option<cites::Authority>> = HashMap::new();
        let mut by_file: HashMap<SourceId, cites::Authority> = HashMap::new();
        let file_of = |citation: &Citation| citation.source().ok().filter(|it| it.added_by.is_none()).map(|it| it.id());
        for citation in citations.iter().map(AsRef::as_ref) {
            let read = titles.entry(&citation.title).or_insert_with(|| read_title(&citation.title));
            if let Some((file, read)) = file_of(citation).zip(read.as_ref()) {
                by_file.entry(file).or_insert_with(|| read.clone());
            }
        }
        let (mut cited, mut places) = (Self::default(), HashMap::new());
        for citation in citations.iter().map(AsRef::as_ref) {
            let (read, file) = (titles.get(citation.title.as_str()).cloned().flatten(), file_of(citation));
            let read = read.or_else(|| by_file.get(file.as_ref()?).cloned()).unwrap_or_else(|| unread(citation));
            let place = *places.entry(key_of(&read)).or_insert(cited.authorities.len());
            if place == cited.authorities.len() {
                cited.authorities.push(CitedAuthority::new(place, read));
            }
            if let Some(file) = file {
                by_file.entry(file).or_insert_with(|| cited.authorities[place].read.clone());
            }
            cited.add(citation, place);
        }
        cited
    }

    pub fn of_contents(contents: &Contents) -> Self {
        Self::by_title(&contents.citations)
    }

    pub(crate) fn add(&mut self, citation: &Citation, place: usize) {
        let Some(authority) = self.authorities.get_mut(place) else { return };
        authority.citations.push(citation.id.clone());
        if let (None, Ok(source)) = (&authority.source_id, citation.source()) {
            (authority.source_id, authority.source) = (Some(source.id()), Some(source.path.clone()));
            authority.matched_by = source.added_by.as_ref().map(|_| MatchedBy::Reviewer).or(authority.matched_by);
        }
        self.places.insert(citation.id.clone(), place);
    }

    /// None for a short form that refers to nothing known.
    pub fn of(&self, citation: &Citation) -> Option<&CitedAuthority> {
        self.authorities.get(*self.places.get(&citation.id)?)
    }

    /// Those whose files a check needs: all but journals, treatises and web addresses.
    pub fn needed(&self) -> impl Iterator<Item = &CitedAuthority> {
        self.authorities.iter().filter(|it| it.kind != Kind::Other || it.source.is_some())
    }

    /// Such as "57 citations of 21 authorities: 9 supplied, 12 to pull".
    pub fn summary(&self, citations: usize) -> String {
        let (needed, supplied) = (self.needed().count(), self.needed().filter(|it| it.source.is_some()).count());
        let [citations, authorities] =
            [model::counted(citations, "citation", "citations"), model::counted(needed, "authority", "authorities")];
        format!("{citations} of {authorities}: {supplied} supplied, {} to pull", needed - supplied)
    }
}

fn read_title(title: &str) -> Option<cites::Authority> {
    let text = title[..title.floor_char_boundary(LONGEST_TITLE)].replace(['*', '_'], "");
    let paragraph = cites::Paragraph { text: &text, is_footnote: false, call: None, is_block_quote: false };
    cites::read(&[paragraph]).authorities.into_iter().next()
}

fn unread(citation: &Citation) -> cites::Authority {
    cites::Authority { kind: Kind::Record, name: citation.title.clone(), ..Default::default() }
}
