import "@fontsource-variable/source-serif-4/wght.css";
import "@fontsource-variable/source-serif-4/wght-italic.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/frame.css";
import "./styles/queue.css";
import "./styles/reader.css";
import "./styles/citation.css";
import "./styles/dialogs.css";

import { render } from "preact";
import { App, dropping } from "./App";
import { isEnabled, perform } from "./actions";
import { hear } from "./api";
import type { Event } from "./desk.generated";
import { listenForEchoes } from "./echoes";
import { ignoreBrowserKey, onKey } from "./keyboard";
import { watchDrafts } from "./state/drafts";
import { matter } from "./state/matter";
import { dialog, progress, say, sayFailure } from "./state/notices";
import { authoritiesRead, lookAgain, open, opening, quit, takeInChanges } from "./state/opening";
import { sourceReader } from "./state/readers";
import { loadWelcome, welcome } from "./state/settings";
import { dropTarget } from "./state/sources";

function handle(event: Event) {
  switch (event.kind) {
    case "progress":
      progress.value = { ...progress.value, [event.task]: event.progress ?? undefined };
      if (!event.progress) sourceReader.takeInScans();
      break;
    case "quitting":
      quit().catch(sayFailure);
      break;
    case "changed":
      takeInChanges().catch(sayFailure);
      break;
    case "dropping":
      dropping.value = event.over;
      break;
    case "dropped":
      if (!opening.value) dropTarget()?.take();
      break;
    case "reading":
      authoritiesRead.value = event.authorities;
      break;
    // An open dialog may hold typed words or running work, so nothing replaces it.
    case "open":
      if (!dialog.value) open(event.what);
      break;
    case "menu":
      if (dialog.value) break;
      if (isEnabled(event.item)) perform(event.item);
      else say({ text: matter.value ? "That does not apply to what is on the desk." : "Open a matter first." });
      break;
  }
}

listenForEchoes();
watchDrafts();
addEventListener("keydown", onKey);
addEventListener("keydown", ignoreBrowserKey);
addEventListener("focus", lookAgain);
// The web view's own menu offers Back and Reload, which mean nothing here. Text keeps its Copy and Paste.
addEventListener("contextmenu", (event) => {
  const inField = event.target instanceof Element && event.target.matches("input, textarea");
  if (!inField && getSelection()?.isCollapsed !== false) event.preventDefault();
});

Promise.all([hear(handle), loadWelcome()])
  .then(() => (welcome.value?.offered ? open({ kind: "offered" }) : undefined))
  .catch(sayFailure);
render(<App />, document.body);
