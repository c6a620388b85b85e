use super::Note;

/// Each claim as `line|quote|target`.
#[track_caller]
fn check(markdown: &str, expected: &[&str]) {
    let describe = |claim: super::Claim| {
        format!("{}|{}|{}", claim.line, claim.quote.unwrap_or_default(), claim.target.unwrap_or_default())
    };
    assert_eq!(Note::read(markdown).claims.into_iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn only_a_citation_marked_verbatim_is_a_claim() {
    check(r#"It held that "the rule applies" ([Smith v. Jones](s.md), p. 4, verbatim)."#, &["1|the rule applies|s.md"]);
    check(r#"**Verbatim:** “the *rule* applies” ([Smith](s.md))."#, &["1|the rule applies|s.md"]);
    for marker in [
        "paraphrase layer",
        "second-hand",
        "not verbatim",
        "*not* quite verbatim",
        "non-verbatim",
        "isn't verbatim",
        "`verbatim`",
    ] {
        check(&format!(r#"It held "the rule applies" ([Smith](s.md), {marker})."#), &[]);
    }
    check(r#"It held "copy it verbatim" ([Smith](s.md))."#, &[]);
}

#[test]
fn a_quotation_takes_the_nearest_link_after_it_or_else_before() {
    check(r#"[A](a.md) says "one" ([B](b.md), verbatim) and "two" ([C](c.md), paraphrase layer)."#, &["1|one|b.md"]);
    check(
        r#"It says "one" ([A](a.md), not verbatim) but "two" and "three" (verbatim, [B](b.md))."#,
        &["1|two|b.md", "1|three|b.md"],
    );
    check(r#"In Smith v. Jones ([A](a.md), verbatim) Mr. Smith said "one." Then [B](b.md) agreed."#, &["1|one.|a.md"]);
    check(r#"It said "One. Two." ([A](a.md), verbatim) Next is "three"."#, &["1|One. Two.|a.md"]);
    check(r#"It said "One." [Smith](a.md), p. 4, verbatim."#, &["1|One.|a.md"]);
    check("It said \"one\" ([A][a], verbatim).\n\n[a]: <my a.md>", &["1|one|my a.md"]);
}

#[test]
fn a_marker_without_a_quotation_or_link_is_still_a_claim() {
    check(r#"It said "one". It is so ([A](a.md), verbatim)."#, &["1||a.md"]);
    check("It said \"one\" (verbatim).\n\n[A](a.md)", &["1|one|"]);
    check("- It said \"one\"\n- ([A](a.md), verbatim)", &["2||a.md"]);
}

#[test]
fn a_quotation_may_wrap_or_be_a_block_quote() {
    check("It said\n\"one\ntwo\" ([A](a.md),\nverbatim).", &["2|one two|a.md"]);
    check("> One. The \"two\" of\n> three. ([A](a.md), verbatim)", &["1|One. The \"two\" of three.|a.md"]);
    check("> \"One two.\"\n> — [A](a.md), verbatim", &["1|One two.|a.md"]);
    check("Text.\n\n> One two.\n\n([A](a.md), verbatim)", &["3|One two.|a.md"]);
    check("It says ([A](a.md), verbatim):\n\n> One two.\n\nSee [B](b.md).", &["3|One two.|a.md"]);
    check("> Note that it says \"one\" ([A](a.md), verbatim).", &["1|one|a.md"]);
}

#[test]
fn code_is_ignored_and_lines_stay_true() {
    let example = r#""x" ([A](a.md), verbatim)"#;
    let note = format!(
        "\u{feff}---\ntitle: verbatim\n---\n```\n{example}\n```\n\n    {example}\n\n`{example}` and\n\"one\" ([B](b.md), verbatim)."
    );
    for line_end in ["\n", "\r\n", "\r"] {
        check(&note.replace('\n', line_end), &["11|one|b.md"]);
    }
    assert_eq!(Note::read(&note).links, [(11, "b.md".to_owned())]);
}
