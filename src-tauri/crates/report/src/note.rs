use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::Safe;

const TAGS: [&str; 11] = ["p", "br", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li", "a"];

/// A note for the client, from Markdown. It is the only markup in a report that is not the layout's own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Note(String);

impl Note {
    pub fn from_markdown(markdown: &Safe) -> Self {
        let mut in_link = false;
        let events = Parser::new(markdown.as_str()).filter_map(|event| match event {
            // What looks like HTML is what the lawyer typed, such as "<name of witness>".
            Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
            Event::SoftBreak => Some(Event::HardBreak),
            Event::Start(Tag::Heading { .. } | Tag::HtmlBlock) => Some(Event::Start(Tag::Paragraph)),
            Event::End(TagEnd::Heading(_) | TagEnd::HtmlBlock) => Some(Event::End(TagEnd::Paragraph)),
            Event::Start(Tag::Image { .. }) | Event::End(TagEnd::Image) => None,
            Event::Start(Tag::Link { ref dest_url, .. }) => {
                in_link = model::safe_link(dest_url).is_some();
                in_link.then_some(event)
            }
            Event::End(TagEnd::Link) => in_link.then_some(event),
            event => Some(event),
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        let clean = ammonia::Builder::empty()
            .add_tags(TAGS)
            .generic_attributes(Default::default())
            .add_tag_attributes("ol", ["start"])
            .url_schemes(["http", "https"].into())
            .set_tag_attribute_value("a", "target", "_blank")
            .clean(&html);
        Self(clean.to_string())
    }

    pub(crate) fn html(&self) -> &str {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(markdown: &'static str, html: &str) {
        assert_eq!(Note::from_markdown(&markdown.into()).html().trim(), html);
    }

    #[test]
    fn only_emphasis_lists_and_web_links_are_markup() {
        check("# Fix *Riley*", "<p>Fix <em>Riley</em></p>");
        check("3. Cut it.\n4. Cite *Gant*.", "<ol start=\"3\">\n<li>Cut it.</li>\n<li>Cite <em>Gant</em>.</li>\n</ol>");
        check("<script>alert(1)</script>", "<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>");
        check("![chart](https://example.org/a.png)", "<p>chart</p>");
        check("[a](javascript:alert(1)) [b](notes) [c](https://me:pw@example.org/)", "<p>a b c</p>");
        check(
            "[a](https://example.org/ \"title\")",
            r#"<p><a href="https://example.org/" target="_blank" rel="noopener noreferrer">a</a></p>"#,
        );
    }
}
