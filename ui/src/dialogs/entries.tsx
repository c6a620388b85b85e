// The entries that need a few words from the reviewer.

import type { VNode } from "preact";
import { box, letGo, occurrence, reveal, selection } from "../reader/state";
import { dialog, say } from "../state/notices";
import { record, signed, store } from "../state/review";
import { citation } from "../state/selection";
import { Prompt } from "./Prompt";

function prompt(content: VNode) {
  signed(() => {
    dialog.value = content;
  });
}

/** Pins the box or selection if there is one, or else the occurrence or closest passage in view. */
export function pin() {
  if (!citation.value) return;
  const { row, excerpt } = citation.value;
  const boxed = box.value;
  const spot = selection.value ?? excerpt.occurrences[occurrence.value] ?? excerpt.near;
  if (boxed) {
    prompt(
      <Prompt
        title="What does the box show?"
        about="Citelight cannot check a box against the text, so it is labelled everywhere as your judgment. Your statement goes into the client report."
        fields={[{ name: "statement", label: "Statement", lines: 3 }]}
        action="Pin the box"
        submit={({ statement }) => store(row.id, { kind: "pin_box", ...boxed, statement })}
        after={letGo}
      />,
    );
  } else if (spot) record(row.id, { kind: "pin", start: spot.start, end: spot.end }, letGo);
  else say({ text: "Select some words on the page first, or press B to draw a box." });
}

export function pinWordsPrompt(id: string) {
  const excerpt = citation.value?.excerpt;
  const unlocated = (!excerpt?.spot && excerpt?.text) || undefined;
  prompt(
    <Prompt
      title="Pin by giving the words"
      about="The words must stand in the source exactly. On a scan, Citelight reads the page to find them."
      task="seek"
      fields={[
        { name: "words", label: "The source’s words", lines: 4, initial: unlocated },
        { name: "near", label: "If they repeat, the page or paragraph that they are near", optional: true },
      ]}
      action="Pin"
      submit={({ words, near }) => store(id, { kind: "pin_words", words, near: near || null })}
      after={() => reveal(citation.value?.pins.at(-1)?.places ?? [])}
    />,
  );
}

export function citatorPrompt(id: string) {
  const now = new Date();
  const today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  prompt(
    <Prompt
      title="Record a citator check"
      about="Your own check of later history and treatment. It is shown under Currentness, with your name."
      fields={[
        { name: "service", label: "Service" },
        { name: "result", label: "Result", lines: 2 },
        { name: "date", label: "Date of the check", date: true, initial: today },
      ]}
      action="Record"
      submit={(check) => store(id, { kind: "citator", check })}
    />,
  );
}

export function imagePrompt(id: string) {
  prompt(
    <Prompt
      title="Add an image of your own"
      about="A PNG or JPEG of up to 4 MB. It is stored without its metadata, and labelled as supplied by you."
      fields={[{ name: "description", label: "What it shows", lines: 2 }]}
      action="Choose the image…"
      submit={({ description }) => store(id, { kind: "image", description })}
    />,
  );
}

export function equivalencePrompt(id: string, image: number) {
  prompt(
    <Prompt
      title="Does this image show the matched file?"
      about="This binds the image to the supplied file, on your word and under your name."
      fields={[{ name: "grounds", label: "On what basis", lines: 2 }]}
      action="Record"
      submit={({ grounds }) => store(id, { kind: "equivalence", image, grounds })}
    />,
  );
}
