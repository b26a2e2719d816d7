import { createSignal, type JSX, onCleanup, onMount, Show } from "solid-js";

/**
 * Gives a component that renders its children only while it is near the visible part of the page, and otherwise keeps
 * their height. Unlike in a virtual list, each stays in the flow, so headings can stick and an element can be scrolled to.
 */
export function useNearView() {
  const listeners = new WeakMap<Element, (entry: IntersectionObserverEntry) => void>();
  let observer: IntersectionObserver | undefined;
  onCleanup(() => observer?.disconnect());

  return function NearView(props: {
    id?: string;
    /** It is about to be scrolled to. */ wanted: boolean;
    guessedHeight: number;
    children: JSX.Element;
  }) {
    const [height, setHeight] = createSignal<number | undefined>(props.guessedHeight);
    const isShown = () => props.wanted || height() === undefined;
    function watch(element: HTMLElement) {
      listeners.set(element, ({ isIntersecting, boundingClientRect }) =>
        setHeight(isIntersecting ? undefined : boundingClientRect.height),
      );
      observer ??= new IntersectionObserver(
        (entries) => entries.forEach((entry) => listeners.get(entry.target)?.(entry)),
        {
          root: document.getElementById("content"),
          rootMargin: "1200px 0px",
        },
      );
      observer.observe(element);
      onCleanup(() => observer?.unobserve(element));
    }
    return (
      <div
        id={props.id}
        ref={(element) => onMount(() => watch(element))}
        style={{ height: isShown() ? undefined : `${height()}px` }}
      >
        <Show when={isShown()}>{props.children}</Show>
      </div>
    );
  };
}
