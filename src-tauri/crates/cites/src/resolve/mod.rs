//! Gives each citation its authority. Full citations are gathered first, since a short form may come before its own.

mod authorities;
mod chain;
mod codes;
mod impossible;
mod mention;
mod names;
mod pages;
mod resolver;

use self::authorities::Authorities;
use self::chain::{Chains, Link, Named};
use self::mention::Mention;
use self::resolver::Resolver;
use crate::find::{Found, What};
use crate::read::{Scanned, following};
use crate::setting::{Nest, Setting};
use crate::{Authority, Citation, Form, Kind, Reading};

pub(crate) fn reading(scanned: &[Scanned]) -> Reading {
    let mut authorities = Authorities::default();
    let full: Vec<Vec<Option<usize>>> = scanned.iter().map(|it| gather(it, scanned, &mut authorities)).collect();
    let mut resolver = Resolver::new(authorities);
    let (mut chains, mut citations) = (Chains::default(), Vec::new());
    // The cases named since the last citation, in the body and in the notes.
    let mut named: [Vec<Named>; 2] = Default::default();
    for (at, this) in scanned.iter().enumerate() {
        chains.enter(&this.paragraph);
        let named = &mut named[usize::from(this.paragraph.is_footnote)];
        let mentions = mention::all(this, &resolver.authorities.names);
        let mut unread = mentions.iter().peekable();
        let first = citations.len();
        for ((found, setting), full) in this.found.iter().zip(&this.settings).zip(&full[at]) {
            while let Some(mention) = unread.next_if(|it| it.span.start < found.span.start) {
                note_named(named, mention);
            }
            let Some((form, link)) = resolver.resolve(found, setting, *full, &chains, named) else { continue };
            citations.push(citation(at, this, (found, setting), form, &link));
            if setting.nest == Nest::Own {
                let kind = link.authority.map(|it| resolver.authorities.all[it].kind);
                let is_mention = setting.is_in_prose
                    && (kind == Some(Kind::Law) || kind == Some(Kind::Record) && link.pin.is_none());
                chains.push(Link {
                    is_joined: setting.is_joined,
                    is_mention,
                    place: (at, found.span.start),
                    nested: Vec::new(),
                    ..link
                });
                named.clear();
            } else {
                chains.note_nested(link.authority);
            }
        }
        unread.for_each(|mention| note_named(named, mention));
        for mention in mention::carriers(this, &mentions, leads_to_uncited_block(scanned, at)) {
            citations.push(name_alone(at, mention, resolver.choose(mention.authorities.clone(), None)));
        }
        citations[first..].sort_by_key(|citation| citation.span.start);
    }
    in_order_cited(citations, resolver.authorities.finish())
}

fn note_named(named: &mut Vec<Named>, mention: &Mention) {
    named.extend(
        mention.authorities.iter().rev().map(|&authority| Named { authority, is_of_decision: mention.is_of_decision }),
    );
    named.drain(..named.len().saturating_sub(16));
}

/// The authority of each full citation in a paragraph.
fn gather(scanned: &Scanned, brief: &[Scanned], authorities: &mut Authorities) -> Vec<Option<usize>> {
    let (mut all, mut floor) = (Vec::new(), 0);
    for (found, setting) in scanned.found.iter().zip(&scanned.settings) {
        let authority = match &found.what {
            What::Case(case) if case.is_short() => None,
            What::Case(case) if case.name.is_none() && setting.nest == Nest::Own && !setting.is_joined => {
                let name = mention::name_for(scanned.paragraph.text, floor, found.span.start);
                let name = name.or_else(|| mention::name_at_call(scanned, found, brief));
                let name = name.filter(|name| authorities.names.meant_by(&name.written).is_empty());
                Some(authorities.add_case(&crate::find::Case { name, ..case.clone() }))
            }
            What::Case(case) => {
                let authority = authorities.add_case(case);
                if let Some(name) = case.name.as_ref().filter(|name| name.is_party(scanned.paragraph.text)) {
                    authorities.add_short_name(authority, &name.written);
                }
                Some(authority)
            }
            What::Work(work) => Some(authorities.add_work(work)),
            _ => None,
        };
        if let Some((authority, alias)) = authority.zip(found.asides.alias.as_ref()) {
            authorities.names.add_alias(authority, alias);
        }
        floor = found.span.end;
        all.push(authority);
    }
    all
}

fn leads_to_uncited_block(scanned: &[Scanned], at: usize) -> bool {
    let Some(block) = following(scanned, at).filter(|&next| scanned[next].paragraph.is_block_quote) else {
        return false;
    };
    scanned[block].settings.iter().all(|setting| setting.nest == Nest::Quotation)
        && !following(scanned, block).is_some_and(|next| scanned[next].begins_with_citation())
}

fn citation(
    paragraph: usize,
    scanned: &Scanned,
    (found, setting): (&Found, &Setting),
    form: Form,
    link: &Link,
) -> Citation {
    Citation {
        paragraph,
        span: found.span.clone(),
        form,
        authority: link.authority,
        alternatives: link.alternatives.clone(),
        pinpoint: link.pin.as_ref().map(|pin| pin.written.clone()),
        locator: link.locator.clone(),
        signal: setting.signal.clone().map(|signal| scanned.paragraph.text[signal].to_owned()),
        is_nested: setting.nest != Nest::Own,
        part: link.part,
    }
}

fn name_alone(paragraph: usize, mention: &Mention, link: Link) -> Citation {
    Citation {
        paragraph,
        span: mention.span.clone(),
        form: Form::Name,
        authority: link.authority,
        alternatives: link.alternatives,
        pinpoint: None,
        locator: None,
        signal: None,
        is_nested: false,
        part: None,
    }
}

fn in_order_cited(mut citations: Vec<Citation>, mut gathered: Vec<Authority>) -> Reading {
    let (mut authorities, mut places) = (Vec::new(), vec![None; gathered.len()]);
    let mut place = |old: &mut usize| {
        *old = *places[*old].get_or_insert_with(|| {
            authorities.push(std::mem::take(&mut gathered[*old]));
            authorities.len() - 1
        });
    };
    citations.iter_mut().flat_map(|citation| &mut citation.authority).for_each(&mut place);
    citations.iter_mut().flat_map(|citation| &mut citation.alternatives).for_each(&mut place);
    Reading { citations, authorities }
}
