import { useNavigate } from "@solidjs/router";
import { FolderGit2, Lightbulb, Play, Sparkles } from "lucide";
import { createSignal } from "solid-js";
import { useAction } from "../data/action.ts";
import { api } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { Button, LinkButton } from "../kit/button.tsx";
import { Form } from "../kit/fields.tsx";
import { Icon } from "../kit/icon.tsx";
import { Failure } from "../kit/states.tsx";
import { t } from "../text/index.ts";
import { FolderField } from "./folder-field.tsx";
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
      <FolderField label={t.welcome.path} hint={t.welcome.pathHint} value={path()} onValue={setPath} />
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

const FromIdea = () => (
  <section class="card padded stack">
    <h2 class="row heading">
      <Icon icon={Lightbulb} tone="warn" />
      {t.builder.fromIdea}
    </h2>
    <p class="soft">{t.builder.fromIdeaText}</p>
    <LinkButton href={paths.blueprint()}>{t.builder.describe}</LinkButton>
  </section>
);

export const AddProject = () => (
  <div class="ways-in">
    <OwnProject />
    <FromIdea />
    <Sample />
  </div>
);
