import { type IconNode, LoaderCircle } from "lucide";
import { type JSX, Show, splitProps } from "solid-js";
import { Icon } from "./icon.tsx";

export type ButtonKind = "primary" | "danger" | "quiet";

interface Face {
  kind?: ButtonKind;
  icon?: IconNode;
  /** For a button that shows only its icon. */
  label?: string;
  busy?: boolean;
  class?: string;
  children?: JSX.Element;
}

const FACE = ["kind", "icon", "label", "busy", "class", "children"] as const;
const classOf = (face: Face) => ["button", face.kind, face.label && "square", face.class].filter(Boolean).join(" ");

const Content = (face: Face) => (
  <>
    <Show when={face.busy ? LoaderCircle : face.icon}>{(icon) => <Icon icon={icon()} spin={face.busy} />}</Show>
    {face.children}
  </>
);

export function Button(props: Face & JSX.ButtonHTMLAttributes<HTMLButtonElement>) {
  const [face, rest] = splitProps(props, FACE);
  return (
    <button
      type="button"
      class={classOf(face)}
      aria-label={face.label}
      title={face.label}
      aria-busy={face.busy}
      {...rest}
    >
      <Content {...face} />
    </button>
  );
}

export function LinkButton(props: Face & JSX.AnchorHTMLAttributes<HTMLAnchorElement>) {
  const [face, rest] = splitProps(props, FACE);
  return (
    <a class={classOf(face)} aria-label={face.label} title={face.label} {...rest}>
      <Content {...face} />
    </a>
  );
}
