// What the window tells the lawyer in passing: notices, the progress of long work, and the dialog that is open.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { ask, failureOf } from "../api";
import type { Cure, Progress, Task } from "../desk.generated";

export type Offer = { label: string; run: () => void };
export type Notice = {
  text: string;
  failed?: boolean;
  /** It stays when another citation is opened, as does any with a cure: those are about the whole review. */
  lasting?: boolean;
  /** It does not fade, since the reviewer may be in another program when it comes. */
  stays?: boolean;
  cure?: Cure | null;
  offer?: Offer;
};

const NOTICE_MS = 2500;
const LETTER_MS = 45;

export const notice = signal<Notice | null>(null);
export const dialog = signal<VNode | null>(null);
export const progress = signal<Partial<Record<Task, Progress>>>({});

/** A failure stays until it is dismissed or replaced; anything else fades. */
export function say(next: Notice) {
  notice.value = next;
  if (next.failed || next.stays) return;
  const reading = NOTICE_MS + next.text.length * LETTER_MS;
  setTimeout(() => {
    if (notice.value === next) notice.value = null;
  }, reading);
}

export function sayFailure(thrown: unknown) {
  const { message, cure } = failureOf(thrown);
  say({ text: message, failed: true, cure });
}

/** Runs a request whose whole answer is a sentence to show, or nothing if it was cancelled. */
export function announce(work: Promise<string | null>) {
  work.then((text) => text && say({ text }), sayFailure);
}

export function showDialog(content: VNode) {
  dialog.value = content;
}

export function closeDialog() {
  dialog.value = null;
}

export function cancel(task: Task) {
  ask("cancel", { task }).catch(sayFailure);
}
