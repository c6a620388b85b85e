// A status is always a shape and a word as well as a colour.

import type { Fact, Status, Tone } from "../desk.generated";

const SHAPES: Record<Tone, { outline: string; sign: string }> = {
  alarm: { outline: "M5.1 1h5.8L15 5.1v5.8L10.9 15H5.1L1 10.9V5.1z", sign: "M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6" },
  caution: { outline: "M8 1.4l7.2 12.9H.8z", sign: "M8 6.2v3.3m0 2.4v.1" },
  good: { outline: "M8 1a7 7 0 110 14A7 7 0 018 1z", sign: "M5 8.2l2.1 2.1L11 6" },
  neutral: {
    outline: "M3.5 2h9A1.5 1.5 0 0114 3.5v9a1.5 1.5 0 01-1.5 1.5h-9A1.5 1.5 0 012 12.5v-9A1.5 1.5 0 013.5 2z",
    sign: "M5.5 8h5",
  },
};

export function Glyph({ tone }: { tone: Tone }) {
  return (
    <svg class={`glyph ${tone}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[tone].outline} />
      <path d={SHAPES[tone].sign} />
    </svg>
  );
}

export function StatusWord({ status }: { status: Status }) {
  return (
    <span class={`status ${status.tone}`}>
      <Glyph tone={status.tone} />
      <span>{status.word}</span>
    </span>
  );
}

export function Explained({ status }: { status: Status }) {
  return (
    <div class="explained">
      <StatusWord status={status} />
      {status.reason && <p>{status.reason}</p>}
    </div>
  );
}

export function Facts({ facts }: { facts: Fact[] }) {
  return (
    <dl class="facts">
      {facts.map(({ label, value }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Bullets({ items }: { items: string[] }) {
  return (
    <ul class="bullets">
      {items.map((item) => (
        <li key={item}>{item}</li>
      ))}
    </ul>
  );
}
