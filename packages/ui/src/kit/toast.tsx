import { CircleAlert, CircleCheck, X } from "lucide";
import { createSignal, For } from "solid-js";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { Icon } from "./icon.tsx";
import { Prose } from "./prose.tsx";

const SHOWN_MS = 4000;
const MAX_TOASTS = 4;

const [toasts, setToasts] = createSignal<{ text: string; tone: "good" | "bad" }[]>([]);
const dismiss = (one: object) => setToasts((all) => all.filter((other) => other !== one));

/** A failure stays until it is dismissed. */
export function toast(text: string, tone: "good" | "bad" = "good") {
  const one = { text, tone };
  setToasts((all) => [...all.filter((other) => other.text !== text), one].slice(-MAX_TOASTS));
  if (tone === "good") setTimeout(() => dismiss(one), SHOWN_MS);
}

export const Toasts = () => (
  <div class="toasts stack" role="status">
    <For each={toasts()}>
      {(one) => (
        <div class="toast">
          <Icon icon={one.tone === "good" ? CircleCheck : CircleAlert} tone={one.tone} />
          <Prose class="grow" text={one.text} />
          <Button kind="quiet" icon={X} label={t.common.dismiss} onClick={() => dismiss(one)} />
        </div>
      )}
    </For>
  </div>
);
