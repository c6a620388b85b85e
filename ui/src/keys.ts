// Keys are written "j", "Shift+ArrowLeft" or "Mod+e", where Mod is Command on a Mac and Ctrl elsewhere.

const isMac = navigator.userAgent.includes("Mac");

const SHOWN: Record<string, string> = {
  Mod: isMac ? "⌘" : "Ctrl",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ArrowLeft: "←",
  ArrowRight: "→",
  Escape: "Esc",
  PageUp: "Page Up",
  PageDown: "Page Down",
  " ": "Space",
};

export function keyName(key: string): string {
  const part = (name: string) => SHOWN[name] ?? (name.length === 1 ? name.toUpperCase() : name);
  return key
    .split(/\+(?=.)/)
    .map(part)
    .join("+");
}

export function keyOf(event: KeyboardEvent): string {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // Many layouts need Shift or AltGr just to type a digit or a sign, so there they are no part of the key.
  const isSign = /^[^a-z ]$/.test(key);
  const altGr = isSign && event.altKey;
  const mod = (isMac ? event.metaKey : event.ctrlKey) && !altGr;
  return `${mod ? "Mod+" : ""}${event.altKey && !isSign ? "Alt+" : ""}${event.shiftKey && !isSign ? "Shift+" : ""}${key}`;
}
