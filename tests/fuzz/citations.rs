//! Each line is a paragraph of a brief. One that begins with `^` is a footnote, and with `>` a block quotation.

#![no_main]

use cites::{Call, Paragraph};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut paragraphs, mut last_of_body) = (Vec::new(), None);
    for (paragraph, line) in text.lines().enumerate() {
        let is_footnote = line.starts_with('^');
        let text = line.trim_start_matches(['^', '>']);
        let call = last_of_body.filter(|_| is_footnote);
        paragraphs.push(Paragraph { text, is_footnote, call, is_block_quote: line.starts_with('>') });
        if !is_footnote {
            last_of_body = Some(Call { paragraph, at: text.floor_char_boundary(text.len() / 2) });
        }
    }
    let reading = cites::read(&paragraphs);
    for citation in reading.citations {
        assert!(paragraphs[citation.paragraph].text.get(citation.span).is_some_and(|written| !written.is_empty()));
        assert!(citation.authority.iter().chain(&citation.alternatives).all(|&at| at < reading.authorities.len()));
    }
    for (span, _) in cites::reporter_cites(text) {
        assert!(text.get(span).is_some());
    }
});
