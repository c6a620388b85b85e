use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;

use super::*;

const CLEAN: &str = "citation,source,excerpt,locator\nAmes § 2,ames.txt,\"a tenant’s notice, in writing\",4\n";

fn open_as(name: &str, bytes: &[u8]) -> Result<Run, OpenError> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("ames.txt"), "text").unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Run::open(&folder.path().join(name), &Default::default())
}

fn csv(text: &str) -> Run {
    open_as("table.csv", text.as_bytes()).unwrap()
}

fn rows(run: &Run) -> Vec<(String, model::Wording, Support)> {
    run.items().iter().map(|item| (item.id.to_string(), item.wording.clone(), item.support)).collect()
}

/// A workbook whose one sheet has these rows, in Excel's XML. Style 1 is a date, 2 a time and 3 a duration.
fn workbook(rows: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind, target| {
        format!(r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>"#),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="20"/><xf numFmtId="46"/></cellXfs></styleSheet>"#.into(),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn text_cells(texts: &[&str]) -> String {
    texts.iter().map(|text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let clean = csv(CLEAN);
    assert_eq!(clean.items()[0].excerpt(), Some("a tenant’s notice, in writing"));
    assert_eq!((clean.items()[0].support, clean.coverage()), (Support::UserSupplied, Coverage::NotAssessed));
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("```csv\n{CLEAN}```\n"),
        format!("Evidence for the reply,,,\n\n{},,,\n\n", CLEAN.replace("locator\n", "locator\n,,,\n")),
        "sep=;\nLOCATOR; Excerpt ;Notes;Source;Citation\n4;a tenant’s notice, in writing;ask;ames.txt ; Ames § 2"
            .into(),
        "citation\tsource\texcerpt\tlocator\nAmes § 2\tames.txt\ta tenant’s notice, in writing\t4\n".into(),
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        assert_eq!(rows(&open_as("T.CSV", &bytes).unwrap()), rows(&clean), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_workbook_gives_numbers_and_dates_as_typed_and_ignores_a_far_cell() {
    let header = text_cells(&["citation", "source", "excerpt", "locator", "date", "current"]);
    let row = text_cells(&["Ames", "ames.txt", "notice"])
        + r#"<c><v>4</v></c><c s="1"><v>45352</v></c><c t="b"><v>1</v></c>"#;
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let run =
        open_as("t.xlsx", &workbook(&format!(r#"<row r="3">{header}</row><row r="5">{row}</row>{far}"#))).unwrap();
    assert_eq!(
        rows(&run),
        rows(&csv("citation,source,excerpt,locator,date,current\nAmes,ames.txt,notice,4,2024-03-01,yes"))
    );
    assert_eq!(run.items()[0].stated.as_ref().unwrap().row_number, 5);
}

#[test]
fn a_faulty_row_is_named_by_its_number_and_spoils_no_other() {
    for (row, words) in [
        (",ames.txt,notice,", "no citation"),
        ("Bell,ames.pdf,notice,", "The nearest is \"ames.txt\""),
        ("Bell,amse.txt,notice,", "The nearest is \"ames.txt\""),
        ("Bell,../ames.txt,notice,", "\"..\""),
        ("Bell,ames.txt,notice,perhaps", "neither yes nor no"),
        ("Bell,ames.txt,notice, in writing,no", "more cells"),
        ("Bell,ames.txt,\"notice,\nCole,ames.txt,rent,", "never closed"),
    ] {
        let run =
            csv(&format!("citation,source,excerpt,current\r\nAmes,ames.txt,\"two\r\nlines\",Yes\r\n\r\n{row}\r\n"));
        let [problem] = run.problems() else { panic!("{row}: {:?}", run.problems()) };
        assert!(problem.message.starts_with("Row 4: ") && problem.message.contains(words), "{}", problem.message);
        assert!(run.items()[0].excerpt_source().is_ok() && run.items()[1].excerpt_source().is_err(), "{row}");
    }
}

#[test]
fn a_stated_status_is_kept_and_raises_nothing() {
    let run = csv("citation,source,excerpt,url,status\nReport,,rents rose,https://example.org/r,VERIFIED by me");
    let item = &run.items()[0];
    assert_eq!((item.support, item.url()), (Support::UserSupplied, Some("https://example.org/r")));
    assert_eq!(item.stated.as_ref().unwrap().status.as_deref(), Some("VERIFIED by me"));
    assert!(run.is_valid());
}

#[test]
fn evidence_ids_survive_re_sorting() {
    let mut lines =
        ["Ames,ames.txt,notice,p. 2", "Ames,ames.txt,notice,p. 1", "Bell,ames.txt,rent,", "Bell,ames.txt,rent,"];
    let read = |lines: &[&str]| -> HashMap<_, _> {
        let run = csv(&format!("citation,source,excerpt,locator\n{}", lines.join("\n")));
        rows(&run).into_iter().map(|(id, row, _)| (id, row)).collect()
    };
    let before = read(&lines);
    lines.reverse();
    assert_eq!((before.len(), &before), (4, &read(&lines)));
    assert!(before.keys().all(|id| id.starts_with("table:")));
}

#[test]
fn what_is_no_table_is_refused_with_the_cause() {
    for (name, text, words) in [
        ("t.csv", "", "headings citation, source and excerpt"),
        ("t.csv", "case,file,quote\na,b,c", "headings citation, source and excerpt"),
        ("t.csv", "citation,source,excerpt,Source\n", "two columns headed \"source\""),
        ("t.xlsx", CLEAN, "not an Excel workbook"),
    ] {
        let error = open_as(name, text.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_starter_table_lists_the_documents_and_opens_as_a_run() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("cases")).unwrap();
    for name in ["=SUM(1).pdf", "cases/Ames, § 2.docx", "cases/~$Ames.docx", ".hidden.pdf", "old.csv"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let table = starter_table(folder.path()).unwrap();
    assert!(String::from_utf8_lossy(&table).contains("\n'=SUM(1),'=SUM(1).pdf,"));
    fs::write(folder.path().join("new.csv"), table).unwrap();
    let run = Run::open(&folder.path().join("new.csv"), &Default::default()).unwrap();
    assert_eq!(run.items().iter().map(|item| &item.written).collect::<Vec<_>>(), ["=SUM(1)", "Ames, § 2"]);
    assert!(run.is_valid());
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn a_typed_path_leads_to_the_one_file_that_fits() {
    let folder =
        folder_of(&[("Cases/Ames.pdf", "a"), ("Pen\u{303}a.pdf", "b"), ("A/Bell.pdf", "c"), ("B/Bell.pdf", "d")]);
    let open = |typed: &str| {
        let table = format!("citation,source,excerpt\nAmes,\"{}\",notice", typed.replace('"', "\"\""));
        fs::write(folder.path().join("t.csv"), table).unwrap();
        Run::open(&folder.path().join("t.csv"), &Default::default()).unwrap()
    };
    let whole = format!("\"{}\"", folder.path().canonicalize().unwrap().join("Cases/Ames.pdf").display());
    let spellings =
        ["Cases\\Ames.pdf", "./Cases/Ames.pdf", ".\\cases\\AMES.PDF", "Cases//Ames.pdf", "Ames.pdf", &whole];
    for (typed, text) in spellings.map(|typed| (typed, "a")).into_iter().chain([("Peña.pdf", "b")]) {
        let run = open(typed);
        let source = run.read_source(&run.contents().citations[0].source().expect(typed).source_id).unwrap();
        assert_eq!(source.bytes().as_slice(), text.as_bytes(), "{typed}");
    }
    for (typed, words) in [
        ("Bell.pdf", "More than one file fits: \"A/Bell.pdf\", \"B/Bell.pdf\""),
        ("Statutes/Ames.pdf", "The nearest is \"Cases/Ames.pdf\""),
        ("..\\Ames.pdf", "\"..\""),
    ] {
        assert!(open(typed).problems()[0].message.contains(words), "{:?}", open(typed).problems());
    }
}

#[test]
fn a_row_with_no_file_yet_spoils_nothing() {
    let table = "citation,source,excerpt\nA,Exhibit 11.pdf,x\nB,Exhibit 12.pdf,x\nC,,x\nD,cole.pdf,x";
    let folder = folder_of(&[("Exhibit 11.pdf", ""), ("t.csv", table)]);
    let run = Run::open(&folder.path().join("t.csv"), &Default::default()).unwrap();
    let bars: Vec<_> = run.items().iter().map(|item| item.bar).collect();
    assert_eq!(bars, [None, Some(model::NoSource::NotSupplied), bars[1], bars[1]]);
    assert!(run.is_valid() && run.items()[1].account.reason.contains("\"Exhibit 12.pdf\", is not supplied"));
}

#[test]
fn a_folder_opens_as_its_only_table() {
    let folder =
        folder_of(&[("Ames appeal/ames.txt", "text"), ("Ames appeal/rents.csv", "a,b"), ("Ames appeal/t.txt", CLEAN)]);
    let path = folder.path().join("Ames appeal");
    let run = Run::open(&path, &Default::default()).unwrap();
    assert_eq!((run.contents().name(), rows(&run)), ("Ames appeal", rows(&csv(CLEAN))));
    assert_eq!(rows(&Run::open(&path.join("t.txt"), &Default::default()).unwrap()), rows(&run));
    fs::write(path.join("u.csv"), CLEAN).unwrap();
    assert!(matches!(Run::open(&path, &Default::default()), Err(OpenError::SeveralTables(both)) if both.len() == 2));
}

#[test]
fn a_locator_that_a_spreadsheet_converted_is_read_back_or_named() {
    let open = |cell: &str| {
        let (header, row) =
            (text_cells(&["citation", "source", "excerpt", "locator"]), text_cells(&["Ames", "ames.txt", "x"]));
        open_as("t.xlsx", &workbook(&format!(r#"<row r="1">{header}</row><row r="2">{row}{cell}</row>"#))).unwrap()
    };
    for (style, minutes, typed) in [(2, 12 * 60 + 5, "12:5"), (3, 145 * 60 + 23, "145:23"), (2, 24 * 60 + 1, "24:1")] {
        let run = open(&format!(r#"<c s="{style}"><v>{}</v></c>"#, f64::from(minutes) / 1440.0));
        assert_eq!((run.items()[0].pinpoint.as_deref(), run.is_valid()), (Some(typed), true));
    }
    assert!(open(r#"<c s="1"><v>45356</v></c>"#).problems()[0].message.contains("in cell D2, was turned into a date"));
    for (locator, warnings) in [("45:03:00", 1), ("12:05:00 PM", 1), ("5-Mar", 1), ("12:5-13:2", 0), ("3-5", 0)] {
        let run = csv(&format!("citation,source,excerpt,locator\nAmes,ames.txt,x,{locator}"));
        assert_eq!(run.warnings().iter().filter(|warning| warning.contains("cell D2")).count(), warnings, "{locator}");
    }
}
