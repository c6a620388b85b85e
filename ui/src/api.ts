// The only door to Rust. Requests name things by ID; the window never sees a way to reach a file.

import { convertFileSrc, invoke } from "@tauri-apps/api/core";
import { listen } from "@tauri-apps/api/event";
import type { Event, Failure, Requests } from "./desk.generated";

export function ask<Name extends keyof Requests>(name: Name, given: Requests[Name][0]): Promise<Requests[Name][1]> {
  return invoke("ask", { request: { name, given } });
}

export async function hear(handle: (event: Event) => void): Promise<void> {
  await listen<Event>("desk", (message) => handle(message.payload));
}

/** The address of something that the desk draws: a page, a supplied image, a preview. */
export function address(...parts: (string | number)[]): string {
  return convertFileSrc("", "page") + parts.map(encodeURIComponent).join("/");
}

export function failureOf(thrown: unknown): Failure {
  const known = typeof thrown === "object" && thrown !== null && "cure" in thrown;
  return known ? (thrown as Failure) : { message: String(thrown), cure: null };
}
