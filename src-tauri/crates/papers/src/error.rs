use std::io;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The Word file is damaged ({0}). Open it in Word, save a copy, and use that.")]
    DamagedDocx(String),
    #[error("The PDF could not be copied ({0}). Print it to a new PDF, and use that.")]
    DamagedPdf(String),
    #[error("A page could not be set in type ({0:?}). Export again, and report this if it recurs.")]
    Typesetting(typeset::Error),
    #[error(transparent)]
    Write(#[from] io::Error),
}

impl From<lopdf::Error> for Error {
    fn from(error: lopdf::Error) -> Self {
        Self::DamagedPdf(error.to_string())
    }
}

impl From<zip::result::ZipError> for Error {
    fn from(error: zip::result::ZipError) -> Self {
        Self::DamagedDocx(error.to_string())
    }
}

impl From<roxmltree::Error> for Error {
    fn from(error: roxmltree::Error) -> Self {
        Self::DamagedDocx(error.to_string())
    }
}
