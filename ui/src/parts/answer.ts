import { useEffect, useRef, useState } from "preact/hooks";
import { failureOf } from "../api";

/** The answer to a request, asked again whenever `inputs` change. The last answer stays until the next arrives. */
export function useAnswer<T>(request: () => Promise<T>, inputs: unknown[]): { answer?: T; failure?: string } {
  const [state, setState] = useState<{ answer?: T; failure?: string }>({});
  useEffect(() => {
    let wanted = true;
    request().then(
      (answer) => wanted && setState({ answer }),
      (thrown) => wanted && setState({ failure: failureOf(thrown).message }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}

/** Work that a dialog starts: whether it is running, and why it last failed. */
export function useAttempt(): { busy: boolean; failure?: string; attempt: (work: () => Promise<unknown>) => void } {
  const [state, setState] = useState<{ busy: boolean; failure?: string }>({ busy: false });
  // The state says so only from the next drawing, and a second press can come before it.
  const running = useRef(false);
  const finish = (failure?: string) => {
    running.current = false;
    setState({ busy: false, failure });
  };
  const attempt = (work: () => Promise<unknown>) => {
    if (running.current) return;
    running.current = true;
    setState({ busy: true });
    work().then(
      () => finish(),
      (thrown) => finish(failureOf(thrown).message),
    );
  };
  return { ...state, attempt };
}
