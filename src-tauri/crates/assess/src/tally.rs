//! The matter as a whole, counted from its citations' assessments.

use model::counted;

use crate::{Assessment, Concern, FixState, Gravity};

/// Each citation is counted once among `problems`, `unchecked` and `doubts`, under its gravest concern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub citations: usize,
    pub reviewed: usize,
    pub out_of_date: usize,
    pub needing_attention: usize,
    pub problems: usize,
    pub unchecked: usize,
    pub doubts: usize,
    /// Not yet sought, so they may belong among the others.
    pub pending: usize,
    pub fixes_open: usize,
    pub fixes_done: usize,
    /// Never for a client's eyes.
    pub queries_open: usize,
}

/// What lies outside every citation.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    pub is_valid: bool,
    /// The check reached every passage of the brief.
    pub is_covered: bool,
    /// Quotations that belong to no citation, and so were compared with nothing.
    pub unpaired_quotations: usize,
    /// No cite-check has judged whether a source supports its sentence, so only a verdict does.
    pub needs_verdicts: bool,
    /// The brief's file is no longer the one that the cite-check read.
    pub is_of_earlier_draft: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Headline {
    pub words: String,
    /// None only where nothing is wrong, unchecked or in doubt.
    pub gravity: Option<Gravity>,
}

impl Tally {
    pub fn add(&mut self, assessment: &Assessment) {
        self.count(assessment.gravity(), assessment.verdict.is_some());
        self.out_of_date += usize::from(assessment.has(Concern::StaleVerdict));
        self.needing_attention += usize::from(assessment.needs_attention());
        self.pending += usize::from(assessment.is_pending);
        self.fixes_open += usize::from(assessment.fix == Some(FixState::Open));
        self.fixes_done += usize::from(assessment.fix == Some(FixState::Done));
        self.queries_open += usize::from(assessment.has_query);
    }

    /// For a citation of which only this much is known.
    pub fn count(&mut self, gravity: Option<Gravity>, is_reviewed: bool) {
        self.citations += 1;
        self.reviewed += usize::from(is_reviewed);
        match gravity {
            Some(Gravity::Problem) => self.problems += 1,
            Some(Gravity::Unchecked) => self.unchecked += 1,
            Some(Gravity::Doubt) => self.doubts += 1,
            Some(Gravity::Settled) | None => {}
        }
    }

    /// How many have no open concern.
    pub fn clear(&self) -> usize {
        self.citations - self.problems - self.unchecked - self.doubts
    }

    pub fn headline(&self, scope: Scope) -> Headline {
        let all = counted(self.citations, "citation", "citations");
        let is_read = !scope.needs_verdicts || self.reviewed == self.citations;
        let is_whole = scope.is_covered
            && !scope.is_of_earlier_draft
            && is_read
            && self.unchecked + self.pending + scope.unpaired_quotations == 0;
        let (gravity, words) = match self.problems {
            _ if !scope.is_valid => (Some(Gravity::Problem), "This check cannot be relied on.".into()),
            _ if self.citations == 0 => (Some(Gravity::Unchecked), "No citation was checked.".into()),
            0 if !is_whole => {
                (Some(Gravity::Unchecked), "Nothing is known to be wrong, but not everything was checked.".into())
            }
            0 if self.doubts > 0 => {
                (Some(Gravity::Doubt), "Nothing is known to be wrong, but some doubt remains.".into())
            }
            0 => (None, format!("No problem was found in {all}.")),
            1 => (Some(Gravity::Problem), format!("1 of {all} has a problem.")),
            count => (Some(Gravity::Problem), format!("{count} of {all} have a problem.")),
        };
        Headline { words, gravity }
    }
}
