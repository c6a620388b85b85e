//! Fixes for the drafter, and queries for a colleague.

use model::{Citation, Correction};
use review::{Act, Entry, Fix, Query};

use crate::{Error, Matter, Watch};

impl Matter {
    /// What Citelight would ask the drafter to change, from what has been found so far.
    pub fn proposed_fix(&self, citation: &Citation) -> Option<String> {
        let words: Vec<_> = self.assess(citation).assessment.corrections.iter().map(Correction::words).collect();
        (!words.is_empty()).then(|| words.join("; "))
    }

    /// With no text it is the fix that the citation has already, if that is being closed, or else Citelight's proposal.
    pub fn enter_fix(
        &self,
        citation: &Citation,
        by: &str,
        text: Option<&str>,
        done: bool,
        watch: &Watch,
    ) -> Result<Entry, Error> {
        self.refresh()?;
        let entered = self.standing(citation).fix.map(|signed| signed.value);
        if let Some(fix) = entered.clone().filter(|fix| done && text.is_none_or(|text| text == fix.text)) {
            return self.record(citation, by, Act::Fix(Fix { done, ..fix }));
        }
        self.quotations_of(citation, watch)?;
        let (known, proposal) = (self.assess(citation).assessment.corrections, self.proposed_fix(citation));
        let Some(text) = text.map(|text| text.trim().to_owned()).or(proposal.clone()).or(entered.map(|fix| fix.text))
        else {
            let refusal = match done {
                true => "This citation has no fix to mark as made.",
                false => "Citelight knows no correction for this citation. Say what must be changed.",
            };
            return Err(Error::Refused(refusal.into()));
        };
        let is_proposed = proposal.as_ref() == Some(&text);
        let known = known.into_iter().map(|it| (it.from, it.to)).collect();
        let swaps =
            if is_proposed { known } else { Fix::swaps_in(&text).unwrap_or_else(|| Fix::asked_in(&text, known)) };
        self.record(citation, by, Act::Fix(Fix { text, done, swaps, is_proposed }))
    }

    /// With no text, it answers the query that the citation has.
    pub fn enter_query(&self, citation: &Citation, by: &str, text: Option<&str>) -> Result<Entry, Error> {
        let query = match (text, self.standing(citation).query) {
            (Some(text), _) => Query { text: text.trim().to_owned(), answered: false },
            (None, Some(open)) => Query { answered: true, ..open.value },
            (None, None) => return Err(Error::Refused("This citation has no query to answer.".into())),
        };
        self.record(citation, by, Act::Query(query))
    }
}
