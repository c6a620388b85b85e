//! Fonts that draw something other than the letter that was typed: "m" in Symbol is "μ".

/// Word keeps a symbol font's characters from here on, in the private-use area.
const PRIVATE: u32 = 0xF000;
/// In the tables below, a piece of a large bracket or the like, with no character of its own.
const UNKNOWN: char = '\u{fffd}';

/// Adobe's Symbol encoding, from 0x21 and from 0xA0.
const SYMBOL_LOW: &str =
    "!∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…��↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑�����������⟩∫";
/// WordPerfect's character set 4, from 0x21.
const TYPOGRAPHIC: &str = "●○■•*¶§¡¿«»£¥₧ƒªº½¼¢²ⁿ®©¤¾³‛’‘‟”“–—‹›○□†‡™℠℞●◦■▪□▫–ﬀﬃﬄﬁﬂ…$₣₢₠₤‚„⅓⅔⅛⅜⅝⅞";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    WordPerfectTypographic,
    WordPerfectMaths,
    /// Its characters are not letters, and Citelight has no table of them.
    Other,
}

impl SymbolFont {
    pub fn named(name: &str) -> Option<Self> {
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase();
        let others =
            ["wingdings", "webdings", "zapfdingbats", "itczapfdingbats", "monotypesorts", "marlett", "mtextra"];
        let word_perfect = ["wpmath", "wpiconic", "wpgreek", "wpmultinational", "wpphonetic", "wpbox", "wpcyrillic"];
        match name.as_str() {
            "symbol" | "symbolmt" | "mtsymbol" | "symbolps" => Some(Self::Symbol),
            "wingdings" => Some(Self::Wingdings),
            "wingdings2" => Some(Self::Wingdings2),
            "wptypographicsymbols" => Some(Self::WordPerfectTypographic),
            "wpmatha" => Some(Self::WordPerfectMaths),
            _ if others.iter().chain(&word_perfect).any(|family| name.starts_with(family)) => Some(Self::Other),
            _ => None,
        }
    }

    /// What the font draws for a character. One that is not known stays private, so that it is reported as missing
    /// and never taken for the letter.
    pub fn shows(self, typed: char) -> char {
        let Ok(code) = u8::try_from(u32::from(typed).checked_sub(PRIVATE).unwrap_or(typed.into())) else {
            return typed;
        };
        if code <= b' ' || typed == '\u{a0}' {
            return char::from(code);
        }
        self.character(code).unwrap_or_else(|| private(code))
    }

    fn character(self, code: u8) -> Option<char> {
        let from = |table: &str, first: u8| table.chars().nth(usize::from(code - first)).filter(|it| *it != UNKNOWN);
        match (self, code) {
            (Self::Symbol, 0xA0..) => from(SYMBOL_HIGH, 0xA0),
            (Self::Symbol, _) => from(SYMBOL_LOW, 0x21),
            (Self::WordPerfectTypographic, _) => from(TYPOGRAPHIC, 0x21),
            (Self::WordPerfectMaths, 0x43) => Some('•'),
            (Self::WordPerfectMaths, 0x45) => Some('°'),
            (Self::WordPerfectMaths, 0x46) => Some('μ'),
            (Self::Wingdings, 0x6F..=0x72 | 0xA8) | (Self::Wingdings2, 0x2A | 0xA3) => Some('☐'),
            (Self::Wingdings, 0xFE) | (Self::Wingdings2, 0x52) => Some('☑'),
            (Self::Wingdings, 0x78 | 0xFD) | (Self::Wingdings2, 0x51 | 0x53 | 0x54) => Some('☒'),
            (Self::Wingdings, 0xFC) | (Self::Wingdings2, 0x50) => Some('✓'),
            (Self::Wingdings, 0xFB) | (Self::Wingdings2, 0x4F) => Some('✗'),
            (Self::Wingdings, _) => wingding(code),
            _ => None,
        }
    }
}

pub fn private(code: u8) -> char {
    char::from_u32(PRIVATE + u32::from(code)).unwrap_or(UNKNOWN)
}

pub fn is_private(character: char) -> bool {
    matches!(character, '\u{e000}'..='\u{f8ff}')
}

fn wingding(code: u8) -> Option<char> {
    Some(match code {
        0x28 => '☎',
        0x4A => '☺',
        0x4C => '☹',
        0x6C => '●',
        0x6E => '■',
        0x75 => '◆',
        0x76 => '❖',
        0x9F => '•',
        0xA1 => '○',
        0xA7 => '▪',
        0xAB => '★',
        0xD8 => '➢',
        0xDF | 0xE7 => '←',
        0xE0 | 0xE8 => '→',
        _ => return None,
    })
}
