import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { type Command, obey } from "../command";
import { once } from "../echoes";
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

export function CommandTool({ icon, command, pressed }: { icon: LucideIcon; command: Command; pressed?: boolean }) {
  const { label, keys, when } = command;
  const named = keys[0] ? `${label} (${keyName(keys[0])})` : label;
  return <Tool icon={icon} label={named} pressed={pressed} disabled={!when()} onClick={() => obey(command)} />;
}

type ButtonProps = { name: string; command: Command; primary?: boolean; children: ComponentChildren };

/** A button that shows its key, where that is a single one, so that the keyboard is learnt by using the mouse. */
export function CommandButton({ name, command, primary, children }: ButtonProps) {
  const key = command.keys[0];
  const press = () => obey(command);
  return (
    <button
      type="button"
      class={primary ? "button primary" : "button"}
      data-action={name}
      disabled={!command.when()}
      onMouseDown={leaveFocus}
      onClick={command.repeats ? press : once(press)}
    >
      {children}
      {key && !key.includes("Mod+") && <kbd>{keyName(key)}</kbd>}
    </button>
  );
}

/** A button that took the focus from a click would be pressed again by the Space that was meant to scroll. */
export function leaveFocus(event: MouseEvent) {
  event.preventDefault();
  const focused = document.activeElement;
  if (focused instanceof HTMLElement && focused.matches("input, textarea, select, button")) focused.blur();
}

export function Link({ name, onClick, children }: { name?: string; onClick: () => void; children: ComponentChildren }) {
  return (
    <button type="button" class="link" data-action={name} onClick={onClick}>
      {children}
    </button>
  );
}
