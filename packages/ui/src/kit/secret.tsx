import { Copy } from "lucide";
import { createSignal, Show } from "solid-js";
import { attempt } from "../data/action.ts";
import { t } from "../text/index.ts";
import { Button } from "./button.tsx";
import { Output } from "./prose.tsx";

/** A text that is shown this once. */
export function Secret(props: { text: string; note: string }) {
  const [isCopied, setCopied] = createSignal(false);
  return (
    <>
      <Output text={props.text} />
      <div class="row">
        <p class="soft grow">{props.note}</p>
        <Show when={isSecureContext}>
          <Button
            icon={Copy}
            onClick={() => attempt(navigator.clipboard.writeText(props.text).then(() => setCopied(true)))}
          >
            {isCopied() ? t.common.copied : t.common.copy}
          </Button>
        </Show>
      </div>
    </>
  );
}
