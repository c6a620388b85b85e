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
      action="Pin the box"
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
      title="Pin by giving the words"
      about="The words must stand in the source exactly. On a scan, Citelight reads the page to find them."
      task="seek"
      fields={[
        { name: "words", label: "The source’s words", lines: 4, initial: unlocated },
        { name: "near", label: "If they repeat, the page or paragraph that they are near", optional: true },
      ]}
      action="Pin"
      submit={({ words, near }) => store(of, { kind: "pin_words", words, near: near || null })}
      after={() => sourceReader.reveal(citation.value?.pins.at(-1)?.places ?? [])}
    />,
  );
}

export function citatorPrompt(of: Citation) {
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
      submit={(check) => store(of, { kind: "citator", check })}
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
