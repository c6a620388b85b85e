// Asks for a few words. If storing them fails, the dialog stays, with the reason and what was typed.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Task } from "../desk.generated";
import { useAttempt } from "../parts/answer";
import { closeDialog } from "../state/notices";
import { Dialog } from "./Dialog";

type Field<Name> = {
  name: Name;
  label: string;
  initial?: string;
  lines?: number;
  optional?: boolean;
  ready?: string[];
};

type Props<Name extends string> = {
  title: string;
  about: string;
  fields: Field<Name>[];
  action: string;
  submit: (values: Record<Name, string>) => Promise<unknown>;
  after?: () => void;
  task?: Task;
};

export function Prompt<Name extends string>({ title, about, fields, action, submit, after, task }: Props<Name>) {
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const { busy, failure, attempt } = useAttempt();
  const textOf = (field: Field<Name>) => typed[field.name] ?? field.initial ?? "";
  const complete = fields.every((field) => field.optional || textOf(field).trim());
  const isOpen = useRef(true);
  useLayoutEffect(
    () => () => {
      isOpen.current = false;
    },
    [],
  );

  const run = () =>
    attempt(async () => {
      await submit(
        Object.fromEntries(fields.map((field) => [field.name, textOf(field).trim()])) as Record<Name, string>,
      );
      // Cancelled meanwhile, so what was to follow is no longer wanted.
      if (!isOpen.current) return;
      closeDialog();
      after?.();
    });
  return (
    <Dialog title={title} task={task} failure={failure} action={{ label: action, run, disabled: busy || !complete }}>
      <p class="quiet">{about}</p>
      {fields.map((field, index) => {
        const shared = {
          name: field.name,
          value: textOf(field),
          "data-first": index === 0 || undefined,
          onInput: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
            setTyped((all) => ({ ...all, [field.name]: value })),
        };
        return (
          // biome-ignore lint/a11y/noLabelWithoutControl: it holds one control or the other
          <label class="field" key={field.name}>
            {field.label}
            {field.lines ? <textarea rows={field.lines} {...shared} /> : <input type="text" {...shared} />}
          </label>
        );
      })}
      {fields.map(
        (field) =>
          field.ready && (
            <fieldset class="occurrences ready" key={field.name} aria-label="Ready answers">
              {field.ready.map((words) => (
                <button
                  type="button"
                  key={words}
                  aria-pressed={textOf(field) === words}
                  onMouseDown={(event) => event.preventDefault()}
                  onClick={() => setTyped((all) => ({ ...all, [field.name]: words }))}
                >
                  {words}
                </button>
              ))}
            </fieldset>
          ),
      )}
    </Dialog>
  );
}
