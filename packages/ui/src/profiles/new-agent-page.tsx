import { useNavigate } from "@solidjs/router";
import { readAgentFile } from "@railyard/core/api";
import { createMemo, createSignal } from "solid-js";
import { useAction } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { stored } from "../data/stored.ts";
import { Button } from "../kit/button.tsx";
import { SelectField, TextField } from "../kit/fields.tsx";
import { Failure } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { AgentEditor } from "./agent-editor.tsx";

const words = t.agents;

export default function NewAgentPage() {
  const navigate = useNavigate();
  const project = useProject();
  const projectId = project.id();
  const storageKey = `new-agent.${projectId}`;
  const list = useAnswer("listAgentTemplates", () => ({}), { whole: true });
  const [markdown, setMarkdown] = stored(storageKey, "");
  const [name, setName] = createSignal("");
  const templates = () => list.value?.templates ?? [];
  const [template, setTemplate] = createSignal("");
  const suggested = createMemo(() => readAgentFile(markdown()).name || template());
  const isUntouched = () => !markdown().trim() || templates().some((one) => one.markdown === markdown());

  function startFrom(chosen: string) {
    setTemplate(chosen);
    setMarkdown(templates().find((one) => one.name === chosen)?.markdown ?? "");
  }
  const save = useAction(
    async () => {
      const agent = await api.createAgent({ projectId, name: name().trim() || suggested(), markdown: markdown() });
      setMarkdown("");
      navigate(paths.agent(agent));
    },
    { inline: true },
  );
  return (
    <Page
      title={words.new}
      width="wide"
      trail={[
        [project.name(), paths.board(projectId)],
        [t.profiles.tabs.agents, paths.profiles(projectId, "agents")],
      ]}
    >
      <AgentEditor
        projectId={projectId}
        storageKey={storageKey}
        markdown={markdown()}
        onMarkdown={setMarkdown}
        onSubmit={save.run}
        above={
          <div class="part">
            <TextField
              label={t.profiles.name}
              hint={t.profiles.nameHint}
              required={!suggested()}
              placeholder={suggested()}
              maxLength={64}
              value={name()}
              onValue={setName}
            />
            <SelectField
              label={words.template}
              hint={templates().find((one) => one.name === template())?.description}
              disabled={!isUntouched()}
              value={template()}
              onValue={startFrom}
              options={[["", words.blank], ...templates().map((one) => [one.name, one.name] as const)]}
            />
          </div>
        }
        below={
          <>
            <Failure error={save.error()} />
            <div class="row">
              <Button type="submit" kind="primary" busy={save.isBusy()}>
                {t.common.save}
              </Button>
            </div>
          </>
        }
      />
    </Page>
  );
}
