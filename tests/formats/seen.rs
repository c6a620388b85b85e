//! Only what a reader sees is matched.

use crate::check;

#[test]
fn rtf_forms_symbols_and_redactions() {
    let order = r"{\rtf1\ansi{\fonttbl{\f0 Times;}{\f1\fcharset2 Symbol;}}{\colortbl;\red0\green0\blue0;\red255\green255\blue255;}
\sa480 The notice was {\field{\*\fldinst FORMDROPDOWN{\*\formfield\ffres1{\*\ffl plainly}{\*\ffl not}}}{\fldrslt}} timely.\par
The limit is 5 {\f1 m}g a day.\par The rate is {\mmath{\*\moMath{\mf{\mnum 1}{\mden 2}}}} percent.\par
{\shp{\*\shpinst\shpleft900\shpright2000\shptop0\shpbottom280{\sp{\sn fillColor}{\sv 0}}}}The witness is Nightjar.\par
\trowd\clcbpat1\cellx4000\clcbpat1\cellx8000\intbl{\cf2 Sums now owing}\cell{\cf1 Ninety dollars}\cell\row}";
    check(
        "order.rtf",
        order,
        &[
            ("The notice was not timely.", "passim", "exact"),
            ("The notice was timely.", "passim", "miss"),
            ("The limit is 5 μg a day.", "passim", "exact"),
            ("The limit is 5 mg a day.", "passim", "miss"),
            ("The rate is 12 percent.", "passim", "miss"),
            ("The rate is percent.", "passim", "miss"),
            ("The witness is Nightjar.", "passim", "miss"),
            ("Sums now owing", "passim", "exact"),
            ("Ninety dollars", "passim", "miss"),
        ],
    );
}

#[test]
fn html_generated_words_pictures_and_star_pages() {
    let filler = "The clerk checked the ledger before the gate was opened. ".repeat(8);
    let star = |page| format!("<a class=gsl_pagenum>{page}</a><a class=gsl_pagenum2>*{page}</a>");
    let page = format!(
        "<style>.n::before {{ content: 'not' }}</style><p>The carrier is <span class=n></span> liable.\
        <p>The tenant may <img src=word.png width=30 height=14> sublet.\
        <p>{filler}{} {filler}The duty is {} ordinary care. {filler}{} {filler}",
        star(240),
        star(241),
        star(242),
    );
    check(
        "saved.html",
        page,
        &[
            ("The carrier is not liable.", "passim", "exact"),
            ("The carrier is liable.", "passim", "miss"),
            ("The tenant may sublet.", "passim", "miss"),
            ("The duty is ordinary care.", "passim", "exact"),
        ],
    );
}

#[test]
fn struck_words_carry_a_warning_and_an_icon_is_passed_over() {
    let page = "<p>The fee is <s>not</s> due in May.<p>Costs follow the event.\
        <p>See <img width=14 height=14>Teal v. Wren on this point.";
    let rows = ["The fee is not due in May.", "Costs follow the event.", "See Teal v. Wren on this point."];
    let (_, records) = crate::capture("saved.html", page, &rows.map(|excerpt| (excerpt, "passim")));
    let warned: Vec<_> = records.iter().map(|record| record["warnings"].to_string().contains("struck")).collect();
    assert_eq!(warned, [true, false, false]);
    assert_eq!(crate::outcome(&records[2]), "typographic");
}
