//! Authorities that a reviewer supplied.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use cites::Kind;
use cites::matching::{Fit, Matcher, Sought, title_of};
use files::Shelf;
use locate::Text;
use model::{Authority, Citation, Imported, NoSource, Support};

use crate::import::identify;
use crate::supplied::shows;
use crate::{AddedFile, Choices, Cited, CitedAuthority, Engine, MatchedBy, Source, logged};

pub(crate) fn added_authority(added: &AddedFile, shelf: &mut Shelf) -> Authority {
    let digest: String = added.file.fingerprint().sha256.chars().take(16).collect();
    let authority = Authority::at(format!("added-{digest}"), added.file.file_name());
    shelf.hold(authority.id(), added.file.clone());
    Authority { added_by: Some(added.by.clone()), ..authority }
}

/// Gives each added file to every citation of its authority, in a cite-check or a table. No support changes.
/// Returns the authorities as they were grouped before, since some rows are known only by the file that they named.
pub fn apply_added(choices: &Choices, imported: &mut Imported, shelf: &mut Shelf) -> Option<Cited> {
    if choices.sources.is_empty() {
        return None;
    }
    let (mut all, mut files) = (Cited::by_title(&imported.citations), HashMap::new());
    for cited in &mut all.authorities {
        let Some(added) = choices.sources.get(&cited.key()) else { continue };
        let mut authority = added_authority(added, shelf);
        identify(&mut authority, &cited.read);
        let authority = Arc::new(authority);
        if imported.authorities.iter().all(|it| it.source_id != authority.source_id) {
            imported.authorities.push(authority.clone());
        }
        (cited.source_id, cited.source) = (Some(authority.id()), Some(authority.path.clone()));
        cited.matched_by = Some(MatchedBy::Reviewer);
        files.extend(cited.citations.iter().map(|id| (id.clone(), authority.clone())));
    }
    for citation in imported.citations.iter_mut().filter(|it| it.support != Support::InvalidHandoff) {
        if let Some(authority) = files.remove(&citation.id) {
            supply(Arc::make_mut(citation), authority);
        }
    }
    Some(all)
}

/// A file that was added for a citation which has since been edited serves the authority that its own caption names.
pub(crate) fn follow_added(choices: &Choices, reading: &cites::Reading, engine: &Engine) -> Choices {
    let cited: Vec<_> = reading.authorities.iter().map(|read| CitedAuthority::new(0, read.clone())).collect();
    let keys: HashSet<_> = cited.iter().map(CitedAuthority::key).collect();
    let awaited: Vec<_> = cited.iter().filter(|it| !choices.sources.contains_key(&it.key())).collect();
    let mut followed = choices.clone();
    for (_, added) in choices.sources.iter().filter(|(key, _)| !keys.contains(*key)) {
        let source = logged(engine.open(added.file.clone()).map(Some));
        let fit = source.and_then(|source| only_fit(&awaited, "", &source));
        followed.sources.extend(fit.map(|cited| (cited.key(), added.clone())));
    }
    followed
}

fn supply(citation: &mut Citation, authority: Arc<Authority>) {
    // With no file to read, a cite-check's excerpt came from nowhere that can be trusted.
    let is_unread = !citation.support.may_have_source() || citation.bar == Some(NoSource::Collides);
    citation.is_shown_by_quotation |= is_unread || citation.excerpt().is_none();
    if citation.support == Support::UserSupplied && citation.bar.is_some() {
        citation.account.reason = format!("{} supplied its source.", authority.added_by.as_deref().unwrap_or_default());
    }
    (citation.named, citation.bar) = (Some(authority), None);
}

/// Why the file cannot be the authority, if its own caption is another case's.
pub fn other_case(cited: &CitedAuthority, file_name: &str, source: &Source) -> Option<String> {
    let sought = [Sought { authority: &cited.read, locators: &[], has_quotations: false }];
    // The file's name is only the reviewer's own word for it.
    let fits = Matcher::new(&sought, &Text::plain("")).assess("", source.text(), &|_| false);
    let title = match fits.into_iter().next() {
        Some((_, Fit::AnotherCase { title, .. })) => title,
        None if cited.kind == Kind::Case && !cited.read.parties.is_empty() => Some(title_of(source.text())?),
        _ => return None,
    };
    Some(match title.filter(|title| title.split(" v. ").all(|side| shows(source, side))) {
        Some(title) => {
            format!("{file_name} is {}, not {}", cites::as_cited(&title), model::with_full_stop(&cited.name))
        }
        None => format!("The caption of {file_name} does not name {}.", cited.name),
    })
}

/// The one among them that the file's own citation, docket or caption says that it is.
pub fn only_fit<'a>(cited: &[&'a CitedAuthority], file_name: &str, source: &Source) -> Option<&'a CitedAuthority> {
    let sought: Vec<_> =
        cited.iter().map(|it| Sought { authority: &it.read, locators: &[], has_quotations: false }).collect();
    let mut fits = Matcher::new(&sought, &Text::plain("")).assess(file_name, source.text(), &|_| false);
    fits.retain(|(_, fit)| matches!(fit, Fit::Is { .. }));
    if let [(at, _)] = fits[..] { cited.get(at).copied() } else { None }
}
