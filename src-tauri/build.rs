//! Builds the window's interface and its permissions. The command line alone needs neither.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src-tauri/build.rs");
    #[cfg(feature = "window")]
    window::build()?;
    Ok(())
}

#[cfg(feature = "window")]
mod window {
    use std::error::Error;
    use std::fs;
    use std::process::Command;

    use tauri_build::{AppManifest, Attributes};

    pub fn build() -> Result<(), Box<dyn Error>> {
        for input in ["ui/src", "ui/index.html", "ui/package-lock.json", "ui/vite.config.ts", "src-tauri/capabilities"]
        {
            println!("cargo::rerun-if-changed={input}");
        }
        let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
        if modified("ui/node_modules/.package-lock.json") < modified("ui/package-lock.json") {
            npm(&["ci", "--no-audit", "--no-fund"])?;
        }
        npm(&["run", "build"])?;

        let attributes = Attributes::new()
            .capabilities_path_pattern("src-tauri/capabilities/*.json")
            .app_manifest(AppManifest::new().commands(&["ask"]));
        Ok(tauri_build::try_build(attributes)?)
    }

    fn npm(arguments: &[&str]) -> Result<(), Box<dyn Error>> {
        let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
        let status = Command::new(program).args(arguments).current_dir("ui").status().map_err(|cause| {
            format!(
                "npm could not be run ({cause}). Install Node.js 20.19 or later, or build with --no-default-features"
            )
        })?;
        if status.success() { Ok(()) } else { Err(format!("`npm {}` failed in ui/", arguments.join(" ")).into()) }
    }
}
