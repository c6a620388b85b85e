// Notes are saved as they are typed. What is typed stays here until the desk says that it is on disk.

import { computed, effect, signal, untracked } from "@preact/signals";
import { ask, failureOf } from "../api";
import type { Audience, Citation, Note, Row } from "../desk.generated";
import { matter } from "./matter";
import { notice, say, sayFailure } from "./notices";
import { selected, update } from "./selection";
import { inTurn, sayDone } from "./writes";

/** A pause in typing this long saves the note. */
const PAUSE_MS = 600;
const LAST_LETTERS_MS = 250;

/** One spell of typing, from the first letter until the reviewer leaves the box. Undo takes back all of it. */
type Spell = {
  matter: string | undefined;
  row: Row;
  audience: Audience;
  text: string;
  /** The text and step of its last save. */
  saved: { text: string; step: number | null } | null;
  ended: boolean;
  failed: boolean;
};

const spells = signal<Record<string, Spell>>({});
/** The boxes are open though they may be empty. */
export const notesShown = signal(false);
let pause: ReturnType<typeof setTimeout> | undefined;
/** Counts the changes to any box. */
let typed = 0;

const keyOf = (id: string, audience: Audience) => `${matter.peek()?.name} ${id} ${audience}`;
const isUnsaved = (spell: Spell) => spell.text !== spell.saved?.text;
const mayBeTyping = computed(() => notesShown.value || Object.keys(spells.value).length > 0);
export const unsavedNotes = computed(() => Object.values(spells.value).filter(isUnsaved));

export function ownNote(of: Citation, audience: Audience): Note | undefined {
  return of.notes.find((note) => note.mine && note.audience === audience);
}

export function spellOf(of: Citation, audience: Audience): Spell | undefined {
  return spells.value[keyOf(of.row.id, audience)];
}

function amend(key: string, change: Partial<Spell>) {
  const spell = spells.value[key];
  if (spell) spells.value = { ...spells.value, [key]: { ...spell, ...change } };
}

export function typeNote({ row }: Citation, audience: Audience, text: string) {
  const key = keyOf(row.id, audience);
  const begun = spells.value[key] ?? { matter: matter.value?.name, row, audience, saved: null, failed: false };
  spells.value = { ...spells.value, [key]: { ...begun, text, ended: false } };
  notesShown.value = true;
  typed += 1;
  clearTimeout(pause);
  pause = setTimeout(() => inTurn(() => save(key)), PAUSE_MS);
}

async function save(key: string) {
  const spell = spells.value[key];
  if (!spell || !isUnsaved(spell) || spell.matter !== matter.value?.name) return;
  const { row, audience, text } = spell;
  const continues = spell.saved?.step ?? null;
  try {
    const stored = await ask("record", { id: row.id, intent: { kind: "note", audience, text, continues } });
    if (stored) update(stored);
    amend(key, { saved: { text, step: stored?.step ?? continues }, failed: false });
    if (spell.failed && notice.value?.lasting) notice.value = null;
  } catch (thrown) {
    const { message, cure } = failureOf(thrown);
    amend(key, { failed: true });
    say({ text: `Not saved: your note on ${row.title}. ${message}`, failed: true, lasting: true, cure });
  }
}

async function finish(key: string) {
  await save(key);
  const { [key]: spell, ...others } = spells.value;
  if (!spell?.ended || isUnsaved(spell)) return;
  spells.value = others;
  const step = spell.saved?.step ?? null;
  if (step !== null && spell.row.id === selected.value?.id) sayDone({ message: "Note saved.", step });
}

/** Ends every spell, and tries again any that failed. With nothing typed it writes nothing. */
export async function saveNotes() {
  clearTimeout(pause);
  const keys = Object.keys(spells.value);
  for (const key of keys) amend(key, { ended: true });
  await Promise.all(keys.map((key) => inTurn(() => finish(key))));
}

export function discardNotes() {
  spells.value = {};
}

/** The system's menu can overtake letters that are still on their way to a busy window. */
export async function awaitLastLetters() {
  if (!mayBeTyping.value) return;
  for (let before: unknown; before !== typed; ) {
    before = typed;
    await new Promise((resolve) => setTimeout(resolve, LAST_LETTERS_MS));
  }
}

/** Tells the desk whether quitting could lose a note. */
export function reportUnsaved() {
  ask("holdNotes", { unsaved: mayBeTyping.value }).catch(sayFailure);
}
effect(reportUnsaved);

const selectedId = computed(() => selected.value?.id);
effect(() => {
  selectedId.value;
  notesShown.value = false;
  untracked(saveNotes);
});
