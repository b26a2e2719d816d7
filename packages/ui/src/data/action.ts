import { messageOf } from "@railyard/core/api";
import { createSignal } from "solid-js";
import { toast } from "../kit/toast.tsx";

/**
 * Something that the user sets off. It runs once at a time and never rejects. A failure is shown in a toast, unless the
 * caller shows `error` itself.
 */
export function useAction<Args extends unknown[]>(work: (...args: Args) => Promise<unknown>, { inline = false } = {}) {
  const [isBusy, setBusy] = createSignal(false);
  const [error, setError] = createSignal<unknown>();
  async function perform(...args: Args) {
    setBusy(true);
    setError(undefined);
    try {
      await work(...args);
    } catch (failure) {
      setError(() => failure);
      if (!inline) toast(messageOf(failure), "bad");
    } finally {
      setBusy(false);
    }
  }
  return { run: (...args: Args) => void (isBusy() || perform(...args)), isBusy, error };
}

/** The same, for what may well be done several times at once. */
export const attempt = (work: Promise<unknown>) => void work.catch((error: unknown) => toast(messageOf(error), "bad"));
