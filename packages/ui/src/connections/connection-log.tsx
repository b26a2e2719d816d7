import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { Badge } from "../kit/badge.tsx";
import { Dialog } from "../kit/dialog.tsx";
import { Ago } from "../kit/figures.tsx";
import { Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.connections;
const TONES = { pending: undefined, sent: "good", parked: "bad" } as const;

export function ConnectionLog(props: { connectionId: string; name: string; onClose: () => void }) {
  const log = useAnswer("listOutbox", () => ({ connectionId: props.connectionId }));
  return (
    <Dialog title={words.logOf(props.name)} onClose={props.onClose} wide>
      <Loaded answer={log}>
        {(found) => (
          <Show when={found().messages.length > 0} fallback={<p class="faint">{words.nothingSent}</p>}>
            <ul class="card rows">
              <For each={found().messages}>
                {(message) => (
                  <li class="stack tight">
                    <div class="row">
                      <span class="medium truncate grow">{message.subject}</span>
                      <Badge tone={TONES[message.state]}>{words.states[message.state]}</Badge>
                    </div>
                    <For each={message.tries}>
                      {(one) => (
                        <p class="prose soft small">
                          <span class="faint">
                            <Ago at={one.at} />
                          </span>{" "}
                          {one.message}
                        </p>
                      )}
                    </For>
                  </li>
                )}
              </For>
            </ul>
          </Show>
        )}
      </Loaded>
    </Dialog>
  );
}
