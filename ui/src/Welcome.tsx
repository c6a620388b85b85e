import { BookOpen, FileText, FolderOpen, type LucideIcon, Table2 } from "lucide-preact";
import icon from "../../icons/icon.svg";
import { ActionLink } from "./ActionButtons";
import { type ActionName, perform } from "./actions";
import type { Recent } from "./desk.generated";
import { open } from "./state/opening";

type WayProps = { icon: LucideIcon; action: ActionName; title: string; about: string };

function Way({ icon: Icon, action, title, about }: WayProps) {
  return (
    <button type="button" class="way" data-action={action} onClick={() => perform(action)}>
      <Icon size={22} strokeWidth={1.5} aria-hidden="true" />
      <strong>{title}</strong>
      <span>{about}</span>
    </button>
  );
}

export function Welcome({ recent }: { recent: Recent[] }) {
  return (
    <main class="welcome">
      <div>
        <img src={icon} alt="" width="64" height="64" />
        <h1>Citelight</h1>
        <p class="motto">See every cited source, with its words highlighted, before you sign.</p>
        <div class="ways">
          <Way
            icon={FileText}
            action="open_brief"
            title="Check a brief"
            about="A Word file or PDF, with its cases in the same folder."
          />
          <Way
            icon={FolderOpen}
            action="open_folder"
            title="Open a cite-check"
            about="The folder of an AI cite-check’s results."
          />
          <Way
            icon={Table2}
            action="open_file"
            title="Open a table"
            about="Your own citations and excerpts, in Excel or CSV."
          />
          <Way
            icon={BookOpen}
            action="open_sample"
            title="Try the sample"
            about="A fictional cite-check, with faults for you to find."
          />
        </div>
        <p class="quiet">
          Or drop any of them on this window.{" "}
          <ActionLink action="open_sample_brief">Check the sample’s Word brief</ActionLink> ·{" "}
          <ActionLink action="starter_table">Save a starter table…</ActionLink>
        </p>
        {recent.length > 0 && (
          <section class="recent">
            <h2 class="label">Recent matters</h2>
            {recent.map(({ name, place }, index) => (
              <button type="button" key={place} onClick={() => open({ kind: "recent", index })}>
                <span>{name}</span>
                <small>{place}</small>
              </button>
            ))}
          </section>
        )}
        <footer class="quiet">
          Your files stay on this computer. <ActionLink action="settings">Settings</ActionLink> ·{" "}
          <ActionLink action="shortcuts">Keyboard shortcuts</ActionLink>
        </footer>
      </div>
    </main>
  );
}
