//! The page protocol, which carries images and the export's preview, and the rule for where a frame may go.

use desk::{Desk, Resource};
use tauri::http::header::CONTENT_TYPE;
use tauri::http::{Request, Response, StatusCode};
use tauri::{Manager, UriSchemeContext, UriSchemeResponder, Url, Wry};

pub const SCHEME: &str = "page";

pub fn serve(context: UriSchemeContext<Wry>, request: Request<Vec<u8>>, responder: UriSchemeResponder) {
    let app = context.app_handle().clone();
    tauri::async_runtime::spawn_blocking(move || {
        let (status, Resource { media_type, bytes }) = match app.state::<Desk>().resource(request.uri().path()) {
            Some(resource) => (StatusCode::OK, resource),
            None => (StatusCode::NOT_FOUND, Resource { media_type: "text/plain", bytes: Vec::new() }),
        };
        let mut response = Response::builder().status(status).header(CONTENT_TYPE, media_type);
        for (name, value) in Resource::HEADERS {
            response = response.header(name, value);
        }
        responder.respond(response.body(bytes).unwrap_or_default());
    });
}

/// The interface itself, or the preview in its frame. Windows spells `scheme://localhost` as `http://scheme.localhost`.
pub fn is_own(url: &Url) -> bool {
    let is = |scheme: &str| match cfg!(windows) {
        true => {
            url.scheme() == "http" && url.port().is_none() && url.host_str() == Some(&format!("{scheme}.localhost"))
        }
        false => url.scheme() == scheme,
    };
    let is_dev_server = tauri::is_dev() && matches!(url.host_str(), Some("localhost" | "127.0.0.1"));
    is_dev_server || is("tauri") || (is(SCHEME) && url.path().starts_with("/preview/"))
}
