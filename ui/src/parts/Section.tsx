import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

type Props = { title: string; aside?: ComponentChildren; children: ComponentChildren };

export function Section({ title, aside, children }: Props) {
  return (
    <section class="section" aria-label={title}>
      <div class="section-head">
        <h3 class="label">{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** Its content exists only while it is open, so it may ask the desk for something slow. */
export function Fold({ title, aside, children }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <details class="fold" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {title} <span class="quiet">{aside}</span>
      </summary>
      {open && children}
    </details>
  );
}
