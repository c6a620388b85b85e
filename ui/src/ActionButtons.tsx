// Buttons for the table of actions, by name.

import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { ACTIONS, type ActionName, perform } from "./actions";
import { CommandButton, CommandTool, Link } from "./parts/buttons";

type Props = { action: ActionName; children: ComponentChildren };

export function ActionTool({ icon, action }: { icon: LucideIcon; action: ActionName }) {
  return <CommandTool icon={icon} command={ACTIONS[action]} />;
}

export function ActionButton({ action, primary, children }: Props & { primary?: boolean }) {
  return (
    <CommandButton name={action} command={ACTIONS[action]} primary={primary}>
      {children}
    </CommandButton>
  );
}

export function ActionLink({ action, children }: Props) {
  return (
    <Link name={action} onClick={() => perform(action)}>
      {children}
    </Link>
  );
}
