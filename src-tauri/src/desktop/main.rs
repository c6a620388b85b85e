//! The window's shell. It has no rules: it carries requests to the desk, and does what only a real window can.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod host;
mod menus;
mod protocol;

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use desk::{Desk, Event, Failure, Home, Request};
use tauri::webview::NewWindowResponse;
use tauri::{AppHandle, DragDropEvent, Manager, RunEvent, WebviewWindowBuilder, WindowEvent};

const USAGE: &str = "\
Usage: citelight-desktop [RUN | --sample]

RUN is a brief; a cite-check's folder, manifest or results file; or an evidence table (.csv or .xlsx).";

enum Start {
    Empty,
    Sample,
    Run(PathBuf),
}

fn main() -> ExitCode {
    desk::serve_if_worker();
    desk::log::start();
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let start = match arguments.as_slice() {
        [] => Start::Empty,
        [flag] if flag == "--sample" => Start::Sample,
        [flag] if flag == "--help" || flag == "-h" => return say(USAGE),
        [flag] if flag == "--version" => return say(concat!("citelight-desktop ", env!("CARGO_PKG_VERSION"))),
        [run] if !run.as_encoded_bytes().starts_with(b"-") => Start::Run(run.into()),
        _ => return fail(USAGE),
    };
    #[cfg(target_os = "linux")]
    if gtk::init().is_err() {
        return fail("There is no display for Citelight’s window. Use the command line: citelight --help");
    }
    run(start).map_or_else(|error| cannot_start(&*error), |()| ExitCode::SUCCESS)
}

/// On Windows and macOS in a dialog too, since the window has no terminal there.
fn cannot_start(error: &dyn Error) -> ExitCode {
    let text = format!("Citelight could not start: {error}");
    let code = fail(&text);
    #[cfg(not(target_os = "linux"))]
    rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Citelight").set_description(text).show();
    code
}

fn say(text: &str) -> ExitCode {
    println!("{text}");
    ExitCode::SUCCESS
}

fn fail(text: &str) -> ExitCode {
    eprintln!("{text}");
    ExitCode::from(2)
}

fn run(start: Start) -> Result<(), Box<dyn Error>> {
    let home = Home::of_user().ok_or("this user has no home folder")?;
    // The plugins are for Rust alone: the capability grants the web view none of their commands.
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_opener::Builder::new().open_js_links_on_click(false).build())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .invoke_handler(tauri::generate_handler![ask])
        .register_asynchronous_uri_scheme_protocol(protocol::SCHEME, protocol::serve)
        .on_menu_event(menus::chosen)
        .on_window_event(|window, event| match event {
            WindowEvent::DragDrop(drag) => dragged(window.app_handle(), drag),
            WindowEvent::CloseRequested { api, .. } if !window.state::<Desk>().may_quit() => api.prevent_close(),
            _ => {}
        })
        .setup(move |app| {
            // Tauri would panic at an error from here.
            if let Err(error) = open_window(app.handle(), home, start) {
                cannot_start(&*error);
                std::process::exit(2);
            }
            Ok(())
        })
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            app.state::<Desk>().leave();
        }
    });
    Ok(())
}

fn open_window(app: &AppHandle, home: Home, start: Start) -> Result<(), Box<dyn Error>> {
    let desk = Desk::new(Arc::new(host::Native(app.clone())), home);
    // Before the web view starts, so that the two get ready side by side.
    match start {
        Start::Empty => {}
        Start::Sample => desk.offer(None),
        Start::Run(path) => desk.offer(Some(path)),
    }
    app.manage(desk);
    menus::install(app)?;
    app.state::<Desk>().relabel();

    let config = app.config().app.windows.first().ok_or("tauri.conf.json describes no window")?;
    WebviewWindowBuilder::from_config(app, config)?
        .theme(host::native(app.state::<Desk>().theme()))
        .general_autofill_enabled(false)
        .on_navigation(protocol::is_own)
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .build()?;
    Ok(())
}

/// The web view's one command. Every request may be slow, so none runs on the window's thread or the async ones.
#[tauri::command]
async fn ask(app: AppHandle, request: Request) -> Result<serde_json::Value, Failure> {
    let answer = tauri::async_runtime::spawn_blocking(move || app.state::<Desk>().answer(request));
    answer.await.map_err(Failure::to("finish that"))?
}

fn dragged(app: &AppHandle, drag: &DragDropEvent) {
    match drag {
        DragDropEvent::Enter { paths, .. } => host::tell(app, Event::Dropping { over: !paths.is_empty() }),
        DragDropEvent::Leave => host::tell(app, Event::Dropping { over: false }),
        DragDropEvent::Drop { paths, .. } => {
            host::tell(app, Event::Dropping { over: false });
            app.state::<Desk>().take_dropped(paths.clone());
        }
        _ => {}
    }
}
