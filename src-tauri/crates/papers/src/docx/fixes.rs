//! The fixes as a Word table, for a drafter who makes them by hand.

use super::package::{self, TYPES};
use super::xml::{WORD, escaped};
use crate::Error;

/// Each with its width in twentieths of a point. Together they fill a landscape page.
const COLUMNS: [(&str, u32); 6] =
    [("No.", 600), ("Place", 2400), ("Search for", 1900), ("As written", 3200), ("Change to", 2800), ("Why", 3500)];

const CONTENT_TYPES: &str = concat!(
    r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">"#,
    r#"<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>"#,
    r#"<Default Extension="xml" ContentType="application/xml"/>"#,
    r#"<Override PartName="/word/document.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/>"#,
    r#"<Override PartName="/word/styles.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.styles+xml"/>"#,
    r#"<Override PartName="/word/settings.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.settings+xml"/>"#,
    r#"<Override PartName="/word/footer.xml" ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>"#,
    "</Types>"
);
const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const STYLES: &str = concat!(
    r#"<w:docDefaults><w:rPrDefault><w:rPr><w:rFonts w:ascii="Times New Roman" w:hAnsi="Times New Roman" w:cs="Times New Roman"/>"#,
    r#"<w:sz w:val="20"/><w:lang w:val="en-US"/></w:rPr></w:rPrDefault>"#,
    r#"<w:pPrDefault><w:pPr><w:spacing w:after="60"/></w:pPr></w:pPrDefault></w:docDefaults>"#,
    r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>"#,
    r#"<w:style w:type="paragraph" w:styleId="Title"><w:name w:val="Title"/><w:basedOn w:val="Normal"/>"#,
    r#"<w:pPr><w:spacing w:after="100"/></w:pPr><w:rPr><w:b/><w:sz w:val="32"/></w:rPr></w:style>"#,
);
/// Without it Word opens the file in its compatibility mode.
const SETTINGS: &str = r#"<w:compat><w:compatSetting w:name="compatibilityMode" w:uri="http://schemas.microsoft.com/office/word" w:val="15"/></w:compat>"#;
const FOOTER: &str = r#"<w:p><w:pPr><w:jc w:val="center"/></w:pPr><w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple></w:p>"#;
const SECTION: &str = concat!(
    r#"<w:sectPr><w:footerReference w:type="default" r:id="footer"/><w:pgSz w:w="15840" w:h="12240" w:orient="landscape"/>"#,
    r#"<w:pgMar w:top="860" w:right="720" w:bottom="860" w:left="720" w:header="432" w:footer="432" w:gutter="0"/></w:sectPr>"#
);
const BOLD: &str = "<w:b/>";
const QUIET: &str = r#"<w:color w:val="5C5C5C"/>"#;

#[derive(Clone, Debug, Default)]
pub struct Fixes {
    pub title: String,
    /// The paragraphs above the table.
    pub remarks: Vec<String>,
    pub fixes: Vec<Fix>,
}

/// Each entry of a list is a paragraph.
#[derive(Clone, Debug, Default)]
pub struct Fix {
    pub number: usize,
    pub place: String,
    pub authority: String,
    pub search_for: String,
    /// The words before those that change, those words, and the words after.
    pub as_written: Vec<[String; 3]>,
    pub change_to: Vec<[String; 3]>,
    /// Whose change it is.
    pub change_by: String,
    /// Each finding, and what is behind it.
    pub why: Vec<(String, String)>,
}

