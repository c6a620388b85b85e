// Sends each key to its action, unless it belongs to the field or dialog in use.

import { ACTIONS, type ActionName, perform } from "./actions";
import { keyOf } from "./keys";
import { nudgeBox } from "./reader/selecting";
import { dialog } from "./state/notices";
import { opening } from "./state/opening";
import { sourceReader } from "./state/readers";
import { giveVerdict } from "./state/review";
import { welcome } from "./state/settings";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Keys that a focused control or scrolling region uses itself. */
function belongsTo(target: Element, key: string): boolean {
  if (target.matches("input, textarea, select")) return !key.startsWith("Mod+") || /\+([zc]|Arrow\w+)$/.test(key);
  if (key === "Mod+c") return getSelection()?.isCollapsed === false;
  if (target.matches("button, summary")) return key === "Enter" || key === " ";
  return target.matches(".scrolls") && /^(Arrow|Page)(Up|Down)$/.test(key);
}

export function onKey(event: KeyboardEvent) {
  const key = keyOf(event);
  const { target } = event;
  if (dialog.value || opening.value || event.defaultPrevented || event.isComposing || !(target instanceof Element))
    return;
  if (key === "Escape" && target.matches("input, textarea, select")) return document.getElementById("queue")?.focus();
  if (belongsTo(target, key)) return;

  const arrow = sourceReader.boxing.value ? ARROWS[event.key] : undefined;
  const verdict = /^\d$/.test(key) ? welcome.value?.verdicts[Number(key) - 1] : undefined;
  const action = (Object.keys(ACTIONS) as ActionName[]).find((name) => ACTIONS[name].keys.includes(key));
  if (!arrow && !verdict && !action) return;
  event.preventDefault();
  if (arrow) nudgeBox(sourceReader, ...arrow, event.shiftKey);
  // A key held down must never give a verdict on citations that were not read.
  else if (verdict && !event.repeat) giveVerdict(verdict);
  else if (action && (!event.repeat || ACTIONS[action].repeats)) perform(action);
}

/** WebView2 would reload the window and lose what is being typed, or open its own print, find or downloads panel. */
export function ignoreBrowserKey(event: KeyboardEvent) {
  if (/^((Mod\+)?(Shift\+)?F[357]|Mod\+(Shift\+)?[rpfgju]|Browser\w+)$/.test(keyOf(event))) event.preventDefault();
}
