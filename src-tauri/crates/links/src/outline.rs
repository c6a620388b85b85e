//! What a web page's markup holds besides its words: refreshes, frames, scripts and pictures.

use std::sync::LazyLock;

use regex::Regex;

use crate::tags::{Tag, Token, tokens};

/// Elements whose words are the site's, or a title, and so say nothing of whether the source is on the page.
const SURROUNDINGS: [&str; 13] =
    ["nav", "header", "footer", "aside", "button", "select", "object", "h1", "h2", "h3", "h4", "h5", "h6"];
/// The same, as an ID, class or role.
const SURROUNDING_NAMES: [&str; 9] =
    ["banner", "contentinfo", "disclaimer", "footer", "header", "menu", "nav", "navigation", "sidebar"];
/// The usual IDs of the empty element that a script fills.
const MOUNTS: [&str; 8] = ["root", "app", "__next", "__nuxt", "___gatsby", "main", "content", "viewer"];
/// A frame no larger than this, in pixels, is a counter.
const SPECK: f32 = 2.0;
/// More frames than this are never told apart.
const MOST_FRAMES: usize = 50;
/// A notice is sought only in a run of text this short.
const NOTICE_BYTES: usize = 300;

type Pattern = LazyLock<Result<Regex, regex::Error>>;

static LEAVES: Pattern = LazyLock::new(|| {
    Regex::new(r"(?-u)\blocation(?:\.(?:href|pathname))?\s*=(?u:[^=])|\blocation\.(?:replace|assign)\b|\.submit\(\)")
});
static WRITES: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?-u)\bdocument\.write|\.(?:(?:inner|outer)HTML|innerText|textContent)\s*\+?=|\.insertAdjacent|\.(?:html|load)\(",
    )
});
/// A script that does none of these, such as one that only holds data, can put nothing on the page.
static ACTS: Pattern = LazyLock::new(|| Regex::new(r"(?-u)\b(?:document|window|import)\b|[\w$]\("));
static MOVED: Pattern = LazyLock::new(|| {
    Regex::new(
        r"(?i)\b(?:page|document|object|site|content)\s+(?:has\s+)?(?:been\s+)?moved\b|\bmoved permanently\b|\bredirecting\b|\b(?:be|being|not)\s+(?:automatically\s+)?redirected\b",
    )
});
static WAITING: Pattern = LazyLock::new(|| Regex::new(r"(?i)^\s*(?:loading|please wait)\b"));

fn is_match(pattern: &Pattern, text: &str) -> bool {
    pattern.as_ref().is_ok_and(|pattern| pattern.is_match(text))
}

/// An iframe, a frameset's frame, an embed or an object.
pub(crate) struct Frame {
    pub address: Option<String>,
    pub is_pdf: bool,
}

#[derive(Default)]
pub(crate) struct Outline {
    /// How many words it has outside links, headings, menus, headers and footers.
    pub prose: usize,
    pub base: Option<String>,
    /// The `content` of its first refresh.
    pub refresh: Option<String>,
    /// The same, for a browser without scripts.
    pub fallback_refresh: Option<String>,
    pub frames: Vec<Frame>,
    pub is_frameset: bool,
    pub has_picture: bool,
    pub has_script: bool,
    pub script_leaves: bool,
    /// It has a script that writes, an empty place for one to fill, or a word to wait.
    pub awaits_content: bool,
    pub says_moved: bool,
}

/// Where in the page the scan stands.
#[derive(Default)]
struct Within {
    /// The outermost element of the surroundings, and how many of that name are open.
    surroundings: Option<(String, usize)>,
    templates: usize,
    link: bool,
    noscript: bool,
    /// An element that a script may fill has just opened.
    mount: bool,
}

impl Outline {
    pub fn of(markup: &str) -> Self {
        let (mut outline, mut within) = (Self::default(), Within::default());
        for token in tokens(markup) {
            match token {
                Token::Open(tag) => {
                    if within.templates == 0 {
                        outline.note(&tag, &within);
                    }
                    within.enter(&tag);
                }
                Token::Close(name) => {
                    outline.awaits_content |= within.mount;
                    within.leave(&name);
                }
                Token::Text(text) if text.trim().is_empty() || within.templates > 0 || within.noscript => {}
                Token::Text(text) => {
                    within.mount = false;
                    outline.read(text, &within);
                }
            }
        }
        outline
    }

