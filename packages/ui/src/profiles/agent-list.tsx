import { Bot, Plus } from "lucide";
import { For, Show } from "solid-js";
import { useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { LinkButton } from "../kit/button.tsx";
import { Empty, Loaded } from "../kit/states.tsx";
import { t } from "../text/index.ts";

const words = t.agents;

export function AgentList(props: { projectId: string }) {
  const list = useAnswer("listAgents", () => ({ projectId: props.projectId }), { rowKey: "name" });
  return (
    <>
      <div class="row">
        <p class="faint grow">{words.intro}</p>
        <LinkButton kind="primary" icon={Plus} href={paths.newAgent(props.projectId)}>
          {words.new}
        </LinkButton>
      </div>
      <Loaded answer={list}>
        {(found) => (
          <Show when={found().agents.length > 0} fallback={<Empty icon={Bot} title={words.empty} />}>
            <ul class="card rows">
              <For each={found().agents}>
                {(agent) => (
                  <li class="stack tight">
                    <div class="row">
                      <a class="link medium truncate" href={paths.agent(agent)}>
                        {agent.name}
                      </a>
                      <span class="faint small truncate push">
                        {agent.usedBy.length > 0 && words.usedBy(agent.usedBy)}
                      </span>
                      <span class="label">{words.version(agent.version)}</span>
                    </div>
                    <Show when={agent.description}>
                      <p class="soft truncate">{agent.description}</p>
                    </Show>
                  </li>
                )}
              </For>
            </ul>
          </Show>
        )}
      </Loaded>
    </>
  );
}
