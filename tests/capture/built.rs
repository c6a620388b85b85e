//! PDFs with annotations, and sources opened through the library.

use capture::{Engine, Error, Finding, Settings, Source, Watch};

/// One page, which inherits its size and its fonts. `/F1` is Helvetica and `/F2` is Courier.
#[derive(Clone, Default)]
pub struct Built {
    content: Vec<u8>,
    filter: &'static str,
    catalogue: String,
    page: String,
    annotations: String,
    /// Numbered from 7.
    objects: Vec<String>,
}

pub fn line(x: u32, y: u32, words: &str) -> String {
    format!("BT /F1 12 Tf {x} {y} Td ({words}) Tj ET ")
}

impl Built {
    pub fn new(content: &str) -> Self {
        Self { content: content.into(), ..Self::default() }
    }

    pub fn deflated(content: Vec<u8>) -> Self {
        Self { content, filter: "/Filter /FlateDecode", ..Self::default() }
    }

    pub fn catalogue(self, entries: &str) -> Self {
        Self { catalogue: entries.to_owned(), ..self }
    }

    pub fn page(self, entries: &str) -> Self {
        Self { page: entries.to_owned(), ..self }
    }

    pub fn object(mut self, object: &str) -> Self {
        self.objects.push(object.to_owned());
        self
    }

    /// Its appearance, if it is given one, is drawn from its own lower left corner.
    pub fn annotation(mut self, entries: &str, [left, bottom, right, top]: [u32; 4], appearance: &str) -> Self {
        let mut drawn = String::new();
        if !appearance.is_empty() {
            drawn = format!("/AP << /N {} 0 R >>", 7 + self.objects.len());
            self.objects.push(format!(
                "<< /Subtype /Form /BBox [0 0 {} {}] /Resources << /Font << /F1 3 0 R >> >> /Length {} >>\nstream\n{appearance}\nendstream",
                right - left,
                top - bottom,
                appearance.len()
            ));
        }
        self.annotations += &format!("{} 0 R ", 7 + self.objects.len());
        self.object(&format!("<< /Type /Annot /F 4 /Rect [{left} {bottom} {right} {top}] {drawn} {entries} >>"))
    }

    pub fn bytes(&self) -> Vec<u8> {
        let Self { content, filter, catalogue, page, annotations, .. } = self;
        let font = |name| format!("<< /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>");
        let stream = format!("<< /Length {} {filter} >>\nstream\n", content.len());
        let mut objects: Vec<Vec<u8>> = vec![
            format!("<< /Type /Catalog /Pages 2 0 R {catalogue} >>").into(),
            "<< /Type /Pages /Kids [5 0 R] /Count 1 /MediaBox [0 0 600 900] \
             /Resources << /Font << /F1 3 0 R /F2 4 0 R >> >> >>"
                .into(),
            font("Helvetica").into(),
            font("Courier").into(),
            format!("<< /Type /Page /Parent 2 0 R /Contents 6 0 R /Annots [{annotations}] {page} >>").into(),
            [stream.as_bytes(), content, b"\nendstream"].concat(),
        ];
        objects.extend(self.objects.iter().map(|object| object.clone().into()));
        let size = objects.len() + 1;
        let (mut file, mut table) = (b"%PDF-1.7\n".to_vec(), format!("xref\n0 {size}\n0000000000 65535 f \n"));
        for (number, object) in (1..).zip(objects) {
            table += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
        }
        let trailer = format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len());
        [file, table.into(), trailer.into()].concat()
    }

    pub fn open(&self) -> Source {
        open("case.pdf", self.bytes()).unwrap()
    }
}

pub fn settings() -> Settings {
    Settings { worker: Some(env!("CARGO_BIN_EXE_citelight").into()), ..Settings::default() }
}

pub fn open(name: &str, bytes: impl AsRef<[u8]>) -> Result<Source, Error> {
    open_with(&Engine::new(settings()), name, bytes)
}

pub fn open_with(engine: &Engine, name: &str, bytes: impl AsRef<[u8]>) -> Result<Source, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    engine.open(handoff::Folder::open(folder.path()).unwrap().read(name).unwrap())
}

pub fn seek(source: &Source, excerpt: &str) -> Finding {
    source.seek(excerpt, None, &Watch::default())
}

pub fn words(source: &Source) -> String {
    source.words_on(1).unwrap().into_iter().map(|word| word.text).collect::<Vec<_>>().join(" ")
}

pub fn pixels(source: &Source) -> image::RgbImage {
    image::load_from_memory(&source.page_png(1, 2.0).unwrap()).unwrap().to_rgb8()
}