    fn read(&mut self, text: &str, within: &Within) {
        if text.len() <= NOTICE_BYTES {
            self.says_moved |= is_match(&MOVED, text);
            self.awaits_content |= is_match(&WAITING, text);
        }
        if within.surroundings.is_none() && !within.link {
            self.prose += text.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).count();
        }
    }

    fn note(&mut self, tag: &Tag, within: &Within) {
        match tag.name.as_str() {
            "base" if self.base.is_none() => self.base = tag.attribute("href"),
            "meta" if tag.attribute("http-equiv").is_some_and(|it| it.eq_ignore_ascii_case("refresh")) => {
                let first = if within.noscript { &mut self.fallback_refresh } else { &mut self.refresh };
                *first = first.take().or_else(|| tag.attribute("content"));
            }
            _ if within.noscript => {}
            "frameset" => self.is_frameset = true,
            "frame" | "iframe" | "embed" => self.frame(tag, "src"),
            "object" => self.frame(tag, "data"),
            "img" | "canvas" => self.has_picture = true,
            "script" if tag.attribute("type").is_some_and(|kind| kind.ends_with("json")) => {}
            "script" => {
                self.has_script |= tag.attribute("src").is_some();
                self.script(tag.raw);
            }
            "body" => self.script(&tag.attribute("onload").unwrap_or_default()),
            _ => self.awaits_content |= tag.is_closed && is_mount(tag),
        }
    }

    fn script(&mut self, code: &str) {
        let (leaves, writes) = (is_match(&LEAVES, code), is_match(&WRITES, code));
        self.script_leaves |= leaves;
        self.awaits_content |= writes;
        self.has_script |= leaves || writes || is_match(&ACTS, code);
    }

    fn frame(&mut self, tag: &Tag, attribute: &str) {
        let kind = tag.attribute("type").unwrap_or_default().to_lowercase();
        if is_unseen(tag) || self.frames.len() == MOST_FRAMES {
            return;
        }
        // A browser shows the markup in `srcdoc`, and never asks for the address.
        let address = tag.attribute(attribute).filter(|it| !it.is_empty() && tag.attribute("srcdoc").is_none());
        let is_pdf = kind == "application/pdf" || address.as_ref().is_some_and(|it| it.to_lowercase().contains(".pdf"));
        self.frames.push(Frame { address, is_pdf });
    }
}

impl Within {
    fn enter(&mut self, tag: &Tag) {
        self.mount = !tag.is_closed && is_mount(tag);
        match tag.name.as_str() {
            _ if tag.is_closed => {}
            "a" => self.link = tag.attribute("href").is_some(),
            "noscript" => self.noscript = true,
            "template" => self.templates += 1,
            name => match &mut self.surroundings {
                Some((outermost, open)) => *open += usize::from(outermost == name),
                None => self.surroundings = is_surrounding(tag).then(|| (name.to_owned(), 1)),
            },
        }
    }

    fn leave(&mut self, name: &str) {
        self.mount = false;
        match name {
            "a" => self.link = false,
            "noscript" => self.noscript = false,
            "template" => self.templates = self.templates.saturating_sub(1),
            _ => match &mut self.surroundings {
                Some((outermost, 1)) if outermost == name => self.surroundings = None,
                Some((outermost, open)) if outermost == name => *open -= 1,
                _ => {}
            },
        }
    }
}

fn is_surrounding(tag: &Tag) -> bool {
    let is_named_so = |attribute| {
        let names = tag.attribute(attribute).unwrap_or_default().to_lowercase();
        names.split_whitespace().any(|name| SURROUNDING_NAMES.contains(&name) || name.starts_with("cookie"))
    };
    match tag.name.as_str() {
        "div" | "section" | "table" | "ul" => is_unseen(tag) || ["id", "class", "role"].into_iter().any(is_named_so),
        name => SURROUNDINGS.contains(&name),
    }
}

fn is_mount(tag: &Tag) -> bool {
    match tag.name.as_str() {
        "main" | "article" => true,
        "div" | "section" => tag.attribute("id").is_some_and(|id| MOUNTS.contains(&id.to_lowercase().as_str())),
        name => name.ends_with("-root") || name.ends_with("-app"),
    }
}

fn is_unseen(tag: &Tag) -> bool {
    let is_speck = |side| {
        tag.attribute(side).is_some_and(|size| size.trim_end_matches("px").parse().is_ok_and(|size: f32| size <= SPECK))
    };
    let style = tag.attribute("style").unwrap_or_default().to_lowercase().replace(' ', "");
    tag.attribute("hidden").is_some()
        || is_speck("width")
        || is_speck("height")
        || style.contains("display:none")
        || style.contains("visibility:hidden")
}
