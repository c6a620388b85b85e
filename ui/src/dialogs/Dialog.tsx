// The one modal frame. The browser's dialog element keeps the focus inside it and gives it back afterwards.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Task } from "../desk.generated";
import { once } from "../echoes";
import { Working } from "../parts/Working";
import { cancel, closeDialog } from "../state/notices";

type Props = {
  title: string;
  size?: "wide" | "full";
  /** The main button, which Enter also presses. */
  action?: { label: string; run: () => void; disabled?: boolean };
  /** Other buttons, at the left of the foot. */
  extra?: ComponentChildren;
  /** Work that the dialog started, which closing it stops. */
  task?: Task;
  /** The task is only shown here, and goes on when the dialog closes. */
  keepsTask?: boolean;
  failure?: string;
  leave?: { label: string; run: () => void };
  children: ComponentChildren;
};

export function Dialog({ title, size, action, extra, task, keepsTask, failure, leave, children }: Props) {
  const frame = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = frame.current;
    element?.showModal();
    return () => {
      element?.close();
      if (task && !keepsTask) cancel(task);
    };
  }, [task]);
  useLayoutEffect(() => {
    const find = (selector: string) => frame.current?.querySelector<HTMLElement>(selector);
    (find("[data-first]") ?? find(".dialog-body"))?.focus();
  }, [title]);

  const close = (event: Event) => {
    event.preventDefault();
    (leave?.run ?? closeDialog)();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    // A second Enter or click would otherwise answer the dialog that the first one opened.
    if (action && !action.disabled) once(action.run)();
  };
  const key = (event: KeyboardEvent) => {
    if (event.key === "Escape") close(event);
    const onButton = event.target instanceof Element && event.target.matches("button, summary, select");
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing && !event.repeat && !onButton) submit(event);
  };
  return (
    <dialog ref={frame} class={size} aria-labelledby="dialog-title" onCancel={close} onKeyDown={key}>
      <form onSubmit={submit}>
        <h2 id="dialog-title">{title}</h2>
        <div class="dialog-body" tabIndex={-1}>
          {children}
        </div>
        {task && <Working task={task} />}
        {failure && (
          <p class="failure" role="alert">
            {failure}
          </p>
        )}
        <footer>
          <span class="buttons">{extra}</span>
          <button type="button" class="button" data-action="leave" onClick={close}>
            {leave?.label ?? (action ? "Cancel" : "Close")}
          </button>
          {action && (
            <button type="submit" class="button primary" disabled={action.disabled}>
              {action.label}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}

type CheckProps = {
  checked: boolean;
  onChange: (checked: boolean) => void;
  name?: string;
  children: ComponentChildren;
};

export function Checkbox({ checked, onChange, name, children }: CheckProps) {
  return (
    <label class="check">
      <input
        type="checkbox"
        name={name}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}
