//! Names that cannot be taken for one another.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
        pub struct $name(String);

        impl $name {
            pub fn new(id: impl Into<String>) -> Self {
                Self(id.into())
            }

            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )*};
}

ids! {
    /// `ccv2:<runId>:<unitId>:<index>`, `table:…` or `brief:…`. It names a citation as the matter stands today, and may name
    /// another once rows are edited, so no verdict rests on it.
    EvidenceId;
    /// A supplied file, within one matter.
    SourceId;
    /// Tells apart the matters that share a review file: `ccv2:<runId>`, `table:<file name>` or `brief:<file name>`.
    MatterId;
}

impl MatterId {
    /// What to call it in a message.
    pub fn name(&self) -> String {
        match self.split_once(':') {
            Some(("ccv2", run_id)) => format!("the cite-check {run_id}"),
            Some((_, file_name)) => file_name.to_owned(),
            None => self.to_string(),
        }
    }
}
