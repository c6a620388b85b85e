//! Lists the sample matter's files for embedding, so that an installed copy can offer it.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let sample = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("../../../tests/sample");
    println!("cargo::rerun-if-changed={}", sample.display());

    let mut names = vec!["manifest.json".to_owned(), "Opposition (fictional).docx".to_owned()];
    for folder in ["authorities", "input", "report"] {
        for entry in fs::read_dir(sample.join(folder))? {
            names.push(format!("{folder}/{}", entry?.file_name().display()));
        }
    }
    names.sort();
    let list: String =
        names.iter().map(|name| format!("({name:?}, include_bytes!({:?})),", sample.join(name))).collect();
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("sample.rs"), format!("&[{list}]"))?)
}
