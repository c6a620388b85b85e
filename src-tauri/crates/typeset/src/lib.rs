//! Text, Markdown, HTML, DOCX and RTF laid out as PDF pages.
