//! The report's layout with placeholders. Nothing here takes a run, so nothing of one can get in.

use std::io::{self, Write};

use askama::Template;

use crate::attention::Group;
use crate::html::Page;
use crate::summary::{Line, Summary};
use crate::{
    Authority, Citation, Concern, Exhibit, Fact, Finding, Gravity, Link, Note, Prominence, Report, Ruling, Status,
};

pub fn write_template(out: &mut dyn Write) -> io::Result<()> {
    let report = report();
    let summary = Summary {
        headline: "[How many citations have a problem]".into(),
        gravity: Some(Gravity::Problem),
        rest: "[How many could not be checked, how many raised no concern, and how many were reviewed]".into(),
        wrong: vec![Line::new("[n]", "[Each kind of problem, worst first]", "attention")],
        also: Vec::new(),
        explained: Default::default(),
        has_verdicts: true,
        unchecked: vec![Line::new("[n]", "[Each thing that was not checked]", "scope")],
        groups: vec![Group::new("Problems found", Gravity::Problem, &Vec::from_iter(&report.citations))],
    };
    Page { report: &report, summary }.write_into(out)
}

fn report() -> Report {
    Report {
        brief: "[Name of the brief]".into(),
        context: vec![Fact::new("Court", "[Court]"), Fact::new("Posture", "[Procedural posture]")],
        firm: Some("[Name of the firm]".into()),
        date: "[date]".into(),
        reviewers: vec!["[reviewer]".into()],
        coverage: status("[Coverage]", "[Whether the check reached every passage of the brief]"),
        unchecked: vec![Fact::new("[Place of an unchecked passage]", "[Why it was not checked]")],
        what_was_checked: vec!["[What was compared with what, and by whom]".into()],
        citations: vec![citation()],
        authorities: vec![Authority {
            name: "[Name of the authority]".into(),
            details: "[Its citation, court and date]".into(),
            file_name: "[Name of the supplied file]".into(),
            standing: "[How often it is cited]".into(),
            notes: vec!["[Notes on the supplied copy]".into()],
            link: Link::default(),
        }],
        limitations: vec!["[Each limitation of the check]".into()],
        has_cite_check: true,
        messages: vec!["[Each technical message of the cite-check’s]".into()],
        time: "[When the report was made]".into(),
        made_by: "[The programs that made it]".into(),
        ..Report::default()
    }
}

fn citation() -> Citation {
    Citation {
        number: "n".into(),
        title: "[Citation]".into(),
        written: Some("[citation as the brief has it]".into()),
        place: Some("[Place in the brief]".into()),
        claim: Some("[What the brief claims]".into()),
        concerns: vec![Concern {
            gravity: Gravity::Problem,
            rank: 0,
            label: "[What needs attention]".into(),
            finder: "[Who found it]".into(),
            detail: Some("[Why it matters]".into()),
            prominence: Prominence::Ordinary,
        }],
        ruling: Some(Ruling {
            verdict: None,
            signature: "[Reviewer], [date]".into(),
            reviewer: "[Reviewer]".into(),
            reason: None,
            note: Some(Note::from_markdown(&"[Note for the client]".into())),
        }),
        support: status("[Support]", "[What the cite-check found]"),
        currentness: status("[Result]", "[Any citator check, and who made it]"),
        opinion: Some(("Cite-check triage".into(), status("[Triage]", "[The cite-check’s reason]"))),
        exhibits: vec![Exhibit {
            heading: "The source says".into(),
            words: Some("[The source’s words]".into()),
            is_found: true,
            ..Exhibit::default()
        }],
        findings: vec![Finding {
            heading: "[Citelight’s own finding]".into(),
            gravity: Some(Gravity::Doubt),
            remarks: vec!["[How the brief’s quotation differs from the source]".into()],
            ..Finding::default()
        }],
        limitations: vec!["[Each technical message on this citation]".into()],
        record: vec![Fact::new("[Part of the record]", "[Its value]")],
        ..Citation::default()
    }
}

fn status(label: &'static str, reason: &'static str) -> Status {
    Status::new(label, Some(reason.into()))
}
