//! The English and legal words that the checks know. Each list is in lower case, separated by spaces.

pub(crate) fn listed(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// Words whose period ends no sentence.
pub(crate) const ABBREVIATIONS: &str = "v vs no nos inc co corp ltd llc bros mr mrs ms dr prof hon jr sr st cf eg ie al \
    cir ct app supp fed civ crim evid proc stat reg regs const amend art arts sec secs ch cl para paras pp op ed vol \
    dist div dept dep ass assn ins mut nat natl gen rev ann cal tex fla ill mass mich pa va wash jan feb mar apr aug \
    sep sept oct nov dec compl dkt doc ex exh tr decl aff mot mem br def defs pl pls cong pub rel seq viz";

pub(crate) const NEGATIONS: &str = "not no never neither nor none nothing nobody nowhere cannot";

/// Words that can stand for a negation, as "fails to" does for "does not", but are too common to raise an alarm.
pub(crate) const NEAR_NEGATIONS: &str = "without fail fails failed failing lack lacks lacked lacking unable absent";

pub(crate) const NEGATIVE_PREFIXES: &str = "un in im il ir non dis";

/// Words that open a clause of its own.
pub(crate) const SUBORDINATORS: &str =
    "who whom whose which that when where if because although though while whereas since unless whether as";

/// Words that close one clause and open another. "Or" is not one: a negation reaches past it.
pub(crate) const CONJUNCTIONS: &str = "and but so yet";

pub(crate) const ADVERBS: &str =
    "always ever also even yet still then thus therefore however often itself alone per se";

/// Words that leave a phrase unfinished, so that it must run on into the next word.
pub(crate) const UNFINISHED: &str = "a an the any every such to of in on at by for from with as that than or be been \
    being is are was were have has had do does did may must can could shall should will would need his her its their";

/// Limits that qualify a statement from anywhere later in its sentence.
pub(crate) const LIMITS: &[&str] = &[
    "but",
    "unless",
    "except",
    "excepting",
    "only if",
    "only when",
    "only where",
    "only to the extent",
    "provided that",
    "provided however",
    "so long as",
    "as long as",
    "subject to",
    "save that",
    "save where",
    "on condition",
];

/// Limits that count only where they come next.
pub(crate) const NEXT_LIMITS: &str =
    "if only when where until absent although though yet however provided insofar save notwithstanding";

/// The words in lower case that a citation may hold.
pub(crate) const CITATION_WORDS: &str = "v vs see also e g cf accord generally compare with but and at of the for in re \
    ex rel et al seq id ibid supra infra ante post slip op n nn p pp para paras art ch cl ed quoting citing cert \
    denied granted aff'd rev'd sub nom on other grounds de";

/// Words that only a citation holds.
pub(crate) const CITATION_SIGNS: &str = "v id ibid supra infra ante § ¶";

/// The words that may stand between a sentence and its citation.
pub(crate) const SIGNALS: &str = "see also e g cf accord generally but compare quoting citing per";

/// What a spelled number or ordinal counts.
pub(crate) fn number(word: &str) -> Option<u64> {
    const SMALL: [&str; 2] = [
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
         seventeen eighteen nineteen",
        "zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth \
         fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
    ];
    let place = |list: &str| list.split(' ').zip(0u64..).find(|(entry, _)| *entry == word).map(|(_, place)| place);
    SMALL
        .into_iter()
        .find_map(place)
        .or_else(|| place("twenty thirty forty fifty sixty seventy eighty ninety hundred").map(|tens| 20 + 10 * tens))
        .or_else(|| place("thousand million billion trillion").map(|power| 1000u64.pow(power as u32 + 1)))
}
