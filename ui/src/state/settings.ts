import { effect, signal } from "@preact/signals";
import { ask } from "../api";
import type { Preferences, Welcome } from "../desk.generated";
import { say } from "./notices";

export const welcome = signal<Welcome | null>(null);

export async function loadWelcome() {
  welcome.value = await ask("welcome", {});
}

export async function prefer(change: Partial<Preferences>) {
  if (!welcome.value) return;
  welcome.value = await ask("prefer", { preferences: { ...welcome.value.preferences, ...change } });
  const { unsaved } = welcome.value;
  if (unsaved) say({ text: `These settings will last only until you quit. ${unsaved}`, failed: true });
}

const darkSystem = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkSystem.matches);
darkSystem.addEventListener("change", () => {
  systemIsDark.value = darkSystem.matches;
});

effect(() => {
  const theme = welcome.value?.preferences.theme ?? "system";
  document.documentElement.dataset.theme = theme === "system" ? (systemIsDark.value ? "dark" : "light") : theme;
});
