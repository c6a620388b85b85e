//! The assessment as a table: what is known of a citation, and what follows.

use std::sync::Arc;

use model::{
    Authority, BriefChange, Citation, EvidenceId, Flag, FlagKind, LinkStatus, MatchKind, NoSource, Outcome, Part,
    Support, Verdict,
};
use quotes::{QuotationFinding, QuotationOutcome};

use crate::Concern::*;
use crate::Gravity::*;
use crate::*;

const WORDS: &str = "Notice must be in writing.";

/// Each changes one thing about a citation that is verified, found word for word, and not reviewed.
#[derive(Clone, Copy, Debug)]
enum Given {
    Supported(Support),
    Barred(NoSource),
    Found(Outcome),
    NotSoughtYet,
    WrongPage,
    Warned,
    Quoted(QuotationOutcome),
    QuotedInScan,
    CutShort,
    Linked(LinkStatus),
    DeadLink,
    Edited,
    ReplacedSinceCheck,
    ReplacedWhileOpen,
    Judged(Verdict),
    InFormat1,
    OutOfDate,
    Pinned,
    Accepted(MatchKind, &'static str),
    Flagged(FlagKind),
    Missed,
    Nonexistent,
    Treated(Concern),
    Queried,
    FixEntered,
    FixMarked,
}
use Given::*;

const CONFIRMED: Given = Judged(Verdict::Confirmed);

fn citation() -> Citation {
    Citation {
        title: "Ames".into(),
        given_excerpt: Some(WORDS.into()),
        pinpoint: Some("p. 4".into()),
        support: Support::VerifiedAgainstSuppliedSource,
        named: Some(Arc::new(Authority::at("ames".into(), "ames.pdf"))),
        ..Citation::bare(EvidenceId::new("ccv2:run:P1:0"), "Ames, at 4".into())
    }
}

fn quotation(outcome: QuotationOutcome) -> QuotationFinding {
    let mut finding = QuotationFinding::unresolved("in writing", "Why.");
    finding.outcome = outcome;
    finding
}

fn assessed(given: &[Given]) -> Assessment {
    let (mut citation, mut entries, mut file, mut quotations) =
        (citation(), Entries::default(), FileState::Sound, vec![]);
    let warnings = ["The font is unreliable.".to_owned()];
    let mut sought =
        Sought { outcome: Outcome::Exact, why: None, words: Some(WORDS), pinpoint_agrees: None, warnings: &[] };
    let mut is_sought = true;
    for given in given {
        match *given {
            Supported(support) => citation.support = support,
            Barred(bar) => (citation.bar, sought.outcome, sought.words) = (Some(bar), Outcome::NotAttempted, None),
            Found(outcome) => {
                (sought.outcome, sought.words) = (outcome, Some(WORDS).filter(|_| outcome <= Outcome::Ocr))
            }
            NotSoughtYet => is_sought = false,
            WrongPage => sought.pinpoint_agrees = Some(false),
            Warned => sought.warnings = &warnings,
            Quoted(outcome) => quotations.push(quotation(outcome)),
            QuotedInScan => {
                let mut finding = quotation(QuotationOutcome::Match);
                finding.passage = locate::Text::plain(WORDS).find("in writing", locate::Folding::NONE).pop();
                finding.passage.as_mut().unwrap().recognised = true;
                quotations.push(finding);
            }
            CutShort => {
                let mut finding = quotation(QuotationOutcome::Match);
                finding.context = Some("It goes on.".into());
                quotations.push(finding);
            }
            Linked(status) => entries.link = Some(LinkFinding { status, dead: false }),
            DeadLink => entries.link = Some(LinkFinding { status: LinkStatus::UnverifiedButPlausible, dead: true }),
            Edited => {
                citation.brief_change = Some(BriefChange { checked: "It is.".into(), now: Some("It is not.".into()) })
            }
            ReplacedSinceCheck => file = FileState::ChangedSinceCheck("Changed.".into()),
            ReplacedWhileOpen => file = FileState::ChangedWhileOpen("Changed.".into()),
            Judged(verdict) => entries.verdict = Some(verdict),
            InFormat1 => entries.verdict_ignores_sentence = true,
            OutOfDate => entries.out_of_date = Some((Verdict::Confirmed, vec![Part::Citation, Part::Sentence])),
            Pinned => entries.has_pin = true,
            Accepted(kind, words) => entries.acceptances.push((kind, words)),
            Flagged(kind) => citation.flags.push(Flag::new(kind, "Why.")),
            Missed => citation.is_missed = true,
            Nonexistent => (entries.verdict, entries.does_not_exist) = (Some(Verdict::Unverifiable), true),
            Treated(concern) => entries.treatment = Some((concern, "Overruled.".into())),
            Queried => entries.has_query = true,
            FixEntered => entries.fix = Some(EnteredFix::default()),
            FixMarked => entries.fix = Some(EnteredFix { is_marked_done: true, ..EnteredFix::default() }),
        }
    }
    let evidence =
        Evidence { excerpt: Some(sought).filter(|_| is_sought), quotations: Some(&quotations), cited_page: None, file };
    assess(&citation, &evidence, &entries)
}

/// What is given; the concerns, in order; the gravest; and whether it needs attention.
type Case<'a> = (&'a [Given], &'a [Concern], Option<Gravity>, bool);

#[test]
#[rustfmt::skip]
fn concerns_gravity_and_attention() {
    let invented = Support::PotentialHallucinationOrCollision;
    let (invented, unsupplied) = (
        [Supported(invented), Barred(NoSource::Support(invented)), Quoted(QuotationOutcome::Unresolved)],
        [Supported(Support::SourceCheckUnavailable), Barred(NoSource::Unmatched), Judged(Verdict::Unverifiable)],
    );
    let unreadable = [Supported(Support::ClaimedUnverified), Barred(NoSource::NotReadable), Pinned, CONFIRMED];
    let unreadable_quoted = [&unreadable[..], &[Quoted(QuotationOutcome::Unresolved)]].concat();
    let cases: &[Case] = &[
        (&[], &[], None, false),
        (&[CONFIRMED, Quoted(QuotationOutcome::Altered), Linked(LinkStatus::Verified)], &[], None, false),
        (&[Supported(Support::UserSupplied), Linked(LinkStatus::UnverifiedButPlausible)], &[], None, false),
        (&invented, &[PossiblyInvented], Some(Problem), true),
        (&unsupplied, &[AdverseVerdict, SourceNotSupplied], Some(Unchecked), false),
        (&[Supported(Support::UserSupplied), Barred(NoSource::NoExcerpt)], &[ExcerptNotSought], Some(Unchecked), true),
        (&[Judged(Verdict::CherryPicked)], &[TopTierVerdict], Some(Problem), false),
        (&[Judged(Verdict::Irrelevant)], &[AdverseVerdict], Some(Problem), false),

        // A verdict settles a doubt about the evidence.
        (&[Found(Outcome::Absent)], &[ExcerptNotInSource], Some(Problem), true),
        (&[Found(Outcome::Absent), Pinned, CONFIRMED], &[ExcerptNotInSource], Some(Settled), false),
        (&[Found(Outcome::Near)], &[ExcerptDiffers], Some(Doubt), true),
        (&[Found(Outcome::Ambiguous)], &[ExcerptRepeats], Some(Doubt), true),
        (&[Found(Outcome::Ambiguous), Pinned], &[], None, false),
        (&[Found(Outcome::Typographic), CONFIRMED], &[AwaitsAcceptance], Some(Settled), false),
        (&[Warned, CutShort, CONFIRMED], &[QuotationCutShort, DoubtfulText], Some(Settled), false),
        (&unreadable, &[Unverified], Some(Settled), false),

        // It mends no fault in the brief, and makes no check.
        (&[WrongPage, CONFIRMED], &[LocatorDisagrees], Some(Problem), true),
        (&[Supported(Support::SourceIssueFound), CONFIRMED], &[SourceIssue], Some(Problem), true),
        (&[Quoted(QuotationOutcome::Mismatch), CONFIRMED], &[Misquoted], Some(Problem), true),
        (&[Quoted(QuotationOutcome::Unresolved), CONFIRMED], &[QuotationUnchecked], Some(Unchecked), true),
        (&unreadable_quoted, &[Unverified, QuotationUnchecked], Some(Unchecked), true),
        (&[DeadLink, CONFIRMED], &[LinkDead], Some(Problem), true),
        (&[Linked(LinkStatus::Contradicted), CONFIRMED], &[LinkContradicted], Some(Problem), true),
        (&[Linked(LinkStatus::UnverifiedSuspicious)], &[LinkSuspicious], Some(Problem), true),

        // Only an acceptance of the same words says that OCR read them rightly.
        (&[Found(Outcome::Ocr), CONFIRMED], &[AwaitsAcceptance], Some(Doubt), true),
        (&[Found(Outcome::Ocr), Accepted(MatchKind::Ocr, "Other words.")], &[AwaitsAcceptance], Some(Doubt), true),
        (&[QuotedInScan, CONFIRMED], &[QuotationFromScan], Some(Doubt), true),
        (&[Found(Outcome::Ocr), QuotedInScan, Accepted(MatchKind::Ocr, WORDS)], &[], None, false),

        // What Citelight finds in the brief's own citation.
        (&[Flagged(FlagKind::WrongPinpoint), CONFIRMED], &[WrongPinpoint], Some(Problem), true),
        (&[Flagged(FlagKind::AnotherCase), CONFIRMED], &[AnotherCase], Some(Problem), true),
        (&[Flagged(FlagKind::WhoseWords)], &[WhoseWords], Some(Problem), true),
        (&[Flagged(FlagKind::WhoseWords), CONFIRMED], &[WhoseWords], Some(Settled), false),
        (&[Missed], &[MissedByCiteCheck], Some(Unchecked), true),

        // A fix hands the fault to the drafter, and it is a problem until the fix is made.
        (&[WrongPage, FixEntered], &[FixOpen, LocatorDisagrees], Some(Problem), true),
        (&[WrongPage, CONFIRMED, FixEntered], &[FixOpen, LocatorDisagrees], Some(Problem), false),
        (&[WrongPage, CONFIRMED, FixMarked], &[LocatorDisagrees], Some(Settled), false),
        (&[DeadLink, CONFIRMED, FixMarked], &[LinkDead], Some(Problem), true),

        // No verdict closes a query or negative treatment.
        (&[CONFIRMED, Queried], &[], None, true),
        (&[Judged(Verdict::Irrelevant), Treated(NegativeTreatment)], &[NegativeTreatment, AdverseVerdict], Some(Problem), true),
        (&[CONFIRMED, Treated(CautionTreatment)], &[CautionTreatment], Some(Settled), false),
        (&[Nonexistent], &[DoesNotExist, AdverseVerdict], Some(Problem), false),

        // What has changed.
        (&[Edited], &[BriefChanged], Some(Unchecked), true),
        (&[Edited, CONFIRMED], &[BriefChanged], Some(Settled), false),
        (&[Edited, CONFIRMED, InFormat1], &[BriefChanged], Some(Unchecked), true),
        (&[OutOfDate], &[StaleVerdict], Some(Doubt), true),
        (&[ReplacedSinceCheck, CONFIRMED], &[SourceChanged], Some(Doubt), false),
        (&[ReplacedWhileOpen, OutOfDate, WrongPage], &[SourceChanged, StaleVerdict], Some(Doubt), true),
    ];
    for (given, concerns, gravity, needs_attention) in cases {
        let assessment = assessed(given);
        let found: Vec<_> = assessment.concerns.iter().map(|attention| attention.concern).collect();
        assert_eq!((&found[..], assessment.gravity(), assessment.needs_attention()), (*concerns, *gravity, *needs_attention), "{given:?}");
    }
}

#[test]
fn what_may_be_signed() {
    let may = |given: &[Given]| {
        [Verdict::Confirmed, Verdict::Unverifiable].map(|it| assessed(given).footing.refuses(it).is_none())
    };
    assert_eq!(may(&[]), [true, true]);
    assert_eq!(may(&[Found(Outcome::Near)]), [false, true]);
    assert_eq!(may(&[Found(Outcome::Near), Pinned]), [true, true]);
    assert_eq!(may(&[NotSoughtYet]), [false, true]);
    assert_eq!(may(&[ReplacedWhileOpen, Pinned]), [false, false]);
}

#[test]
fn a_list_leads_with_the_problem_and_says_what_changed() {
    assert_eq!(assessed(&[Found(Outcome::Near), DeadLink]).lead().unwrap().concern, LinkDead);
    assert_eq!(
        assessed(&[OutOfDate]).lead().unwrap().reason,
        "“Confirmed” no longer counts, because the citation and the brief’s sentence have changed since."
    );
}

#[test]
fn the_headline_is_clean_only_when_everything_was_checked() {
    let whole = Scope {
        is_valid: true,
        is_covered: true,
        unpaired_quotations: 0,
        needs_verdicts: false,
        is_of_earlier_draft: false,
    };
    let headline = |given: &[Given], scope| {
        let mut tally = Tally::default();
        [&[][..], given].into_iter().for_each(|given| tally.add(&assessed(given)));
        tally.headline(scope)
    };
    assert_eq!(
        headline(&[Found(Outcome::Near), Pinned, CONFIRMED], whole).words,
        "No problem was found in 2 citations."
    );
    assert_eq!(headline(&[WrongPage, CONFIRMED], whole).words, "1 of 2 citations has a problem.");
    assert_eq!(headline(&[QuotedInScan], whole).gravity, Some(Doubt));
    assert_eq!(headline(&[], Scope { is_valid: false, ..whole }).gravity, Some(Problem));
    for (given, scope) in [
        (&[NotSoughtYet][..], whole),
        (&[Quoted(QuotationOutcome::Unresolved), CONFIRMED], whole),
        (&[], Scope { is_covered: false, ..whole }),
        (&[], Scope { is_of_earlier_draft: true, ..whole }),
        (&[], Scope { unpaired_quotations: 1, ..whole }),
    ] {
        assert_eq!(headline(given, scope).gravity, Some(Unchecked), "{given:?} {scope:?}");
    }
    assert_eq!(Tally::default().headline(whole).words, "No citation was checked.");
}
