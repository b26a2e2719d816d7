import { useNavigate } from "@solidjs/router";
import { FolderGit2, Play, Sparkles } from "lucide";
import { createSignal } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button } from "../kit/button.tsx";
import { Field, Form, TextInput } from "../kit/fields.tsx";
import { Icon } from "../kit/icon.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import "./welcome.css";

function OwnProject() {
  const navigate = useNavigate();
  const [path, setPath] = createSignal("");
  const add = useAction(async () => navigate(paths.setUp((await api.openProject({ path: path().trim() })).id)), {
    inline: true,
  });
  return (
    <Form class="card padded stack" onSubmit={add.run}>
      <h2 class="row heading">
        <Icon icon={FolderGit2} tone="accent" />
        {t.welcome.own}
      </h2>
      <Field label={t.welcome.path} hint={t.welcome.pathHint}>
        {(control) => (
          <TextInput
            {...control}
            class="code"
            required
            spellcheck={false}
            placeholder={t.welcome.pathExample}
            value={path()}
            onValue={setPath}
          />
        )}
      </Field>
      <Failure error={add.error()} />
      <Button type="submit" kind="primary" busy={add.isBusy()}>
        {t.welcome.addProject}
      </Button>
    </Form>
  );
}

function Sample() {
  const navigate = useNavigate();
  const start = useAction(
    async () => {
      const { project, spec } = await api.createDemo();
      const { runs } = await api.startRuns({ projectId: project.id, specs: [spec.id], originSurface: "dashboard" });
      navigate(runs[0] ? paths.run(runs[0]) : paths.board(project.id));
    },
    { inline: true },
  );
  return (
    <section class="card padded stack">
      <h2 class="row heading">
        <Icon icon={Sparkles} tone="special" />
        {t.welcome.sample}
      </h2>
      <p class="soft">{t.welcome.sampleText}</p>
      <Failure error={start.error()} />
      <Button icon={Play} busy={start.isBusy()} onClick={() => start.run()}>
        {t.welcome.runSample}
      </Button>
    </section>
  );
}

export const AddProject = () => (
  <div class="ways-in">
    <OwnProject />
    <Sample />
  </div>
);
