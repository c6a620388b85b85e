//! From what was found in a brief to the model.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use assess::CitedPage;
use files::{Folder, Shelf, Stamp};
use model::{
    Account, Authority, Citation, Coverage, EvidenceId, Fingerprint, FlagKind, Imported, InBrief, Limitation,
    LimitationOrigin, NoSource, Origin, Part, Place, SourceId, Target, Unit, UnitKind, UnitState, Wording, counted,
};
use quotes::QuotationFinding;

use crate::added::added_authority;
use crate::cited::key_of;
use crate::judge::Judged;
use crate::listing::Listing;
use crate::supplied::{Supplied, Supply};
use crate::units::{escaped, written};
use crate::{Choices, Cited, CitedAuthority, MatchedBy, Source, Unpaired, which};

/// The source ID under which the brief's own pages can be read. It is never an authority.
pub const BRIEF_SOURCE: &str = "the-brief";

const YOURS_TO_JUDGE: &str =
    "Citelight shows what is on the page. Whether that supports the sentence is the reviewer’s verdict.";

/// A brief, imported, with all that was found on the way.
pub struct ReadBrief {
    pub imported: Imported,
    pub shelf: Shelf,
    pub cited: Cited,
    pub readings: HashMap<EvidenceId, cites::Citation>,
    /// One for each citation.
    pub checked: Vec<(Vec<QuotationFinding>, CitedPage)>,
    pub unpaired: Vec<Unpaired>,
    /// Those that are open already, the brief among them.
    pub sources: Vec<(SourceId, Arc<Source>)>,
    pub paragraphs: Vec<brief::Paragraph>,
    /// Of the brief, and of its folders, before they were read.
    pub stamps: (Stamp, u64),
}

pub(crate) struct Import<'a> {
    pub path: &'a Path,
    pub paragraphs: Vec<brief::Paragraph>,
    pub reading: cites::Reading,
    pub ids: Vec<String>,
    pub sentences: HashMap<usize, String>,
    pub judged: Vec<Judged>,
    pub unpaired: Vec<Unpaired>,
    pub supplied: Supplied,
    pub listing: Listing,
    pub choices: &'a Choices,
}

