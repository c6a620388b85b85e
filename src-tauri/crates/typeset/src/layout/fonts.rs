//! The bundled fonts. No system font is ever used, so pages come out alike on every machine.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use parley::fontique::{Blob, Charmap, Collection, CollectionOptions, FontInfoOverride, SourceCache};
use parley::{FontContext, FontFamily, FontFamilyName};

/// Places in `typst_assets::fonts()`, each with the family that it joins here. A test holds them to their names.
/// After Libertinus Serif's four faces come upright faces for what they lack: its own, then New Computer Modern's
/// mathematics, then DejaVu Sans Mono.
const FACES: [(usize, &str); 7] =
    [(0, "serif"), (1, "serif"), (2, "serif"), (3, "serif"), (0, "roman"), (8, "maths"), (16, "mono")];

struct Face {
    data: &'static [u8],
    blob: Blob<u8>,
    family: &'static str,
}

static BUNDLED: LazyLock<Vec<Face>> = LazyLock::new(|| {
    let face = |(index, family)| {
        let data = typst_assets::fonts().nth(index)?;
        Some(Face { data, blob: Blob::new(Arc::new(data)), family })
    };
    FACES.into_iter().filter_map(face).collect()
});

/// The upright faces' maps, since those faces stand in for every style.
static CHARMAPS: LazyLock<Vec<Charmap<'static>>> = LazyLock::new(|| {
    let mut collection = context().collection;
    let charmap =
        |face: &Face| collection.family_by_name(face.family)?.default_font()?.charmap_index().charmap(face.data);
    BUNDLED.iter().filter(|face| face.family != "serif").filter_map(charmap).collect()
});

pub fn can_draw(character: char) -> bool {
    // A private-use character means something else in our fonts than in the author's.
    let is_private = matches!(character, '\u{e000}'..='\u{f8ff}' | '\u{f0000}'..);
    let is_mapped = || CHARMAPS.iter().any(|map| map.map(character).is_some_and(|glyph| glyph != 0));
    !character.is_control() && (character.is_ascii() || (!is_private && is_mapped()))
}

pub fn context() -> FontContext {
    let mut collection = Collection::new(CollectionOptions { shared: false, system_fonts: false });
    for face in BUNDLED.iter() {
        let named = FontInfoOverride { family_name: Some(face.family), ..FontInfoOverride::default() };
        collection.register_fonts(face.blob.clone(), Some(named));
    }
    FontContext { collection, source_cache: SourceCache::default() }
}

pub fn families() -> FontFamily<'static> {
    let mut names: Vec<_> = FACES.iter().map(|(_, family)| FontFamilyName::named(family)).collect();
    names.dedup();
    FontFamily::List(Cow::Owned(names))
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
            "Libertinus Serif 400 normal",
            "NewComputerModern Math 400 normal",
            "DejaVu Sans Mono 400 normal",
        ];
        assert_eq!(BUNDLED.iter().map(&mut describe).collect::<Vec<_>>(), expected);
        assert!(can_draw(char::REPLACEMENT_CHARACTER));
    }
}
