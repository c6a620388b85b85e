//! Works out what one citation means, given all that the brief cites in full.

use std::collections::HashMap;

use super::authorities::Authorities;
use super::chain::{Chains, Link, Named};
use super::pages::{self, Fit};
use crate::find::pinpoint::{Pin, Unit};
use crate::find::{Case, Cited, Found, What, Work};
use crate::setting::{Nest, Setting};
use crate::{Form, Kind, ReporterCite};

pub(super) struct Resolver {
    pub authorities: Authorities,
    /// When each authority was last cited.
    last_cited: HashMap<usize, usize>,
    count: usize,
}

impl Resolver {
    pub fn new(authorities: Authorities) -> Self {
        Self { authorities, last_cited: HashMap::new(), count: 0 }
    }

    /// `full` is the authority of a full citation. None if it proves to be no citation.
    pub fn resolve(
        &mut self,
        found: &Found,
        setting: &Setting,
        full: Option<usize>,
        chains: &Chains,
        named: &[Named],
    ) -> Option<(Form, Link)> {
        let pin = found.pin.as_ref();
        let own = Link { authority: full, ..Link::default() };
        let (form, mut link) = match &found.what {
            What::Case(case) => {
                let (form, link) =
                    if case.is_short() { (Form::Short, self.by_volume(case)) } else { (Form::Full, own) };
                // "Ames, 2020 WL 123, at *3" has no shorter form.
                let is_repeat = case.year.is_none() && full.is_some_and(|it| self.last_cited.contains_key(&it));
                let form = if is_repeat { Form::Short } else { form };
                (if case.is_supra { Form::Supra } else { form }, self.pinned(link, pin, &case.cites))
            }
            What::Work(_) => (Form::Full, self.pinned(own, pin, &[])),
            What::Elsewhere => (Form::Short, self.pinned(own, pin, &[])),
            // A quotation's own "Id." goes back to something in its source.
            What::Id(_) if setting.nest == Nest::Quotation => (Form::Id, self.pinned(own, pin, &[])),
            What::Id(parallels) => {
                let antecedent = chains.antecedent(&self.authorities, pin, named, setting);
                (Form::Id, self.id(antecedent, pin, parallels))
            }
            What::Supra(name) => (Form::Supra, self.pinned(self.by_name(name, pin), pin, &[])),
            What::NameAt(name) => (Form::Short, self.name_at(name, pin, setting)?),
            What::Section(_) if setting.is_in_prose || setting.nest == Nest::Quotation => return None,
            What::Section(number) => {
                let mut meant = self.authorities.with_section(number);
                if let Some(last) = chains
                    .last_authority()
                    .filter(|it| meant.is_empty() && (setting.is_joined || self.authorities.is_beside(*it, number)))
                {
                    meant.extend(self.authorities.add_sibling(last, number));
                }
                (Form::Short, self.pinned(self.choose(meant, None), pin, &[]))
            }
        };
        link.part = found.asides.part.or(link.part);
        if let Some(authority) = link.authority {
            self.count += 1;
            self.last_cited.insert(authority, self.count);
            if let Some(alias) = found.asides.alias.as_ref().filter(|_| full.is_none()) {
                self.authorities.names.add_alias(authority, alias);
            }
        }
        Some((form, link))
    }

    /// The pinpoint's page range settles it if it can. Otherwise the one cited last is first, and the rest stay open.
    pub fn choose(&self, mut meant: Vec<usize>, pin: Option<&Pin>) -> Link {
        let fit = |it: &usize| pages::fit(&self.authorities, Some(*it), pin);
        if let Some(best) = [Fit::Yes, Fit::Maybe].into_iter().find(|best| meant.iter().any(|it| fit(it) == *best)) {
            meant.retain(|it| fit(it) == best);
        }
        if meant.iter().any(|it| self.last_cited.contains_key(it)) {
            meant.retain(|it| self.last_cited.contains_key(it));
        }
        meant.sort_by_key(|it| std::cmp::Reverse(self.last_cited.get(it)));
        Link { authority: meant.first().copied(), ..Link::default() }.or_else(meant)
    }

    fn by_name(&self, name: &str, pin: Option<&Pin>) -> Link {
        let names = &self.authorities.names;
        let mut meant = names.meant_by(name);
        meant.retain(|&it| names.is_usual(it, name) || pages::fit(&self.authorities, Some(it), pin) != Fit::No);
        meant.extend(names.by_author(name));
        self.choose(meant, pin)
    }

    /// "Ross, 456 U.S. at 824".
    fn by_volume(&self, case: &Case) -> Link {
        let named = case.name.as_ref().map(|name| self.authorities.names.meant_by(&name.written)).unwrap_or_default();
        if let Some(slipped) = self.in_other_series(case, &named) {
            return Link { authority: Some(slipped), ..Link::default() };
        }
        let known = case.cites.iter().map(|cited| (cited, self.authorities.in_volume(&cited.cite)));
        // A case of that name in another volume may be another decision, so it is only offered.
        let Some((cited, mut meant)) = known.into_iter().find(|(_, meant)| !meant.is_empty()) else {
            return Link::default().or_else(named);
        };
        let is_named = meant.iter().any(|it| named.contains(it));
        if is_named {
            meant.retain(|it| named.contains(it));
        }
        let depth = |it: &usize| {
            let page = cited.pin.as_ref().filter(|pin| pin.unit == Unit::Page)?.first;
            let cites = self.authorities.all[*it].cites.iter();
            cites.filter(|cite| cite.reporter == cited.cite.reporter).find_map(|cite| pages::depth(cite, page))
        };
        // One case ends where the next begins.
        match meant.iter().filter_map(depth).min() {
            Some(least) => meant.retain(|it| depth(it) == Some(least)),
            None if case.name.is_some() && !is_named => return Link::default().or_else(named.into_iter().chain(meant)),
            None => {}
        }
        let is_doubted = !is_named && meant.iter().any(|it| !self.authorities.all[*it].name.is_empty());
        self.choose(meant, None).or_else(named.into_iter().filter(|_| is_doubted))
    }

