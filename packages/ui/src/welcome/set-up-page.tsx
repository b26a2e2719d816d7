import { ArrowRight } from "lucide";
import { createSignal } from "solid-js";
import { ChecksEditor } from "../checks/checks-editor.tsx";
import { attempt } from "../data/action.ts";
import { api, useAnswer } from "../data/api.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { LinkButton } from "../kit/button.tsx";
import { Prose } from "../kit/prose.tsx";
import { ProviderField } from "../providers/provider-select.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";

export default function SetUpPage() {
  const project = useProject();
  const providers = useProviders(project.id);
  const plan = useAnswer("planLaunch", () => ({ projectId: project.id() }));
  const [isSaved, setSaved] = createSignal(false);
  const providerId = () => plan.value?.settings.provider ?? "";
  return (
    <Page title={t.setUp.title} trail={[[project.name(), paths.board(project.id())]]}>
      <ChecksEditor projectId={project.id()} onSaved={() => setSaved(true)} />
      <div class="card padded">
        <ProviderField
          label={t.setUp.provider}
          hint={<Prose text={providers.checkOf(providerId())?.problem ?? t.setUp.providerHint} />}

          providers={providers}
          value={providerId()}
          onValue={(provider) => attempt(api.updateSettings({ projectId: project.id(), changes: { provider } }))}
        />
      </div>
      <LinkButton
        class="push"
        kind={isSaved() ? "primary" : undefined}
        icon={ArrowRight}
        href={paths.board(project.id())}
      >
        {isSaved() ? t.setUp.toBoard : t.setUp.skip}
      </LinkButton>
    </Page>
  );
}
