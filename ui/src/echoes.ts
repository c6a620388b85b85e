// One act of the hand can reach the window several times: a double click, Enter struck twice, a key held down.
// By the second time another citation or dialog may be under it, so only the first counts.

/** The longest double click that systems allow by default. */
const DOUBLE_MS = 500;

let last: { key: string; at: number; target: EventTarget | null } | null = null;
let echoing = false;

const presses = (key: string) => key === "Enter" || key === " ";

function keyDown(event: KeyboardEvent) {
  if (!event.repeat) {
    echoing = presses(event.key) && last?.key === event.key && performance.now() - last.at < DOUBLE_MS;
    last = { key: event.key, at: performance.now(), target: event.target };
    return;
  }
  echoing = true;
  const { target } = event;
  if (!(target instanceof Element)) return;
  // A held key neither presses a button again nor types into the field that it opened.
  const strayed = target !== last?.target && target.matches("input, textarea");
  if (strayed || (presses(event.key) && target.matches("button"))) event.preventDefault();
}

function mouseDown() {
  last = null;
}

function click(event: MouseEvent) {
  if (event.detail > 0) echoing = event.detail > 1;
  // A screen reader presses a button with neither key nor pointer, so an echo must not outlast its own click.
  setTimeout(() => {
    echoing = false;
  });
}

export function listenForEchoes() {
  addEventListener("keydown", keyDown, { capture: true });
  addEventListener("mousedown", mouseDown, { capture: true });
  addEventListener("click", click, { capture: true });
}

/** A handler for a button that writes or opens something, which lets an echo go by. */
export function once(act: () => unknown): () => void {
  return () => {
    if (!echoing) act();
  };
}
