/** Less than this is a click. */
const SLACK = 4;

interface Gesture {
  move: (event: PointerEvent) => void;
  /** Not after a click, nor if the drag was given up. */
  drop?: () => void;
  end?: () => void;
}

/** Follows a drag from the press that may begin it. Escape gives it up. */
export function followPointer(press: PointerEvent, { move, drop, end }: Gesture) {
  if (press.button !== 0) return;
  const stop = new AbortController();
  const { signal } = stop;
  let isDragging = false;
  function finish() {
    stop.abort();
    end?.();
  }
  function follow(event: PointerEvent) {
    isDragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (isDragging) move(event);
  }
  function release() {
    if (isDragging) drop?.();
    finish();
  }
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", finish, { signal });
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(), { signal });
}