impl Import<'_> {
    pub fn finish(self, folder: Folder, brief: Source, stamp: Stamp) -> ReadBrief {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let (brief_id, home) = (SourceId::new(BRIEF_SOURCE), folder.root().to_owned());
        let mut shelf = Shelf::new(folder, HashMap::new());
        shelf.add(brief_id.clone(), shelf.place_of(&name), brief.fingerprint().clone(), Some(stamp.clone()));
        let limitations = unread_pages(&brief);
        let mut sources = vec![(brief_id, Arc::new(brief))];

        let (mut cited, mut files, mut authorities) = (Cited::default(), Vec::new(), Vec::<Arc<Authority>>::new());
        for (place, (read, supply)) in self.reading.authorities.iter().zip(&self.supplied.supplies).enumerate() {
            cited.authorities.push(listed(place, read, supply));
            files.push(self.shelve(read, supply, &mut shelf).map(|(authority, source)| {
                // One file may hold several provisions, or be cited by two names.
                authorities.iter().find(|it| it.source_id == authority.source_id).cloned().unwrap_or_else(|| {
                    sources.push((authority.id(), source));
                    authorities.push(Arc::new(authority));
                    authorities[authorities.len() - 1].clone()
                })
            }));
        }
        let units: Vec<_> = self.paragraphs.iter().enumerate().map(|(at, it)| Arc::new(unit(at, it, &name))).collect();
        let mut citations = Vec::new();
        for (index, judged) in self.judged.iter().enumerate() {
            let authority = judged.authority.and_then(|at| cited.authorities.get(at));
            let file = judged.authority.and_then(|at| files.get(at)?.clone());
            let citation = self.citation(index, authority, file, &units);
            judged.authority.into_iter().for_each(|place| cited.add(&citation, place));
            citations.push(Arc::new(citation));
        }

        let others_in_folder = which::documents_in(&home).into_iter().filter(|other| *other != name).collect();
        let title = self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let imported = Imported {
            origin: Origin::Brief { file_name: name, others_in_folder },
            run_id: "brief".to_owned(),
            target: Target { display_name: Some(title), ..Target::default() },
            coverage: Coverage::NotAssessed,
            citations,
            authorities,
            units,
            problems: Vec::new(),
            warnings: self.supplied.warnings,
            limitations,
        };
        ReadBrief {
            imported,
            shelf,
            cited,
            readings: self.ids.into_iter().map(EvidenceId::new).zip(self.reading.citations).collect(),
            checked: self.judged.into_iter().map(|it| (it.quotations, it.cited_page)).collect(),
            unpaired: self.unpaired,
            sources,
            paragraphs: self.paragraphs,
            stamps: (stamp, self.listing.stamp()),
        }
    }

    fn shelve(&self, read: &cites::Authority, supply: &Supply, shelf: &mut Shelf) -> Option<(Authority, Arc<Source>)> {
        let (path, source, matched_by) = supply.file.as_ref()?;
        let mut authority = if *matched_by == MatchedBy::Reviewer {
            added_authority(self.choices.sources.get(&key_of(read))?, shelf)
        } else {
            let listed = self.listing.files.iter().find(|it| it.shown == *path)?;
            // Not the path itself, since a source ID may be shown to a client.
            let digest: String = Fingerprint::of(path.as_bytes()).sha256.chars().take(16).collect();
            let authority = Authority::at(format!("file-{digest}"), path);
            shelf.add(authority.id(), self.listing.place(listed), source.fingerprint().clone(), listed.stamp.clone());
            authority
        };
        identify(&mut authority, read);
        Some((authority, source.clone()))
    }

    fn citation(
        &self,
        index: usize,
        cited: Option<&CitedAuthority>,
        file: Option<Arc<Authority>>,
        units: &[Arc<Unit>],
    ) -> Citation {
        let (read, judged) = (&self.reading.citations[index], &self.judged[index]);
        let sentence = self.sentences.get(&index).cloned().unwrap_or_default();
        let quotes: Vec<_> = judged.quotations.iter().map(|it| it.quote.as_str()).collect();
        let mut citation =
            of_reading(&self.ids[index], read, &self.paragraphs, sentence, cited.map(|it| it.title()), file);
        citation.wording = citation.wording.with(Part::Quotation, &quotes.join(" | "));
        citation.place = units.get(read.paragraph).cloned().map_or(Place::Unknown, Place::Brief);
        // A short form has no year, and is not itself what cannot exist.
        let is_its_own = |kind| read.form == cites::Form::Full || kind == FlagKind::AnotherCase;
        citation.flags = cited.iter().flat_map(|it| &it.flags).filter(|flag| is_its_own(flag.kind)).cloned().collect();
        citation.flags.extend(judged.unsure.clone());
        if citation.named.is_none() {
            let is_another = citation.flags.iter().any(|flag| flag.kind == FlagKind::AnotherCase);
            if is_another || cited.is_none() {
                citation.bar = Some(NoSource::Unmatched);
            } else if cited.is_some_and(|it| !it.candidates.is_empty()) {
                citation.account.reason = "A supplied file may be this authority, but nothing shows that it is.".into();
            }
        }
        if let Some(in_brief) = &mut citation.in_brief {
            in_brief.offsets = Some(offsets(&self.paragraphs[read.paragraph], read));
        }
        citation
    }
}

