export interface Stopper {
  signal: AbortSignal;
  ended: () => void;
  stop: () => Promise<void>;
}

/** Lets a person end a piece of background work, and wait until it has cleared up. The work calls `ended` when it has. */
export function makeStopper(): Stopper {
  const controller = new AbortController();
  let release = () => {};
  const done = new Promise<void>((resolve) => (release = resolve));
  return {
    signal: controller.signal,
    ended: () => release(),
    stop() {
      controller.abort();
      return done;
    },
  };
}
