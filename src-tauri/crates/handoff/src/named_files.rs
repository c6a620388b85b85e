//! Checks the files that a manifest names, without reading them.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::manifest::Manifest;
use crate::{Folder, Problem, ProblemCode, ReadError};
use model::quoted;

/// Reports every file that cannot be used, and marks the authorities among them as faulty.
pub(crate) fn check(manifest: &mut Manifest, folder: &Folder, problems: &mut Vec<Problem>) {
    let mut seen = HashSet::new();
    let brief_paths = manifest.brief_paths.iter().chain(manifest.units.iter().map(|unit| &unit.path));
    // An empty path stands for one that the schema has already refused.
    for path in brief_paths.filter(|path| !path.is_empty() && seen.insert(*path)) {
        if let Err(error) = folder.identify(path) {
            problems.push(unusable(&format!("The brief, file {}", quoted(path)), &error));
        }
    }

    let authorities = &mut manifest.authorities;
    let mut files = Vec::new();
    for (index, authority) in authorities.iter_mut().enumerate().filter(|(_, authority)| !authority.faulty) {
        match folder.identify(&authority.path) {
            Ok(identity) => files.push((index, identity)),
            Err(error) => {
                let place = format!("Authority {}, file {}", quoted(&authority.source_id), quoted(&authority.path));
                problems.push(unusable(&place, &error));
                authority.faulty = true;
            }
        }
    }

    let same_id = repeats(authorities.iter().map(|authority| authority.source_id.clone()).enumerate());
    let same_file = repeats(files);
    for (pairs, code, what) in
        [(same_id, ProblemCode::DuplicateSourceId, "ID"), (same_file, ProblemCode::DuplicateSourceFile, "file")]
    {
        for (first, again) in pairs {
            let [earlier, place] = [first, again].map(|index| {
                authorities[index].faulty = true;
                format!("authorities[{index}] ({})", quoted(&authorities[index].source_id))
            });
            problems.push(Problem::new(
                code,
                &format!("Manifest, {place}"),
                &format!("It has the same {what} as {earlier}."),
            ));
        }
    }
}

/// The index of each repeated key's first use, with that of each later one.
fn repeats<K: Hash + Eq>(keys: impl IntoIterator<Item = (usize, K)>) -> Vec<(usize, usize)> {
    let mut first_use = HashMap::new();
    let pairs = keys.into_iter().map(|(index, key)| (*first_use.entry(key).or_insert(index), index));
    pairs.filter(|(first, again)| first != again).collect()
}

fn unusable(place: &str, error: &ReadError) -> Problem {
    let code = match error {
        ReadError::Missing => ProblemCode::FileMissing,
        ReadError::Outside => ProblemCode::FileOutsideRoot,
        ReadError::NotAFile => ProblemCode::NotAFile,
        _ => ProblemCode::FileUnreadable,
    };
    Problem::new(code, place, &error.to_string())
}
