//! A page that only sends a browser elsewhere, or leaves it to a script to fetch the words.

use url::Url;

use crate::Failure;
use crate::outline::{Frame, Outline};

/// With no more prose than this, a page is a line or two of notice.
const BARE_WORDS: usize = 40;
/// With no more than this, it is a caption or a summary around something else.
pub(crate) const FEW_WORDS: usize = 150;
/// A slower refresh reloads the news or ends a session, and leaves time to read the page.
const PROMPT_SECONDS: f64 = 30.0;

/// Where a page leads, as its author wrote it. It has passed no guard yet.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Onward {
    pub(crate) address: String,
    pub(crate) is_frame: bool,
}

pub(crate) struct Signpost {
    /// Why the source's absence from this page means nothing.
    pub failure: Failure,
    /// No reader stays on it, so neither a name nor a near miss on it counts.
    pub is_stub: bool,
}

impl Signpost {
    /// `header` is the response's `Refresh`.
    pub fn of(outline: &Outline, header: Option<&str>, url: &Url) -> Option<Self> {
        let base = outline.base.as_ref().and_then(|base| url.join(base).ok()).unwrap_or_else(|| url.clone());
        let (is_bare, has_few) = (outline.prose <= BARE_WORDS, outline.prose <= FEW_WORDS);
        let fallback = outline.fallback_refresh.as_deref().filter(|_| has_few);
        let written = [(header, url), (outline.refresh.as_deref(), &base), (fallback, &base)];
        let refreshes: Vec<_> =
            written.iter().filter_map(|(value, base)| Refresh::read((*value)?, base, url)).collect();
        let signpost = |failure, is_stub| Some(Self { failure, is_stub });

        if let Some(address) = refreshes.iter().filter(|it| it.is_prompt).find_map(|it| it.address.clone()) {
            return signpost(Failure::LeadsOn(Onward { address, is_frame: false }), true);
        }
        if has_few && outline.script_leaves {
            return signpost(Failure::ScriptRedirect, is_bare);
        }
        // A long page is a page in its own right whatever it embeds, unless that is a document.
        let frames: Vec<_> = outline.frames.iter().filter(|it| has_few || outline.is_frameset || it.is_pdf).collect();
        if !frames.is_empty() || outline.is_frameset {
            let onward = only_address(&frames, &base).map(|address| Onward { address, is_frame: true });
            return signpost(onward.map_or(Failure::Frames, Failure::LeadsOn), outline.is_frameset);
        }
        if is_bare && (outline.says_moved || refreshes.iter().any(|it| it.is_prompt || it.address.is_some())) {
            return signpost(Failure::Notice, outline.says_moved);
        }
        if outline.has_script && (is_bare || (has_few && outline.awaits_content)) {
            return signpost(Failure::BuiltByScript, false);
        }
        if outline.has_picture && outline.prose == 0 {
            return signpost(Failure::NoText, false);
        }
        None
    }
}

struct Refresh {
    is_prompt: bool,
    /// `None` if it only reloads the page.
    address: Option<String>,
}

impl Refresh {
    /// As leniently as a browser reads `5; url='next.html'`.
    fn read(value: &str, base: &Url, page: &Url) -> Option<Self> {
        let value = value.trim();
        let (delay, rest) =
            value.split_at(value.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(value.len()));
        let seconds: f64 = delay.parse().ok()?;
        let rest = rest.trim_start().trim_start_matches([';', ',']).trim_start();
        let address = match rest.split_once('=') {
            Some((key, address)) if key.trim_end().eq_ignore_ascii_case("url") => address.trim_start(),
            _ => rest,
        };
        let address = match address.chars().next() {
            Some(quote @ ('"' | '\'')) => address.split(quote).nth(1).unwrap_or_default(),
            _ => address,
        };
        let address = Some(resolved(address, base)).filter(|it| !address.is_empty() && it != page.as_str());
        Some(Self { is_prompt: seconds <= PROMPT_SECONDS, address })
    }
}

/// The one address that these frames show. An object often repeats its own in an embed, for other browsers.
fn only_address(frames: &[&Frame], base: &Url) -> Option<String> {
    let mut addresses = frames.iter().map(|frame| frame.address.as_ref().map(|address| resolved(address, base)));
    let first = addresses.next()??;
    let is_made_by_browser = ["about:", "blob:", "data:", "javascript:"].iter().any(|it| first.starts_with(it));
    (!is_made_by_browser && addresses.all(|other| other.as_ref() == Some(&first))).then_some(first)
}

