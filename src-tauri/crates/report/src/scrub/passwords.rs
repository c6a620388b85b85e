//! Finds credentials in web addresses that stand in prose.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::pattern;

/// The first group that matches is what must go.
static CREDENTIAL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?xi)
            [a-z] :// ( [^\s/@:]* : [^\s]* | [^\s/]+ ) @
          | \b ( [\w.+-]+ : [^\s@:]+ ) @ [\w-]+ (?: \. [\w-]+ )+ /
          | [?&;\#] [\w-]* (?: password | passwd | pwd | pass | token | secret | key | signature | sig | session (?: _?id )? | auth ) = ( [^\s&\#]+ )",
    )
});

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    if !text.contains(['@', '=']) {
        return Vec::new();
    }
    let found = CREDENTIAL.captures_iter(text).filter_map(|groups| groups.iter().skip(1).flatten().next());
    found.map(|credential| credential.range()).collect()
}
