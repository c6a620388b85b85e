use crate::support::citelight;

#[test]
fn every_kind_of_licence_is_carried() {
    let printed = citelight(["licences"]).exits(0).stdout;
    for name in ["The Citelight contributors", "pdfium-render", "preact", "Libertinus", "FreeType", "PDFium Authors"] {
        assert!(printed.contains(name), "{name}");
    }
}
