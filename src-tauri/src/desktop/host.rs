//! Native dialogs, the clipboard and other programs, on the desk's behalf.

use std::path::PathBuf;

use desk::{Clip, Event, Failure, Host, Pick, Show, Theme};
use tauri::image::Image;
use tauri::{AppHandle, Emitter, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_opener::OpenerExt;

use crate::menus;

const WINDOW: &str = "main";

pub struct Native(pub AppHandle);

/// It can fail only once the window has closed, when there is nobody left to tell.
pub fn tell(app: &AppHandle, event: Event) {
    let _ = app.emit("desk", event);
}

pub fn native(theme: Theme) -> Option<tauri::Theme> {
    match theme {
        Theme::System => None,
        Theme::Light => Some(tauri::Theme::Light),
        Theme::Dark => Some(tauri::Theme::Dark),
    }
}

impl Host for Native {
    fn tell(&self, event: Event) {
        tell(&self.0, event);
    }

    fn pick(&self, title: &str, pick: Pick) -> Option<PathBuf> {
        let dialog = self.0.dialog().file().set_title(title).set_parent(&self.0.get_webview_window(WINDOW)?);
        let picked = match pick {
            Pick::Folder => dialog.blocking_pick_folder(),
            Pick::File { extensions: [], .. } => dialog.blocking_pick_file(),
            Pick::File { kind, extensions } => dialog.add_filter(kind, extensions).blocking_pick_file(),
            Pick::Save { suggested } => {
                let name = suggested.file_name()?.to_string_lossy();
                dialog.set_directory(suggested.parent()?).set_file_name(name).blocking_save_file()
            }
        };
        picked?.into_path().ok()
    }

    fn copy(&self, clip: Clip) -> Result<(), Failure> {
        let clipboard = self.0.clipboard();
        let copied = match clip {
            Clip::Text(text) => clipboard.write_text(text),
            Clip::Html { html, text } => clipboard.write_html(html, Some(text)),
            Clip::Image { rgba, width, height } => clipboard.write_image(&Image::new_owned(rgba, width, height)),
        };
        copied.map_err(Failure::to("use the clipboard"))
    }

    fn show(&self, what: Show) -> Result<(), Failure> {
        let (opener, default) = (self.0.opener(), None::<&str>);
        let shown = match what {
            Show::Link(link) => opener.open_url(link, default),
            Show::File(path) => opener.open_path(path.to_string_lossy(), default),
            Show::InFolder(path) => opener.reveal_item_in_dir(path),
        };
        shown.map_err(Failure::to("open it in another program"))
    }

    fn quit(&self) {
        self.0.exit(0);
    }

    fn set_theme(&self, theme: Theme) {
        let _ = self.0.get_webview_window(WINDOW).map(|window| window.set_theme(native(theme)));
    }

    /// A title or menu that is out of date is no reason to fail what the lawyer asked for.
    fn relabel(&self, title: &str, recent: &[String]) {
        let _ = menus::list_recent(&self.0, recent);
        let _ = self.0.get_webview_window(WINDOW).map(|window| window.set_title(title));
    }
}
