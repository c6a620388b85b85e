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
  // Many layouts need Shift, AltGr or a Mac's Option just to type a sign, so there they are no part of the key.
  const isSign = /^[^a-z ]$/.test(key);
  const typesSign = isSign && (event.getModifierState("AltGraph") || (event.altKey && (isMac || event.ctrlKey)));
  const held = [
    (isMac ? event.metaKey : event.ctrlKey && !typesSign) && "Mod",
    // No action has this one. Dropping it would turn a slip into the bare key, which may give a verdict.
    (isMac ? event.ctrlKey : event.metaKey) && "Other",
    event.altKey && !typesSign && "Alt",
    event.shiftKey && !isSign && "Shift",
  ];
  return [...held.filter(Boolean), key].join("+");
}
