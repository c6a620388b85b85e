import { useEffect, useState } from "preact/hooks";
import { address, ask } from "../api";
import type { ChosenFile, Preferences, Theme } from "../desk.generated";
import { useAttempt } from "../parts/answer";
import { Link } from "../parts/buttons";
import { closeDialog, sayFailure } from "../state/notices";
import { prefer, welcome } from "../state/settings";
import { Dialog } from "./Dialog";

const THEMES: [Theme, string][] = [
  ["system", "As the system"],
  ["light", "Light"],
  ["dark", "Dark"],
];

export function Settings() {
  const [typed, setTyped] = useState<Partial<Preferences>>({});
  const [files, setFiles] = useState<Partial<Record<ChosenFile, string | null>>>({});
  const { busy, failure, attempt } = useAttempt();
  // However the dialog closes, a file that was not saved is forgotten.
  useEffect(() => () => void ask("settleFiles", { keep: false }).catch(sayFailure), []);
  if (!welcome.value) return null;
  const { preferences, logo, tesseract } = { ...welcome.value, ...files };

  const text = (name: "reviewer" | "firm", label: string) => (
    <label class="field">
      {label}
      <input
        type="text"
        name={name}
        value={typed[name] ?? preferences[name]}
        onInput={(event) => setTyped({ ...typed, [name]: event.currentTarget.value })}
      />
    </label>
  );
  const choose = (file: ChosenFile, clear: boolean) => () =>
    attempt(async () => {
      setFiles({ ...files, [file]: await ask("proposeFile", { file, clear }) });
    });
  const run = () =>
    attempt(async () => {
      welcome.value = await ask("settleFiles", { keep: true });
      await prefer(typed);
      closeDialog();
    });
  return (
    <Dialog title="Settings" failure={failure} action={{ label: "Save", run, disabled: busy }}>
      {text("reviewer", "Your name, which signs your verdicts")}
      {text("firm", "Firm name, for the client report")}
      <div class="field">
        Firm logo
        <p class="buttons">
          {logo && <img class="logo" src={address("logo", logo)} alt="The firm’s logo" />}
          <Link onClick={choose("logo", false)}>Choose a PNG or JPEG…</Link>
          {logo && <Link onClick={choose("logo", true)}>Remove</Link>}
        </p>
      </div>
      <fieldset class="field">
        <legend>Appearance</legend>
        <p class="buttons">
          {THEMES.map(([theme, label]) => (
            <label class="check" key={theme}>
              <input
                type="radio"
                name="theme"
                value={theme}
                checked={(typed.theme ?? preferences.theme) === theme}
                onChange={() => setTyped({ ...typed, theme })}
              />
              {label}
            </label>
          ))}
        </p>
      </fieldset>
      <div class="field">
        Tesseract, the program that reads scans
        <p class="place">{tesseract ?? "Looked for where programs are usually installed"}</p>
        <p class="buttons">
          <Link onClick={choose("tesseract", false)}>Choose the program…</Link>
          {tesseract && <Link onClick={choose("tesseract", true)}>Look in the usual places</Link>}
          <span class="quiet">Used from the next matter that you open.</span>
        </p>
      </div>
    </Dialog>
  );
}
