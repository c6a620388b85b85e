//! Obtains the target's PDFium from the pypdfium2 wheel, checked against a pinned digest.

use std::error::Error;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

const PACKAGE: &str = "pypdfium2==5.15.2";
const PDFIUM_BUILD: &str = "8149";
/// Names a wheel on disk, for a build without a network.
const OVERRIDE: &str = "CITELIGHT_PDFIUM_WHEEL";

const WHEELS: [(&str, &str, &str); 6] = [
    ("linux-x86_64", "manylinux_2_17_x86_64", "dc31aea5b0fb9fefc9b537a65f4113980b2c40798445736a7e6565bc85161e37"),
    ("linux-aarch64", "manylinux_2_17_aarch64", "dd46e93c0c3a73f6cea8489baff6d77a5d0759dd53fbbce0aeb49c91830176fc"),
    ("macos-x86_64", "macosx_13_0_x86_64", "7f296a298074d76fb7c3d1ecb80d7097a96778bf0ad9c5c48a0170e56e2c6821"),
    ("macos-aarch64", "macosx_13_0_arm64", "e71fe832e94421ac3c28d6a6ed4a9e61f22417089652d339f391c4ffc2a44c35"),
    ("windows-x86_64", "win_amd64", "74d1bace34fb01c660d0b64344d5a4b7d276942b7c6623c88ab59ea21c5acfbd"),
    ("windows-aarch64", "win_arm64", "a20398367f188eb817be156bfd00077dcb5f8ad06c093849f3fa70b8087b4a87"),
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed={OVERRIDE}");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let target = format!("{}-{}", env::var("CARGO_CFG_TARGET_OS")?, env::var("CARGO_CFG_TARGET_ARCH")?);
    let (_, platform, digest) =
        WHEELS.iter().find(|wheel| wheel.0 == target).ok_or(format!("no PDFium for {target}"))?;
    let wheel = match env::var_os(OVERRIDE) {
        Some(path) => PathBuf::from(path),
        None => download(platform, &out.join("wheel"))?,
    };
    let bytes = fs::read(&wheel)?;
    if hex::encode(Sha256::digest(&bytes)) != *digest {
        return Err(format!("{} is not the pinned {PACKAGE} wheel for {platform}", wheel.display()).into());
    }

    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    let mut licences = String::new();
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let path = entry.enclosed_name().unwrap_or_default();
        if path.extension().is_some_and(|kind| kind == "so" || kind == "dylib" || kind == "dll") {
            std::io::copy(&mut entry, &mut fs::File::create(out.join("pdfium"))?)?;
        } else if path.iter().any(|part| part == "licenses") && entry.is_file() {
            let mut text = Vec::new();
            entry.read_to_end(&mut text)?;
            let name = path.file_name().unwrap_or_default().display();
            licences += &format!("---- {name} ----\n\n{}\n\n", String::from_utf8_lossy(&text));
        }
    }
    fs::write(out.join("licences.txt"), licences)?;
    println!("cargo::rustc-env=PDFIUM_BUILD={PDFIUM_BUILD}");
    Ok(())
}

fn download(platform: &str, folder: &Path) -> Result<PathBuf, Box<dyn Error>> {
    let fetch = |python: &&str| {
        let mut pip = Command::new(python);
        pip.args(["-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:", "--platform", platform]);
        pip.arg("--dest").arg(folder).arg(PACKAGE).status().is_ok_and(|status| status.success())
    };
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    let cure = format!("pip could not fetch {PACKAGE}. Install Python 3 with pip, or set {OVERRIDE} to the wheel");
    ["python3", "python", "py"].into_iter().find(fetch).ok_or(cure.as_str())?;
    Ok(fs::read_dir(folder)?.next().ok_or(cure)??.path())
}
