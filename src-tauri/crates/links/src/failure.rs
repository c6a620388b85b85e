//! Why a link's page was not had. Each message is the audit's evidence.

use std::net::IpAddr;

use reqwest::StatusCode;

use crate::Onward;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("The link is not a plain http or https address without a password, so it was not contacted.")]
    Unsafe,
    #[error("The link is over 2,000 characters long, which no publisher's is, so it was not contacted.")]
    Overlong,
    #[error("The link leads to {0}, which is on the blocked list, so that site was not contacted.")]
    Blocked(String),
    #[error(
        "The link leads to {0}, a private or local address, which was not contacted. Allow private addresses only for your own intranet."
    )]
    Private(IpAddr),
    #[error("The link redirects to something that is not a plain http or https address, which was not followed.")]
    UnsafeRedirect,
    #[error("The name {0} could not be looked up. Check its spelling and your connection.")]
    UnknownHost(String),
    #[error("The connection to the site failed: {0}.")]
    Connection(String),
    #[error("The request timed out: the site did not send the page within {0} seconds.")]
    Timeout(u64),
    #[error("The site answered with HTTP status {0}, and not with the page.")]
    Status(StatusCode),
    #[error(
        "The site answered with HTTP status {0}: the page needs a login or subscription, or refuses programs. Open it in a browser."
    )]
    Refused(StatusCode),
    #[error("The site is busy (HTTP status {0}) and asked for a longer wait than the audit makes. Try again later.")]
    Busy(StatusCode),
    #[error("The link redirects in a loop, and never reaches a page.")]
    RedirectLoop,
    #[error("The link redirects more than {0} times, so it was not followed further.")]
    TooManyRedirects(usize),
    #[error("The page is larger than the limit of {0} MB, so it was not read.")]
    TooLarge(usize),
    #[error("The site answered with an empty page, so there was nothing to read.")]
    Empty,
    #[error("The audit has made its limit of {0} requests to this site. Check the remaining links in a browser.")]
    TooManyRequests(usize),
    #[error("The link leads to content of the type {0}, and not to a web page, PDF or document.")]
    UnknownType(String),
    #[error("The page was fetched but could not be read. {0}")]
    Unreadable(String),
    #[error("The page shows a login, paywall or browser check instead of the source. Open it in a browser.")]
    Wall,
    #[error("The site says that the page was not found, although it answered with status 200.")]
    Gone,
    #[error("The link redirects to an unrelated page, {0}, so the source has moved or gone.")]
    Unrelated(String),
    #[error("The link could not be checked: the site's certificate is not one that this computer trusts.")]
    UntrustedCertificate,
    #[error("The link could not be checked: the site's certificate was issued for another name.")]
    MisnamedCertificate,
    #[error("The link could not be checked: the site's certificate has expired, or this computer's clock is wrong.")]
    ExpiredCertificate,
    #[error("The link could not be checked: no secure connection could be made to the site. Open it in a browser.")]
    Insecure,
    #[error("The page could not be read: it only leads to another, which was not fetched. Open it in a browser.")]
    LeadsOn(Onward),
    #[error("The page could not be read: it uses a script to send a browser elsewhere. Open it in a browser.")]
    ScriptRedirect,
    #[error("The page could not be read: a script builds it, and Citelight runs none. Open it in a browser.")]
    BuiltByScript,
    #[error("The page could not be read: it is only a notice to wait or to go elsewhere. Open it in a browser.")]
    Notice,
    #[error("The page could not be read: it shows its content in frames. Open it in a browser.")]
    Frames,
    #[error("The page could not be read: some or all of it has no text, and may be a scan. Open it in a browser.")]
    NoText,
    /// Never a dead link, since the frame may be only a video or an advertisement.
    #[error("The page could not be read: it shows its content in a frame, which Citelight tried in turn. {0}")]
    InFrame(Box<Failure>),
    #[error("The frame neither has the excerpt nor names the source. Open the page in a browser.")]
    OtherFrame,
}

impl Failure {
    /// Whether the site itself said that the page is not there.
    pub fn is_dead(&self) -> bool {
        matches!(self, Self::Gone | Self::Unrelated(_) | Self::Status(StatusCode::NOT_FOUND | StatusCode::GONE))
    }

    /// Whether the fault is in the link itself, and not in reaching it.
    pub fn is_suspicious(&self) -> bool {
        match self {
            Self::Unsafe | Self::Overlong | Self::Blocked(_) | Self::Private(_) | Self::UnsafeRedirect => true,
            Self::InFrame(failure) => failure.is_suspicious(),
            _ => false,
        }
    }

    /// As it is told of a page that was, or was not, reached through a frame.
    pub(crate) fn framed(self, is_in_frame: bool) -> Self {
        if is_in_frame && !matches!(self, Self::LeadsOn(_)) { Self::InFrame(Box::new(self)) } else { self }
    }
}
