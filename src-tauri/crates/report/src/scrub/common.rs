//! Words so usual in legal prose that by themselves they name nothing and give nothing away.

use std::collections::HashSet;
use std::sync::LazyLock;

const WORDS: &str = "\
    a about above according accordingly after again against all also although always am an and any are as at be because \
    been before being below between both but by can cannot case could court defendant defendants did do does done down dr \
    during each either even every first for from further had has have he her here hers him his how however i id if in \
    indeed instead into is it its itself just last may me might more moreover most mr mrs ms much must my neither never \
    next no none nor not nothing now of off on once one only or order other our out over own page parties party per \
    plaintiff plaintiffs please rather said same second section see shall she should since so some still such than that \
    the their them then there therefore these they third this those though through thus to today too twice two under \
    unless until up upon us very was we were what when where whether which while who whom whose why will with within \
    without would yes yesterday yet you your";

static COMMON: LazyLock<HashSet<&str>> = LazyLock::new(|| WORDS.split_whitespace().collect());

/// In any letter case, and whatever punctuation is round it.
pub fn is_common(word: &str) -> bool {
    COMMON.contains(word.trim_matches(|letter: char| !letter.is_alphanumeric()).to_lowercase().as_str())
}