impl Fixes {
    pub fn docx(&self) -> Result<Vec<u8>, Error> {
        let mut body = format!(r#"<w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr>{}</w:p>"#, run("", &self.title));
        body.extend(self.remarks.iter().map(|remark| paragraph(&[("", remark)])));
        if !self.fixes.is_empty() {
            body += &format!("<w:p/>{}<w:p/>", self.table());
        }
        let part =
            |name: &str, xml: &str| format!(r#"<w:{name} xmlns:w="{WORD}" xmlns:r="{RELATIONSHIPS}">{xml}</w:{name}>"#);
        package::new(&[
            (TYPES, CONTENT_TYPES),
            ("_rels/.rels", &links(&[("officeDocument", "word/document")])),
            ("word/_rels/document.xml.rels", &links(&["styles", "settings", "footer"].map(|kind| (kind, kind)))),
            ("word/document.xml", &part("document", &format!("<w:body>{body}{SECTION}</w:body>"))),
            ("word/styles.xml", &part("styles", STYLES)),
            ("word/settings.xml", &part("settings", SETTINGS)),
            ("word/footer.xml", &part("ftr", FOOTER)),
        ])
    }

    fn table(&self) -> String {
        let rule = |side: &str| format!(r#"<w:{side} w:val="single" w:sz="4" w:space="0" w:color="A6A6A6"/>"#);
        let borders = ["top", "left", "bottom", "right", "insideH", "insideV"].map(rule).concat();
        let margins = ["top", "left", "right"].map(|side| format!(r#"<w:{side} w:w="80" w:type="dxa"/>"#)).concat();
        let grid = COLUMNS.map(|(_, width)| format!(r#"<w:gridCol w:w="{width}"/>"#)).concat();
        let width: u32 = COLUMNS.iter().map(|(_, width)| width).sum();
        let mut table = format!(
            r#"<w:tbl><w:tblPr><w:tblW w:w="{width}" w:type="dxa"/><w:tblBorders>{borders}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#
        );
        table += &row(COLUMNS.map(|(heading, _)| paragraph(&[(BOLD, heading)])), true);
        table.extend(self.fixes.iter().map(|fix| row(fix.cells(), false)));
        table + "</w:tbl>"
    }
}

impl Fix {
    fn cells(&self) -> [String; 6] {
        let wordings = |wordings: &[[String; 3]]| -> String {
            wordings
                .iter()
                .map(|[before, words, after]| paragraph(&[("", before), (BOLD, words), ("", after)]))
                .collect()
        };
        let by = if self.change_by.is_empty() { String::new() } else { paragraph(&[(QUIET, &self.change_by)]) };
        let why = |(finding, detail): &(String, String)| paragraph(&[(BOLD, &format!("{finding}. ")), ("", detail)]);
        [
            paragraph(&[("", &self.number.to_string())]),
            paragraph(&[("", &self.place)]) + &paragraph(&[(QUIET, &self.authority)]),
            paragraph(&[("", &self.search_for)]),
            wordings(&self.as_written),
            wordings(&self.change_to) + &by,
            self.why.iter().map(why).collect(),
        ]
    }
}

fn row(cells: [String; 6], is_head: bool) -> String {
    let (repeats, shading) =
        if is_head { ("<w:tblHeader/>", r#"<w:shd w:val="clear" w:color="auto" w:fill="EFEFEF"/>"#) } else { ("", "") };
    let mut row = format!("<w:tr><w:trPr><w:cantSplit/>{repeats}</w:trPr>");
    for (cell, (_, width)) in cells.iter().zip(COLUMNS) {
        // Word refuses a cell that has no paragraph.
        let content = if cell.is_empty() { "<w:p/>" } else { cell };
        row += &format!(r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>{content}</w:tc>"#);
    }
    row + "</w:tr>"
}

/// Each stretch of words comes with its format.
fn paragraph(runs: &[(&str, &str)]) -> String {
    let runs: String =
        runs.iter().filter(|(_, words)| !words.is_empty()).map(|(format, words)| run(format, words)).collect();
    format!("<w:p>{runs}</w:p>")
}

fn run(format: &str, words: &str) -> String {
    let lines: Vec<_> =
        words.split('\n').map(|line| format!(r#"<w:t xml:space="preserve">{}</w:t>"#, escaped(line))).collect();
    format!("<w:r><w:rPr>{format}</w:rPr>{}</w:r>", lines.join("<w:br/>"))
}

/// Each has its kind for an ID.
fn links(links: &[(&str, &str)]) -> String {
    let link = |(kind, name): &(&str, &str)| {
        format!(r#"<Relationship Id="{kind}" Type="{RELATIONSHIPS}/{kind}" Target="{name}.xml"/>"#)
    };
    let links: String = links.iter().map(link).collect();
    format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>"#
    )
}
