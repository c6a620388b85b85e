use std::fs;

use rusqlite::Connection;

use super::*;

fn files(folder: &TempDir) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn only_a_write_makes_or_changes_the_file() {
    let (folder, review) = scratch();
    review.refresh().unwrap();
    review.append("A. Reviewer", vec![]).unwrap();
    review.append("A. Reviewer", vec![draft(Act::Undo { entry: 1 })]).unwrap_err();
    assert!(files(&folder).is_empty());

    add(&review, verdict(Verdict::Confirmed));
    let written = fs::read(review.path()).unwrap();
    assert_eq!(standing_verdict(&Review::open(review.path()).unwrap()), Some(Verdict::Confirmed));
    assert_eq!(fs::read(review.path()).unwrap(), written);
    assert_eq!(files(&folder), [FILE_NAME]);
}

#[test]
fn sql_cannot_rewrite_the_past() {
    let (_folder, review) = scratch();
    let image = CleanImage::new(&encoded(2, 2, image::ImageFormat::Png)).unwrap();
    add(&review, Draft::image(ROW, basis(), image, ""));
    let db = Connection::open(review.path()).unwrap();
    for sql in [
        "UPDATE entries SET author = 'x'",
        "DELETE FROM entries",
        "REPLACE INTO entries SELECT * FROM entries",
        "UPDATE images SET bytes = x'00'",
        "DELETE FROM images",
    ] {
        assert!(db.execute(sql, []).unwrap_err().to_string().contains("append-only"), "{sql}");
    }
    assert_eq!(db.execute("REPLACE INTO images SELECT sha256, x'00' FROM images", []).unwrap(), 0);
}

#[test]
fn a_newer_or_foreign_file_is_refused_and_left_alone() {
    let check = |spoil: &dyn Fn(&Review), expected: &str| {
        let (_folder, review) = scratch();
        spoil(&review);
        let before = fs::read(review.path()).unwrap();
        assert!(Review::open(review.path()).unwrap_err().to_string().contains(expected));
        let refused = review.append("A. Reviewer", vec![verdict(Verdict::Confirmed)]).unwrap_err();
        assert!(refused.to_string().contains(expected), "{refused}");
        assert_eq!(fs::read(review.path()).unwrap(), before);
    };
    let sql = |review: &Review, sql| Connection::open(review.path()).unwrap().execute_batch(sql).unwrap();
    let then = |review: &Review, statement| {
        add(review, verdict(Verdict::Confirmed));
        sql(review, statement);
    };
    check(&|review| fs::write(review.path(), "Dear client,\n".repeat(20)).unwrap(), "not a Citelight review");
    check(&|review| sql(review, "CREATE TABLE contacts (name)"), "not a Citelight review");
    check(&|review| then(review, "PRAGMA user_version = 3"), "newer Citelight");
    check(
        &|review| then(review, "INSERT INTO entries VALUES (2, 'x', 'y', 'z', NULL, NULL, NULL, '', 2, NULL, NULL)"),
        "entry 2",
    );
}

#[test]
fn writers_that_all_create_the_file_lose_nothing() {
    let (folder, review) = scratch();
    let start = std::sync::Barrier::new(4);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                let own = Review::open(review.path()).unwrap();
                start.wait();
                (0..5).for_each(|_| drop(add(&own, verdict(Verdict::Confirmed))));
            });
        }
    });
    assert!(review.refresh().unwrap().entries().map(|entry| entry.id).eq(1..=20));
    assert_eq!(files(&folder), [FILE_NAME]);
}

#[test]
fn a_restored_backup_replaces_what_was_known() {
    let (_folder, review) = scratch();
    add(&review, verdict(Verdict::Confirmed));
    let backup = fs::read(review.path()).unwrap();
    add(&review, verdict(Verdict::Irrelevant));
    fs::write(review.path(), backup).unwrap();
    review.refresh().unwrap();
    assert_eq!(standing_verdict(&review), Some(Verdict::Confirmed));
}

#[test]
fn a_write_to_a_missing_folder_fails_and_shows_nothing_as_saved() {
    let (folder, _) = scratch();
    let review = Review::open(folder.path().join("gone").join(FILE_NAME)).unwrap();
    assert!(matches!(review.append("A. Reviewer", vec![verdict(Verdict::Confirmed)]), Err(Error::ReadOnly)));
    assert_eq!(standing_verdict(&review), None);
}

#[cfg(unix)]
#[test]
fn a_link_is_not_followed() {
    let (folder, review) = scratch();
    std::os::unix::fs::symlink(folder.path().join("elsewhere"), review.path()).unwrap();
    assert!(matches!(review.append("A. Reviewer", vec![verdict(Verdict::Confirmed)]), Err(Error::NotAFile)));
    assert_eq!(files(&folder), [FILE_NAME]);
}
