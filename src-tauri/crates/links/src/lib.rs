//! The opt-in audit of cited links, and the only code in Citelight that uses the network.
//!
//! [`Domains::admit`] decides whether a link may be contacted, [`Fetcher`] fetches it, and [`Claim`] judges the page.
//! Turning a page's bytes into text is left to the caller, which does it in a worker process. A judgment may name
//! an [`Onward`] address, which the caller hands back to the fetcher.

mod dates;
mod domains;
mod failure;
mod fetch;
mod guard;
mod judge;
mod outline;
mod own_words;
mod page;
mod signpost;
mod site;
mod tags;
mod wording;

pub use domains::{Domains, DomainsError};
pub use failure::Failure;
pub use fetch::Fetcher;
pub use judge::{Claim, Judgment, Reading};
pub use page::Page;
pub use signpost::Onward;
pub use url::Url;
pub use wording::names_in;
