/// US Letter pages of 12-point Helvetica. Each line of a page's text is a line on the page: the first has its left end
/// at (72, 72) from the top left, and the rest follow 16 points apart. Latin-1, curly quotes and dashes only.
pub fn pdf(pages: &[&str]) -> Vec<u8> {
    let stream = |page: &&str| {
        let lines: String = page.lines().map(|line| format!("<{}> Tj T*\n", win_ansi_hex(line))).collect();
        format!("BT /F1 12 Tf 16 TL 72 720 Td\n{lines}ET")
    };
    pdf_from_streams(&pages.iter().map(stream).collect::<Vec<_>>())
}

/// US Letter pages with these content streams. `/F1` is Helvetica.
pub fn pdf_from_streams(streams: &[impl AsRef<str>]) -> Vec<u8> {
    let kids: String = (0..streams.len()).map(|page| format!("{} 0 R ", 4 + 2 * page)).collect();
    let mut objects = vec![
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", streams.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>".to_owned(),
    ];
    for stream in streams.iter().map(AsRef::as_ref) {
        objects.push(format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F1 3 0 R >> >> \
             /Contents {} 0 R >>",
            objects.len() + 2
        ));
        objects.push(format!("<< /Length {} >>\nstream\n{stream}\nendstream", stream.len()));
    }
    let size = objects.len() + 1;
    let mut file = "%PDF-1.4\n".to_owned();
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}

fn win_ansi_hex(line: &str) -> String {
    let code = |letter| match letter {
        '…' => 0x85,
        '‘' => 0x91,
        '’' => 0x92,
        '“' => 0x93,
        '”' => 0x94,
        '–' => 0x96,
        '—' => 0x97,
        other => u8::try_from(other).unwrap(),
    };
    line.chars().map(|letter| format!("{:02x}", code(letter))).collect()
}
