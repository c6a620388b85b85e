//! The native menu bar, built from the desk's list. An item's ID is the JSON of what it stands for.

use desk::{Desk, Event, Line, MENUS, Opening};
use tauri::menu::{Menu, MenuEvent, MenuItem, Submenu, SubmenuBuilder};
use tauri::{AppHandle, Manager, Result, Wry};

use crate::host::tell;

const QUIT: &str = "quit";
const IS_MAC: bool = cfg!(target_os = "macos");

struct RecentMenu(Submenu<Wry>);

pub fn install(app: &AppHandle) -> Result<()> {
    let (bar, recent) = (Menu::new(app)?, Submenu::new(app, "Open Recent", false)?);
    // Not the system's own item, which would skip the check for an unsaved note.
    let quit = MenuItem::with_id(app, QUIT, "Quit", true, Some("CmdOrCtrl+Q"))?;
    if IS_MAC {
        let menu = SubmenuBuilder::new(app, "Citelight").services().separator().hide().hide_others();
        bar.append(&menu.item(&quit).build()?)?;
    }
    for (title, lines) in MENUS {
        let mut menu = SubmenuBuilder::new(app, title);
        for line in *lines {
            menu = match line {
                Line::Item(item, label, keys) => {
                    menu.item(&MenuItem::with_id(app, serde_json::to_string(item)?, label, true, *keys)?)
                }
                Line::Rule => menu.separator(),
                Line::Recent => menu.item(&recent),
                Line::Clipboard if IS_MAC => menu.undo().redo().cut().copy().paste().select_all(),
                Line::Quit if !IS_MAC => menu.item(&quit),
                Line::Clipboard | Line::Quit => menu,
            };
        }
        bar.append(&menu.build()?)?;
    }
    app.manage(RecentMenu(recent));
    app.set_menu(bar).map(drop)
}

pub fn list_recent(app: &AppHandle, names: &[String]) -> Result<()> {
    let menu = &app.state::<RecentMenu>().0;
    while menu.remove_at(0)?.is_some() {}
    for (index, name) in names.iter().enumerate() {
        // A single ampersand would mark a mnemonic.
        let (id, label) = (serde_json::to_string(&Opening::Recent { index })?, name.replace('&', "&&"));
        menu.append(&MenuItem::with_id(app, id, label, true, None::<&str>)?)?;
    }
    menu.set_enabled(!names.is_empty())
}

pub fn chosen(app: &AppHandle, event: MenuEvent) {
    let id = event.id().as_ref();
    if let Ok(item) = serde_json::from_str(id) {
        tell(app, Event::Menu { item });
    } else if let Ok(what) = serde_json::from_str(id) {
        tell(app, Event::Open { what });
    } else if id == QUIT && app.state::<Desk>().may_quit() {
        app.exit(0);
    }
}
