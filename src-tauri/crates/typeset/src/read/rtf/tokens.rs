//! Splits RTF into groups, control words and bytes of text.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Open,
    Close,
    /// A control word such as `\fs24`, or a control symbol such as `\~`.
    Word(&'a str, Option<i32>),
    /// In the code page of the present font.
    Text(&'a [u8]),
    /// Written `\'e9`.
    Byte(u8),
}

#[derive(Clone)]
pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        self.take(self.0.iter().position(|byte| !wanted(byte)).unwrap_or(self.0.len()))
    }

    fn control(&mut self) -> Option<Token<'a>> {
        let text = |bytes| str::from_utf8(bytes).unwrap_or_default();
        let name = text(self.take_while(u8::is_ascii_alphabetic));
        if name.is_empty() {
            return Some(match self.take(1) {
                [] => return None,
                b"'" => match self.0.first_chunk::<2>().and_then(|hex| u8::from_str_radix(text(hex), 16).ok()) {
                    Some(byte) => {
                        self.take(2);
                        Token::Byte(byte)
                    }
                    None => Token::Text(b""),
                },
                b"\n" | b"\r" => Token::Word("par", None),
                [escaped @ (b'\\' | b'{' | b'}')] => Token::Byte(*escaped),
                symbol => Token::Word(text(symbol), None),
            });
        }
        let is_negative = matches!(self.0, [b'-', b'0'..=b'9', ..]);
        self.take(is_negative.into());
        let digits = text(self.take_while(u8::is_ascii_digit));
        let value = (!digits.is_empty()).then(|| digits.parse().unwrap_or(i32::MAX) * if is_negative { -1 } else { 1 });
        self.take(self.0.starts_with(b" ").into());
        if name == "bin" {
            // Raw data, in which a brace is not a brace.
            self.take(value.and_then(|count| count.try_into().ok()).unwrap_or(0));
        }
        Some(Token::Word(name, value))
    }

    /// The tokens in the rest of the open group, without passing over them.
    pub fn peek_group(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut depth = 1_usize;
        self.clone().take_while(move |token| {
            match token {
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            depth > 0
        })
    }

    /// Passes over the rest of the open group, up to its closing brace.
    pub fn skip_group(&mut self) {
        let mut depth = 0_usize;
        loop {
            let before = self.0;
            match self.next() {
                None => return,
                Some(Token::Close) if depth == 0 => return self.0 = before,
                Some(Token::Close) => depth -= 1,
                Some(Token::Open) => depth += 1,
                Some(_) => {}
            }
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.take_while(|byte| matches!(byte, b'\r' | b'\n' | 0));
        let text = self.take_while(|byte| !matches!(byte, b'\\' | b'{' | b'}' | b'\r' | b'\n' | 0));
        if !text.is_empty() {
            return Some(Token::Text(text));
        }
        match self.take(1) {
            b"{" => Some(Token::Open),
            b"}" => Some(Token::Close),
            b"\\" => self.control(),
            _ => None,
        }
    }
}
