import { useEffect, useState } from "preact/hooks";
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
  const attempt = (work: () => Promise<unknown>) => {
    if (state.busy) return;
    setState({ busy: true });
    work().then(
      () => setState({ busy: false }),
      (thrown) => setState({ busy: false, failure: failureOf(thrown).message }),
    );
  };
  return { ...state, attempt };
}
