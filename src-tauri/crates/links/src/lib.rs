//! The opt-in audit of cited links, and the only code in Citelight that uses the network.
//!
//! [`Domains::admit`] decides whether a link may be contacted, [`Fetcher`] fetches it, and [`Claim`] judges the page.
//! Turning a page's bytes into text is left to the caller, which does it in a worker process.

mod dates;
mod domains;
mod failure;
mod fetch;
mod guard;
mod judge;
mod page;
mod site;
mod wording;

pub use domains::{Domains, DomainsError};
pub use failure::Failure;
pub use fetch::Fetcher;
pub use judge::{Claim, Judgment, Reading};
pub use page::Page;
pub use url::Url;
pub use wording::names_in;
