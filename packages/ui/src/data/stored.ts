import { type Accessor, createSignal, onCleanup, getOwner } from "solid-js";

function read<Value>(name: string, fallback: Value) {
  try {
    return (JSON.parse(localStorage.getItem(name) ?? "null") as Value | null) ?? fallback;
  } catch {
    return fallback;
  }
}

/**
 * A signal that outlives the page, and that all tabs share. Setting it tells whether the browser could keep the value, and
 * null gives the fallback again.
 */
export function stored<Value>(key: string, fallback: Value): [Accessor<Value>, (value: Value | null) => boolean] {
  const name = `railyard.${key}`;
  const [value, setValue] = createSignal(read(name, fallback));
  const follow = (event: StorageEvent) => event.key === name && setValue(() => read(name, fallback));
  addEventListener("storage", follow);
  if (getOwner()) onCleanup(() => removeEventListener("storage", follow));
  return [
    value,
    (next) => {
      setValue(() => next ?? fallback);
      try {
        if (next === null) localStorage.removeItem(name);
        else localStorage.setItem(name, JSON.stringify(next));
        return true;
      } catch {
        // The storage is full. The value still holds for this page.
        return false;
      }
    },
  ];
}

const drafts = new Map<string, unknown>();

/** A signal that outlives its component and not the page, for edits that may hold a secret. */
export function remembered<Value extends object>(
  key: string,
  fallback: Value,
): [Accessor<Value>, (value: Value) => void] {
  const [value, setValue] = createSignal((drafts.get(key) as Value | undefined) ?? fallback);
  return [
    value,
    (next) =>
      void drafts.set(
        key,
        setValue(() => next),
      ),
  ];
}
