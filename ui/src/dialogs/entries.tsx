// The entries that need a few words from the reviewer.

import type { VNode } from "preact";
import type { Citation } from "../desk.generated";
import type { Box } from "../reader/state";
import { showDialog } from "../state/notices";
import { sourceReader } from "../state/readers";
import { signed, store } from "../state/review";
import { citation } from "../state/selection";
import { Prompt } from "./Prompt";

function prompt(content: VNode) {
  signed(() => showDialog(content));
}

export function boxPrompt(of: Citation, box: Box) {
  prompt(
    <Prompt
      title="What does the box show?"
      about="Citelight cannot check a box against the text, so it is labelled everywhere as your judgment. Your statement goes into the client report."
      fields={[{ name: "statement", label: "Statement", lines: 3 }]}
      action="Keep the box"
      submit={({ statement }) => store(of, { kind: "pin_box", ...box, statement })}
      after={() => sourceReader.letGo()}
    />,
  );
}

export function pinWordsPrompt(of: Citation) {
  const { excerpt } = of;
  const unlocated = (!excerpt.spot && excerpt.text) || undefined;
  prompt(
    <Prompt
      title="Highlight by giving the words"
      about="The words must stand in the source exactly. On a scan, Citelight reads the page to find them."
      task="seek"
      fields={[
        { name: "words", label: "The source’s words", lines: 4, initial: unlocated },
        { name: "near", label: "If they repeat, the page or paragraph that they are near", optional: true },
      ]}
      action="Highlight"
      submit={({ words, near }) => store(of, { kind: "pin_words", words, near: near || null })}
      after={() => sourceReader.reveal(citation.value?.pins.at(-1)?.places ?? [])}
    />,
  );
}

export function fixPrompt(of: Citation) {
  prompt(
    <Prompt
      title="What must the drafter change?"
      about="Written as “old → new” (or “old -> new”), it closes by itself when a draft has made it."
      fields={[
        { name: "text", label: "Fix", lines: 3, initial: (of.fix?.open ? of.fix.text : of.proposal) ?? undefined },
      ]}
      action="Enter the fix"
      submit={({ text }) => store(of, { kind: "fix", text })}
    />,
  );
}

export function queryPrompt(of: Citation) {
  prompt(
    <Prompt
      title="What is the question?"
      about="The citation stays open until it is answered. A query never goes to a client."
      fields={[{ name: "text", label: "Query", lines: 3, initial: of.query?.open ? of.query.text : undefined }]}
      action="Raise the query"
      submit={({ text }) => store(of, { kind: "query", text })}
    />,
  );
}

export function imagePrompt(of: Citation) {
  prompt(
    <Prompt
      title="Add an image of your own"
      about="A PNG or JPEG of up to 4 MB. It is stored without its metadata, and labelled as supplied by you."
      fields={[{ name: "description", label: "What it shows", lines: 2 }]}
      action="Choose the image…"
      submit={({ description }) => store(of, { kind: "image", description })}
    />,
  );
}

export function equivalencePrompt(of: Citation, image: number) {
  prompt(
    <Prompt
      title="Does this image show the matched file?"
      about="This binds the image to the supplied file, on your word and under your name."
      fields={[{ name: "grounds", label: "On what basis", lines: 2 }]}
      action="Record"
      submit={({ grounds }) => store(of, { kind: "equivalence", image, grounds })}
    />,
  );
}