    /// "126 F. Supp. at 740" for a case in 126 F. Supp. 3d: its name, its volume and its pages all agree. Or
    /// "Ames, 129 S. Ct. at 1948" for the only Ames, which the brief cites in the U.S. Reports.
    fn in_other_series(&self, case: &Case, named: &[usize]) -> Option<usize> {
        let [cited] = &case.cites[..] else { return None };
        let page = cited.pin.as_ref()?.first;
        let agrees = |own: &ReporterCite| pages::is_same_run(own, &cited.cite) && pages::depth(own, page).is_some();
        let is_parallel = |own: &[ReporterCite]| {
            named.len() == 1
                && pages::is_supreme_courts(&cited.cite)
                && own.iter().any(pages::is_supreme_courts)
                && own.iter().all(|it| it.reporter != cited.cite.reporter)
        };
        let mut agreeing = named.iter().copied().filter(|it| {
            let own = &self.authorities.all[*it].cites;
            own.iter().any(agrees) || is_parallel(own)
        });
        agreeing.next().filter(|_| agreeing.next().is_none())
    }

    fn name_at(&mut self, name: &str, pin: Option<&Pin>, setting: &Setting) -> Option<Link> {
        let mut link = self.by_name(name, pin);
        let is_sure = pages::fit(&self.authorities, link.authority, pin) == Fit::Yes;
        let is_time = pin.is_some_and(|pin| pin.unit == Unit::Line && pin.first <= 12);
        if !is_sure && (setting.is_in_prose || setting.nest == Nest::Quotation || is_time && link.authority.is_some()) {
            return None;
        }
        if link.authority.is_none() && !name.contains(" v. ") {
            // Some paper that the brief knows by its title.
            let work = Work { kind: Kind::Record, name: name.to_owned(), section: None };
            link.authority = Some(self.authorities.add_work(&work));
        }
        Some(self.pinned(link, pin, &[]))
    }

    fn id(&mut self, mut link: Link, pin: Option<&Pin>, parallels: &[Cited]) -> Link {
        let Some(pin) = pin else {
            return if parallels.is_empty() { link } else { self.pinned(link, None, parallels) };
        };
        if pin.unit == Unit::Blank {
            return self.pinned(link, None, parallels);
        }
        let number = pin
            .written
            .strip_prefix('§')
            .and_then(|it| it.trim_start_matches(['§', ' ']).split(['(', ',', ' ']).next());
        if let Some(sibling) =
            link.authority.zip(number).and_then(|(it, number)| self.authorities.add_sibling(it, number))
        {
            link = Link { authority: Some(sibling), ..Link::default() };
        }
        // A separate opinion runs on from where it was cited, and the court's own comes before it.
        link.part = link.part.filter(|_| link.pin.as_ref().is_none_or(|before| before.first <= pin.first + 5));
        self.pinned(link, Some(pin), parallels)
    }

    /// Gives a link the citation's own pinpoints: `pin` names no reporter, and each of `cites` names its own.
    fn pinned(&self, link: Link, pin: Option<&Pin>, cites: &[Cited]) -> Link {
        let authority = link.authority.map(|it| &self.authorities.all[it]);
        let mut pins = Vec::new();
        if let Some(pin) = pin {
            pins.push((authority.and_then(|it| pages::series(it, pin, link.reporter.as_deref())), pin));
        }
        for cited in cites {
            let mut own = authority.into_iter().flat_map(|it| &it.cites);
            let whole = own.find(|it| pages::is_same_run(it, &cited.cite));
            pins.extend(cited.pin.as_ref().map(|pin| (whole.or(Some(&cited.cite)), pin)));
        }
        let mut locators: Vec<String> = pins.iter().filter_map(|(cite, pin)| pages::locator(*cite, pin)).collect();
        // Should the quotation prove to be another's, the page is judged in that one's reporter.
        if let Some((own, pin)) =
            pins.first().filter(|(own, pin)| own.is_some() && pin.unit == Unit::Page && cites.is_empty())
        {
            let others =
                link.alternatives.iter().take(3).filter_map(|it| pages::series(&self.authorities.all[*it], pin, None));
            locators.extend(
                others.filter(|other| Some(*other) != *own).filter_map(|other| pages::locator(Some(other), pin)),
            );
        }
        let cite = pins.first().and_then(|(cite, _)| *cite).or(cites.first().map(|cited| &cited.cite));
        Link {
            pin: pins.first().map(|(_, pin)| (*pin).clone()),
            locator: Some(locators.join("; ")).filter(|it| !it.is_empty()),
            reporter: cite.map(|cite| cite.reporter.clone()),
            ..link
        }
    }
}
