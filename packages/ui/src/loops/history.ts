const MAX_STATES = 200;

/** The states before and after the present one, which is kept elsewhere. */
export interface History<State> {
  past: readonly State[];
  future: readonly State[];
  /** What the last change was about. */
  topic?: string;
}

export const noHistory: History<never> = { past: [], future: [] };

/** Before a change. Changes in a row with one topic, such as the keystrokes in a field, are undone together. */
export const record = <State>(history: History<State>, present: State, topic?: string): History<State> => ({
  past: topic !== undefined && topic === history.topic ? history.past : [...history.past, present].slice(-MAX_STATES),
  future: [],
  topic,
});

export function undo<State>({ past, future }: History<State>, present: State) {
  const state = past.at(-1);
  return state && { state, history: { past: past.slice(0, -1), future: [present, ...future] } };
}

export function redo<State>({ past, future: [state, ...future] }: History<State>, present: State) {
  return state && { state, history: { past: [...past, present], future } };
}
