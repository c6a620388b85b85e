// Something that the lawyer can ask for, by key, button or menu.

import { sayFailure } from "./state/notices";

export type Group = "Move" | "Decide" | "Read" | "Matter";
export type Command = {
  group: Group;
  label: string;
  keys: string[];
  run: () => unknown;
  when: () => unknown;
  repeats: boolean;
};

export function command(group: Group, label: string, keys: string[], when: () => unknown, run: () => unknown): Command {
  return { group, label, keys, when, run, repeats: false };
}

/** A command that goes on while its key is held. */
export const held = (once: Command): Command => ({ ...once, repeats: true });

export function obey(wish: Command) {
  if (wish.when()) Promise.resolve(wish.run()).catch(sayFailure);
}
