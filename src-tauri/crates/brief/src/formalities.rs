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
    Certificate,
}

pub fn without_formalities(blocks: Vec<Block>) -> Vec<Block> {
    let mut within = has_caption(&blocks).then_some(Formality::Caption);
    let (mut kept, mut heading) = (Vec::new(), None);
    for block in blocks {
        if let Some(formality) = opened_by(&block) {
            (within, heading) = (Some(formality), None);
        } else if within.is_some_and(|formality| belongs_to(formality, &block)) {
            heading = (block.kind == Kind::Heading).then_some(block);
        } else {
            within = None;
            kept.extend(heading.take());
            kept.push(block);
        }
    }
    kept
}

fn has_caption(blocks: &[Block]) -> bool {
    static SIGN: Pattern = Pattern::new(
        r"(?i)(?:^| )(?:court (?:of|for) |(?:district|supreme|superior|circuit) court|vs?\.(?: |$)|no\.:? ?[0-9]|(?:plaintiff|defendant|petitioner|respondent|appell(?:ant|ee))s?[,.]$)",
    );
    let opening = blocks.iter().take(LONGEST_CAPTION).take_while(|block| belongs_to(Formality::Caption, block));
    opening.filter(|block| SIGN.is_in(&block.text)).count() >= 2
}

fn opened_by(block: &Block) -> Option<Formality> {
    static CERTIFICATE: Pattern = Pattern::new(
        r"(?i)^(?:[a-z0-9.()]+ ){0,4}(?:certificat(?:e|ion)|proof|declaration|affidavit) of (?:[a-z]+ ){0,2}(?:service|compliance|word count|conference|filing)(?: [^.]{0,60})?$",
    );
    static SIGNATURE: Pattern = Pattern::new(
        r"(?i)^(?:respectfully submitted[,.:]?(?:$| this | by| on )|dated?: |dated (?:this|[a-z]+ [0-9])|(?:by:? ?)?/?s/)",
    );
    if CERTIFICATE.is_in(&block.text) && wording::is_title(&block.text) {
        Some(Formality::Certificate)
    } else if SIGNATURE.is_in(&block.text) && block.kind != Kind::Quotation && !could_be_argument(&block.text) {
        Some(Formality::Signature)
    } else {
        None
    }
}

fn could_be_argument(text: &str) -> bool {
    wording::is_prose(text)
        || ((wording::cites(text) || wording::has_quotation_mark(text)) && wording::is_finished(text))
}

fn belongs_to(formality: Formality, block: &Block) -> bool {
    static CERTIFIES: Pattern = Pattern::new(
        r"(?i)(?:^| )(?:certif(?:y|ies)|I (?:am|served|caused|declare)|compl(?:y|ies) with the|typeface|[0-9,]+ words|perjury|CM/ECF|e-?mail|envelope|executed on|(?:was|were|been|be) served)",
    );
    static CASE: Pattern = Pattern::new(r" v\. .*[0-9] [A-Z][A-Za-z]*\.[A-Za-z0-9. ]* [0-9]");
    let text = &block.text;
    !could_be_argument(text) || (formality == Formality::Certificate && CERTIFIES.is_in(text) && !CASE.is_in(text))
}
