//! `carry`, between briefs, tables and cite-checks.

use std::fs;

use serde_json::{Value, json};

use crate::entries::cole;
use crate::support::Scratch;
use crate::{AMES, BRIEF, FULL, RULE, audit, check, each, enter, matter};

const BURDEN: &str = "The burden moves to the bailee. Ames, 901 F.3d at 12.";
const AFFIRMED: &str = "That judgment was upheld on appeal. Ames, 901 F.3d at 13.";
const COLE: &str = "Limits are lawful. Cole v. Dunn, 902 F.3d 1, 2 (1st Cir. 2018).";

fn carry(scratch: &Scratch, to: &str, from: &str) -> Value {
    let carried = scratch.citelight(&["carry", to, "--from", from, "--by", "Carrier", "--json"]).exits(0).json();
    json!([carried["unchanged"], carried["changed"], carried["new"], carried["removed"]])
}

#[test]
fn a_new_draft_keeps_what_is_unchanged_and_shows_the_rest() {
    let scratch = matter(&[&format!("{RULE} {FULL}"), BURDEN, AFFIRMED, COLE].join("\n\n"));
    fs::write(scratch.beside("late.html"), cole()).unwrap();
    enter(&scratch, "add-source", (BRIEF, 3), &["late.html"]).exits(0);
    (0..4).for_each(|place| {
        drop(enter(&scratch, "verdict", (BRIEF, place), &["confirmed", "--note", "Read it."]).exits(0))
    });
    enter(&scratch, "fix", (BRIEF, 1), &["--text", "moves -> shifts"]).exits(0);
    enter(&scratch, "citator", (BRIEF, 0), &["caution", "--service", "A citator"]).exits(0);
    let (before, review) = (check(&scratch, BRIEF), fs::read(scratch.beside("run/citelight-review.sqlite")).unwrap());

    let second = [
        COLE,
        &format!("{RULE} {FULL}"),
        &BURDEN.replace("moves", "shifts"),
        "Nothing else matters here. Ames, 901 F.3d at 11.",
    ];
    fs::create_dir(scratch.beside("elsewhere")).unwrap();
    fs::write(scratch.beside("elsewhere/second.txt"), second.join("\n\n")).unwrap();
    for _ in 0..2 {
        assert_eq!(carry(&scratch, "elsewhere/second.txt", BRIEF), json!([2, 1, 1, 1]));
        let after = check(&scratch, "elsewhere/second.txt");
        assert_eq!(each(&after, "verdict"), json!(["confirmed", "confirmed", null, null]));
        assert_eq!(each(&after, "stale_verdict"), json!([null, null, "confirmed", null]));
        assert_eq!(each(&after, "carried_from"), json!(["brief.md", "brief.md", null, null]));
        assert_eq!((each(&after, "fix"), &after["orphans"]), (json!([null, null, "done", null]), &json!(1)));
        assert_eq!(each(&after, "treatment"), json!([null, "caution", "caution", "caution"]));
    }
    assert_eq!(
        (before, review),
        (check(&scratch, BRIEF), fs::read(scratch.beside("run/citelight-review.sqlite")).unwrap())
    );

    let matter = crate::open(&scratch.beside("elsewhere/second.txt"));
    let standings: Vec<_> = matter.contents().citations().map(|it| matter.standing(it)).collect();
    assert_eq!(standings[0].verdict.as_ref().unwrap().author, "Reviewer");
    assert_eq!(standings.iter().map(|it| it.notes.len()).collect::<Vec<_>>(), [1, 1, 1, 0]);
    assert_eq!(matter.removed()[0].standing.notes[0].note.value.text, "Read it.");
    matter.undo_step(matter.last_undoable("Carrier").unwrap().step, "Carrier").unwrap();
    assert_eq!(each(&check(&scratch, "elsewhere/second.txt"), "verdict"), json!([null, null, null, null]));
}

#[test]
fn a_draft_beside_a_reviewed_one_says_so_and_counts_nothing_twice() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    scratch.write("second.md", format!("{RULE} {FULL}\n\n{BURDEN}"));
    scratch.citelight(&["check", "run/second.md"]).exits(0).says("given on \"brief.md\"");
    scratch.citelight(&["carry", BRIEF, "--from", BRIEF, "--by", "Carrier"]).exits(1).says("the same draft");
    assert_eq!(carry(&scratch, "run/second.md", BRIEF), json!([1, 0, 1, 0]));
    fs::remove_file(scratch.beside(BRIEF)).unwrap();
    let matter = crate::open(&scratch.beside("run/second.md"));
    assert_eq!(matter.history(&matter.contents().citations[0]).len(), 1);
}

#[test]
fn a_review_goes_between_kinds_and_a_worse_finding_comes_back() {
    let paragraph = format!("{RULE} {FULL}");
    let scratch = matter(&paragraph);
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    let brief = scratch.beside(BRIEF).display().to_string();

    for (changes, counts, verdict) in [
        (json!({}), [1, 0, 0, 0], json!("confirmed")),
        (
            json!({"accuracy_of_source_characterization": "potentially_unfair_or_unreasonable_characterization_of_source"}),
            [0, 1, 0, 0],
            json!(null),
        ),
        (
            json!({"source_excerpt": "No such sentence appears anywhere within this opinion."}),
            [0, 1, 0, 0],
            json!(null),
        ),
    ] {
        let run = audit::run(&paragraph, changes).write();
        let support = each(&check(&run, "run"), "support");
        assert_eq!(carry(&run, "run", &brief), json!(counts));
        let checked = check(&run, "run");
        assert_eq!((&checked["items"][0]["verdict"], each(&checked, "support")), (&verdict, support));
    }

    let table = Scratch::default();
    table.write("ames.html", AMES);
    let row = |claim: &str| {
        format!(
            "citation,source,excerpt,locator,proposition\n\"{FULL}\",ames.html,A bailee who receives goods,11,{claim}\n"
        )
    };
    table.write("evidence.csv", row(RULE));
    table.write("other.csv", row(&RULE.replace("must", "need not")));
    assert_eq!(
        [carry(&table, "run/evidence.csv", &brief), carry(&table, "run/other.csv", &brief)],
        [json!([1, 0, 0, 0]), json!([0, 1, 0, 0])]
    );
}
