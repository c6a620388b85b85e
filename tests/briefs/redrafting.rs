//! A brief is edited at random, saved in place or carried to a new file. No verdict counts on changed words, no note or
//! pin is lost, and an untouched citation keeps its verdict.

use std::collections::BTreeSet;

use matter::review::{Audience, Note, Standing};
use matter::{Decision, Matter, Verdict, Watch};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::support::Scratch;
use crate::{AMES, BY, FULL, open};

const NOUNS: [&str; 8] = ["apples", "barrels", "carriers", "drivers", "engines", "freight", "granaries", "harbours"];
const VERBS: [&str; 4] = ["spoil", "travel", "perish", "arrive"];

#[derive(Clone, Debug, PartialEq)]
struct Sentence {
    number: usize,
    is_negated: bool,
    page: usize,
    is_id: bool,
}

impl Sentence {
    fn written(&self) -> String {
        let Self { number, page, .. } = self;
        let (noun, verb, not) = (NOUNS[number % 8], VERBS[number / 8 % 4], if self.is_negated { "never " } else { "" });
        let citation =
            if self.is_id { format!("Id. at {page}.") } else { FULL.replace("10, 11", &format!("10, {page}")) };
        format!("Stored {noun} of lot{number} {not}{verb} within season{number} as usual. {citation}")
    }
}

struct Drafting {
    random: TestRng,
    sentences: Vec<Sentence>,
    made: usize,
}

impl Drafting {
    fn pick(&mut self, among: usize) -> usize {
        self.random.next_u32() as usize % among
    }

    fn insert(&mut self) {
        let (at, page) = (self.pick(self.sentences.len() + 1), 11 + self.pick(3));
        self.sentences.insert(at, Sentence { number: self.made, is_negated: false, page, is_id: false });
        self.made += 1;
    }

    fn edit(&mut self) {
        let (at, to) = (self.pick(self.sentences.len()), self.pick(self.sentences.len()));
        match self.pick(6) {
            0 if self.sentences.len() > 3 => drop(self.sentences.remove(at)),
            0 | 1 => self.insert(),
            2 => self.sentences.swap(at, to),
            3 => self.sentences[at].is_negated ^= true,
            4 => self.sentences[at].page = 11 + (self.sentences[at].page - 10) % 3,
            _ => self.sentences[at].is_id ^= true,
        }
    }

    /// It opens with a full citation that is never reviewed, so that every "Id." has its authority.
    fn brief(&self) -> String {
        let sentences: Vec<_> = self.sentences.iter().map(Sentence::written).collect();
        format!("The rule is old. {FULL}\n\n{}", sentences.join("\n\n"))
    }
}

/// Each note's words, and how many pins it stands with.
fn work(standing: &Standing) -> Vec<(String, bool)> {
    let is_pinned = standing.pins.len() + standing.stale_pins.len() > 0;
    standing.notes.iter().map(|kept| (kept.note.value.text.clone(), is_pinned)).collect()
}

fn review(matter: &Matter, place: usize, sentence: &Sentence) {
    let (citation, watch) = (&matter.contents().citations[place + 1], &Watch::default());
    let note = Note { audience: Audience::Private, text: sentence.number.to_string() };
    // An author of its own, since a second note by one author replaces the first.
    matter.write_note(citation, &format!("{BY} {}", sentence.number), note, None).unwrap();
    matter.pin_words(citation, BY, "best placed to explain the loss", None, watch).unwrap();
    matter.give_verdict(citation, BY, Decision::because(Verdict::Confirmed, Some(sentence.written())), watch).unwrap();
}

fn redraft(seed: u8, is_carried: bool) {
    let scratch = Scratch::default();
    scratch.write("cases/download.html", AMES);
    let mut drafting =
        Drafting { random: TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]), sentences: Vec::new(), made: 0 };
    (0..6).for_each(|_| drafting.insert());
    let (mut earlier, mut counting, mut noted) = (None::<Matter>, Vec::<Sentence>::new(), BTreeSet::new());
    for round in 0..8 {
        let name = if is_carried { format!("draft-{round}.md") } else { "brief.md".to_owned() };
        scratch.write(&name, drafting.brief());
        let matter = open(&scratch.root().join(name));
        if let Some(earlier) = earlier.as_ref().filter(|_| is_carried) {
            matter.carry_from(earlier, "Carrier", &Watch::default()).unwrap();
        }
        assert_eq!(matter.contents().citations.len(), drafting.sentences.len() + 1);

        let mut kept: BTreeSet<_> = matter.removed().iter().flat_map(|it| work(&it.standing)).collect();
        for (sentence, citation) in drafting.sentences.iter().zip(matter.contents().citations().skip(1)) {
            let (standing, context) = (matter.standing(citation), format!("seed {seed}, round {round}: {sentence:?}"));
            let given_on = standing.verdict.as_ref().and_then(|it| it.value.reason.clone());
            assert!(given_on.as_ref().is_none_or(|words| *words == sentence.written()), "{context}");
            assert!(given_on.is_some() || !counting.contains(sentence), "{context}");
            kept.extend(work(&standing));
        }
        assert_eq!(kept, noted, "seed {seed}, round {round}");

        counting.retain(|sentence| drafting.sentences.contains(sentence));
        for _ in 0..2 {
            let place = drafting.pick(drafting.sentences.len());
            let sentence = drafting.sentences[place].clone();
            review(&matter, place, &sentence);
            noted.insert((sentence.number.to_string(), true));
            counting.push(sentence);
        }
        (0..2).for_each(|_| drafting.edit());
        earlier = Some(matter);
    }
}

#[test]
fn a_brief_that_is_saved_in_place() {
    (1..=3).for_each(|seed| redraft(seed, false));
}

#[test]
fn a_brief_that_is_carried_from_file_to_file() {
    (4..=6).for_each(|seed| redraft(seed, true));
}
