import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { ACTIONS, type ActionName, isEnabled, perform } from "../actions";
import { keyName } from "../keys";

type ToolProps = { icon: LucideIcon; label: string; onClick: () => void; pressed?: boolean; disabled?: boolean };

export function Tool({ icon: Icon, label, onClick, pressed, disabled }: ToolProps) {
  return (
    <button
      type="button"
      class="tool"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon size={16} strokeWidth={1.75} aria-hidden="true" />
    </button>
  );
}

export function ActionTool({ icon, action, pressed }: { icon: LucideIcon; action: ActionName; pressed?: boolean }) {
  const { label, keys } = ACTIONS[action];
  const named = keys[0] ? `${label} (${keyName(keys[0])})` : label;
  return (
    <Tool icon={icon} label={named} pressed={pressed} disabled={!isEnabled(action)} onClick={() => perform(action)} />
  );
}

type ActionProps = { action: ActionName; primary?: boolean; children: ComponentChildren };

/** A button that shows its key, where that is a single one, so that the keyboard is learnt by using the mouse. */
export function ActionButton({ action, primary, children }: ActionProps) {
  const key = ACTIONS[action].keys[0];
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-action={action}
      disabled={!isEnabled(action)}
      onClick={() => perform(action)}
    >
      {children}
      {key && !key.includes("Mod+") && <kbd>{keyName(key)}</kbd>}
    </button>
  );
}

type LinkProps = { children: ComponentChildren } & (
  | { onClick: () => void; action?: never }
  | { action: ActionName; onClick?: never }
);

export function Link({ onClick, action, children }: LinkProps) {
  return (
    <button type="button" class="link" data-action={action} onClick={action ? () => perform(action) : onClick}>
      {children}
    </button>
  );
}
