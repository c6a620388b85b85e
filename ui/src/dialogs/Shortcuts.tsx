import type { Command, Group } from "../command";
import { keyName } from "../keys";
import { Section } from "../parts/Section";
import { welcome } from "../state/settings";
import { Dialog } from "./Dialog";

const GROUPS: Group[] = ["Decide", "Move", "Read", "Matter"];

export function Shortcuts({ commands }: { commands: Command[] }) {
  const verdicts = (welcome.value?.verdicts ?? []).map(({ word }, index) => ({
    group: "Decide",
    label: `${word}, and move on`,
    keys: [String(index + 1)],
  }));
  const all = [...verdicts, ...commands].filter(({ keys }) => keys.length > 0);
  return (
    <Dialog title="Keyboard shortcuts" size="full">
      <div class="shortcuts">
        {GROUPS.map((name) => (
          <Section key={name} title={name}>
            <dl>
              {all
                .filter(({ group }) => group === name)
                .map(({ label, keys }) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {keys.slice(0, 2).map((key) => (
                        <kbd key={key}>{keyName(key)}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </Section>
        ))}
      </div>
    </Dialog>
  );
}