/// Whole, and without its fragment. One that is no address is left for the guard to refuse.
fn resolved(address: &str, base: &Url) -> String {
    let Ok(mut url) = base.join(address) else { return address.to_owned() };
    url.set_fragment(None);
    url.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `LONG` stands for an article, and `SOME` for a paragraph.
    fn failure(markup: &str) -> Option<Failure> {
        let markup = markup.replace("LONG", &"word ".repeat(200)).replace("SOME", &"word ".repeat(60));
        let url = Url::parse("http://court.invalid/cases/a").unwrap();
        Signpost::of(&Outline::of(&markup), None, &url).map(|signpost| signpost.failure)
    }

    fn leads(path: &str, is_frame: bool) -> Option<Failure> {
        Some(Failure::LeadsOn(Onward { address: format!("http://court.invalid{path}"), is_frame }))
    }

    #[test]
    fn reads_a_refresh_however_it_is_written() {
        for content in ["0;url=b", " 3 ; URL = 'b' ", "0.5, b", "0;url=b#top", "1 url=&quot;b&quot;"] {
            let markup = format!("<META content=\"{content}\" HTTP-EQUIV=Refresh>LONG");
            assert_eq!(failure(&markup), leads("/cases/b", false), "{content}");
        }
    }

    #[test]
    fn tells_a_signpost_from_a_page_with_words_of_its_own() {
        let cases = [
            ("<base href=/new/><meta http-equiv=refresh content='0;url=b'>", leads("/new/b", false)),
            ("<noscript><meta http-equiv=refresh content='0;url=b'></noscript>", leads("/cases/b", false)),
            ("<noscript><meta http-equiv=refresh content='0;url=b'></noscript>LONG", None),
            ("<!-- <meta http-equiv=refresh content='0;url=b'> -->Order.", None),
            ("<meta http-equiv=refresh content='1800;url=/logout'>SOME", None),
            ("<meta http-equiv=refresh content='90;url=b'>One moment.", Some(Failure::Notice)),
            ("<meta http-equiv=refresh content=300>Order.", None),
            ("<meta http-equiv=refresh content='5;url=a'>Preparing your file.", Some(Failure::Notice)),
            ("The document has moved <a href=b>here</a>.", Some(Failure::Notice)),
            ("The defendant has moved to dismiss.", None),
            ("<body onload=\"location.replace('b')\">", Some(Failure::ScriptRedirect)),
            ("<script>if (location == top) {}</script>SOME", None),
            ("<script>location.href = 'b'</script>LONG", None),
            ("<nav>LONG</nav><a href=c>LONG</a><iframe src=b></iframe><footer>LONG</footer>", leads("/cases/b", true)),
            (
                "<div id=cookie-notice><div>a</div>LONG</div><div hidden>LONG</div><embed src=b>",
                leads("/cases/b", true),
            ),
            ("<div class='dark footer'><div>a</div></div>LONG<embed src=b>", None),
            ("<object data=b><embed src='b#page=1'></object>", leads("/cases/b", true)),
            ("LONG<iframe src=advert></iframe><embed src=b.pdf>", leads("/cases/b.pdf", true)),
            ("LONG<iframe src=advert></iframe>", None),
            ("Order.<iframe src=b width=0></iframe><noscript><iframe src=c></iframe></noscript>", None),
            ("<frameset><frame src=b><frame src=c><noframes>LONG</noframes></frameset>", Some(Failure::Frames)),
            ("<iframe src=about:blank></iframe>", Some(Failure::Frames)),
            ("<iframe src=b srcdoc=Order></iframe>", Some(Failure::Frames)),
            ("Reports<script src=app.js></script>", Some(Failure::BuiltByScript)),
            ("SOME<div id=root> </div><script src=app.js></script>", Some(Failure::BuiltByScript)),
            ("SOME<p>Loading…</p><script src=app.js></script>", Some(Failure::BuiltByScript)),
            ("<div id=root>SOME</div><script src=counter.js></script>", None),
            ("<h1>Marlow v. Quay</h1><img src=scan.png>", Some(Failure::NoText)),
        ];
        for (markup, expected) in cases {
            assert_eq!(failure(markup), expected, "{markup}");
        }
    }
}