/// A citation that Citelight itself has read.
pub(crate) fn of_reading(
    id: &str,
    read: &cites::Citation,
    paragraphs: &[brief::Paragraph],
    sentence: String,
    title: Option<String>,
    file: Option<Arc<Authority>>,
) -> Citation {
    let written = written(paragraphs, read).to_owned();
    // Part of review format 2. To change what is listed here puts verdicts out of date.
    let wording = Wording::of([
        (Part::Citation, Some(written.as_str())),
        (Part::FullCitation, title.as_deref()),
        (Part::Pinpoint, read.pinpoint.as_deref()),
        (Part::Sentence, Some(sentence.as_str())),
    ]);
    let reason = if file.is_some() {
        YOURS_TO_JUDGE
    } else {
        "No supplied file is this authority. That does not mean that it does not exist."
    };
    Citation {
        title: title.unwrap_or(written.clone()),
        claim: Some(sentence).filter(|it| !it.is_empty()),
        pinpoint: read.locator.clone(),
        account: Account { reason: reason.to_owned(), ..Account::default() },
        bar: file.is_none().then_some(NoSource::NotSupplied),
        named: file,
        row_sha256: format!("{:016x}", wording.key()),
        wording,
        in_brief: Some(in_brief(read, paragraphs)),
        is_shown_by_quotation: true,
        ..Citation::bare(EvidenceId::new(id), written)
    }
}

pub(crate) fn in_brief(read: &cites::Citation, paragraphs: &[brief::Paragraph]) -> InBrief {
    let place = paragraphs.get(read.paragraph).map_or("", |it| it.place_at(read.span.start)).to_owned();
    InBrief { place, bytes: read.span.clone(), offsets: None, pinpoint: read.pinpoint.clone() }
}

/// Names a file by what the brief calls its authority.
pub(crate) fn identify(authority: &mut Authority, read: &cites::Authority) {
    let identity = &mut authority.identity;
    let name = if read.kind == cites::Kind::Case { &mut identity.case_name } else { &mut identity.title };
    *name = Some(read.name.clone());
    identity.reporter_citation = read.cites.first().map(ToString::to_string);
    (identity.court, identity.docket) = (read.court.clone(), read.docket.clone());
}

fn offsets(paragraph: &brief::Paragraph, read: &cites::Citation) -> std::ops::Range<usize> {
    let words =
        || paragraph.words.iter().filter(|(bytes, _)| bytes.start < read.span.end && read.span.start < bytes.end);
    let (start, end) = (words().map(|(_, it)| it.start).min(), words().map(|(_, it)| it.end).max());
    start.unwrap_or_default()..end.unwrap_or_default()
}

fn listed(place: usize, read: &cites::Authority, supply: &Supply) -> CitedAuthority {
    let mut authority = CitedAuthority::new(place, read.clone());
    authority.matched_by = supply.file.as_ref().map(|(.., by)| *by);
    authority.candidates.clone_from(&supply.candidates);
    authority.flags.extend(supply.doubts.iter().cloned());
    for (difference, flag) in &supply.differences {
        authority.differs.push(*difference);
        authority.faults.push(flag.reason.clone());
        authority.flags.push(flag.clone());
    }
    authority
}

fn unit(index: usize, paragraph: &brief::Paragraph, file_name: &str) -> Unit {
    let text: Arc<str> = escaped(&paragraph.text).into();
    let kind = match paragraph {
        brief::Paragraph { footnote: Some(_), .. } => UnitKind::Footnote,
        brief::Paragraph { is_heading: true, .. } => UnitKind::Heading,
        _ => UnitKind::Paragraph,
    };
    Unit {
        unit_id: format!("P{:04}", index + 1),
        kind,
        path: file_name.to_owned(),
        line_start: 0,
        line_end: 0,
        footnote_anchor_unit_id: paragraph
            .footnote
            .as_ref()
            .and_then(|it| it.call)
            .map(|(at, _)| format!("P{:04}", at + 1)),
        state: Some(UnitState::Complete),
        limitations: Vec::new(),
        text: Some((text.clone(), 0..text.len())),
        label: Some(paragraph.place_at(0).to_owned()),
    }
}

fn unread_pages(brief: &Source) -> Vec<Limitation> {
    let unread = brief.text().unread_pages().len();
    let pages = counted(unread, "page of the brief is", "pages of the brief are");
    let message = (unread > 0).then(|| format!("{pages} only a picture, so any citations there were not read."));
    Limitation::all(LimitationOrigin::Manifest, message.into_iter().collect())
}
