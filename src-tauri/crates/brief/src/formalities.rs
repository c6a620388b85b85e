//! The caption, signature blocks and certificates. Each ends at the first paragraph that could be argument, since a
//! lost paragraph is a citation that nobody checks.

use crate::blocks::{Block, Kind};
use crate::wording::{self, Pattern};

/// The most paragraphs that a caption is sought in.
const LONGEST_CAPTION: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Formality {
    Caption,
    Signature,
    /// With the page that it begins on.
    Certificate(u32),
}

pub fn without_formalities(blocks: Vec<Block>) -> Vec<Block> {
    let mut within = has_caption(&blocks).then_some(Formality::Caption);
    let (mut kept, mut passed): (_, Option<Block>) = (Vec::new(), None);
    for block in blocks {
        let is_under_heading = passed.as_ref().is_some_and(|it| it.kind == Kind::Heading);
        if let Some(formality) = opened_by(&block) {
            (within, passed) = (Some(formality), None);
        } else if within.is_some_and(|formality| belongs_to(formality, &block, is_under_heading)) {
            passed = Some(block);
        } else {
            within = None;
            // What was last passed may be this paragraph's heading, or its first words.
            kept.extend(passed.take().filter(|_| is_under_heading || wording::starts_small(&block.text)));
            kept.push(block);
        }
    }
    kept
}

fn has_caption(blocks: &[Block]) -> bool {
    static SIGN: Pattern = Pattern::new(
        r"(?i)(?:^| )(?:court (?:of|for) |(?:district|supreme|superior|circuit) court|vs?\.(?: |$)|no\.:? ?[0-9]|(?:plaintiff|defendant|petitioner|respondent|appell(?:ant|ee))s?[,.]$)",
    );
    let opening = blocks.iter().take(LONGEST_CAPTION).take_while(|block| !could_be_argument(&block.text));
    opening.filter(|block| SIGN.is_in(&block.text)).count() >= 2
}

fn opened_by(block: &Block) -> Option<Formality> {
    static CERTIFICATE: Pattern = Pattern::new(
        r"(?i)^(?:[a-z0-9.()]+ ){0,4}(?:certificat(?:e|ion)|proof|declaration|affidavit) of (?:[a-z]+ ){0,2}(?:service|compliance|word count|conference|filing)(?: [^.]{0,60})?$",
    );
    static SIGNATURE: Pattern =
        Pattern::new(r"(?i)^(?:respectfully submitted|dated?: |dated (?:this|[a-z]+ [0-9])|(?:by:? ?)?/?s/)");
    // A booklet repeats its caption after the tables.
    static COURT: Pattern = Pattern::new(
        r"(?i)^in the$|^(?:in the )?(?:supreme court of the united states|united states (?:district court|court of appeals))(?:$| for )",
    );
    if CERTIFICATE.is_in(&block.text) && wording::is_title(&block.text) {
        Some(Formality::Certificate(block.lines[0].page))
    } else if COURT.is_in(&block.text) && block.kind == Kind::Heading {
        Some(Formality::Caption)
    } else if SIGNATURE.is_in(&block.text) && block.kind != Kind::Quotation && !could_be_argument(&block.text) {
        Some(Formality::Signature)
    } else {
        None
    }
}

fn could_be_argument(text: &str) -> bool {
    let is_sentence = wording::is_finished(text) || !wording::is_title(text);
    wording::is_prose(text) || ((wording::cites(text) || wording::has_quotation_mark(text)) && is_sentence)
}

fn belongs_to(formality: Formality, block: &Block, is_under_heading: bool) -> bool {
    static CERTIFIES: Pattern = Pattern::new(
        r"(?i)(?:^| )(?:certif(?:y|ies)|I (?:am|served|caused|declare)|compl(?:y|ies) with the|typeface|[0-9,]+ words|perjury|CM/ECF|e-?mail|envelope|executed on|(?:was|were|been|be) served)",
    );
    static CASE: Pattern = Pattern::new(r" v\. .*[0-9] [A-Z][A-Za-z]*\.[A-Za-z0-9. ]* [0-9]");
    let text = &block.text;
    let Formality::Certificate(page) = formality else { return !could_be_argument(text) };
    let has_nothing_to_check = !wording::cites(text) && !wording::has_quotation_mark(text) && !text.contains('§');
    let is_on_its_page = block.lines.iter().all(|line| line.page == page) && !is_under_heading;
    !could_be_argument(text) || (CERTIFIES.is_in(text) && !CASE.is_in(text)) || (is_on_its_page && has_nothing_to_check)
}
