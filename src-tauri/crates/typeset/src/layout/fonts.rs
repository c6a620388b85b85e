//! The bundled fonts. No system font is ever used, so pages come out alike on every machine.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use parley::FontContext;
use parley::fontique::{
    Blob, Charmap, Collection, CollectionOptions, FontInfo, FontInfoOverride, SourceCache, SourceId, SourceInfo,
    SourceKind,
};

/// Places in `typst_assets::fonts()`, each with the name that it has here. A test holds them to their real names.
/// After Libertinus Serif's four faces come New Computer Modern Math and DejaVu Sans Mono, for what those lack.
const FACES: [(usize, &str); 6] =
    [(0, "regular"), (1, "bold"), (2, "italic"), (3, "bold italic"), (8, "maths"), (16, "mono")];
/// The faces that stand in for any style, as places in `FACES`.
const STAND_INS: [usize; 3] = [0, 4, 5];

struct Face {
    data: &'static [u8],
    blob: Blob<u8>,
    name: &'static str,
    charmap: Charmap<'static>,
}

static BUNDLED: LazyLock<Vec<Face>> = LazyLock::new(|| {
    let face = |(index, name)| {
        let data = typst_assets::fonts().nth(index)?;
        let blob = Blob::new(Arc::new(data));
        let font = FontInfo::from_source(SourceInfo::new(SourceId::new(), SourceKind::Memory(blob.clone())), 0)?;
        Some(Face { data, blob, name, charmap: font.charmap_index().charmap(data)? })
    };
    FACES.into_iter().filter_map(face).collect()
});

/// The face that has the character as one glyph. Left to itself the shaper would build an accented letter from two,
/// and PDFium would read that letter twice.
pub fn face_for(character: char, bold: bool, italic: bool) -> Option<&'static str> {
    let styled = usize::from(bold) + 2 * usize::from(italic);
    let has_it = |face: &&Face| character.is_ascii() || face.charmap.map(character).is_some_and(|glyph| glyph != 0);
    [styled].into_iter().chain(STAND_INS).filter_map(|index| BUNDLED.get(index)).find(has_it).map(|face| face.name)
}

pub fn can_draw(character: char) -> bool {
    // A private-use character means something else in our fonts than in the author's.
    let is_private = matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    !character.is_control() && !is_private && face_for(character, false, false).is_some()
}

pub fn context() -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    for face in BUNDLED.iter() {
        let named = FontInfoOverride { family_name: Some(face.name), ..FontInfoOverride::default() };
        collection.register_fonts(face.blob.clone(), Some(named));
    }
    FontContext { collection, source_cache: SourceCache::default() }
}

/// The same faces for the PDF, by the identity that the shaper knows them by.
pub fn for_pdf() -> HashMap<u64, krilla::text::Font> {
    BUNDLED.iter().filter_map(|face| Some((face.blob.id(), krilla::text::Font::new(face.data.into(), 0)?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faces_are_the_ones_meant() {
        let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
        let mut describe = |face: &Face| {
            let (family, fonts) = collection.register_fonts(face.blob.clone(), None).remove(0);
            format!("{} {} {}", collection.family_name(family).unwrap(), fonts[0].weight().value(), fonts[0].style())
        };
        let expected = [
            "Libertinus Serif 400 normal",
            "Libertinus Serif 700 normal",
            "Libertinus Serif 400 italic",
            "Libertinus Serif 700 italic",
            "NewComputerModern Math 400 normal",
            "DejaVu Sans Mono 400 normal",
        ];
        assert_eq!(BUNDLED.iter().map(&mut describe).collect::<Vec<_>>(), expected);
        assert!(can_draw(char::REPLACEMENT_CHARACTER));
    }
}
