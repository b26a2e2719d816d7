import { ProviderList } from "../providers/provider-list.tsx";
import { useProviders } from "../providers/use-providers.ts";
import { paths } from "../data/paths.ts";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { AddProject } from "./add-project.tsx";

export default function WelcomePage() {
  const providers = useProviders();
  return (
    <Page title={t.welcome.title}>
      <div class="hero stack">
        <h2>{t.welcome.headline}</h2>
        <p class="soft">{t.welcome.intro}</p>
      </div>
      <AddProject />
      <div class="stack">
        <ProviderList providers={providers} />
        <p class="faint">
          {t.providers.others}{" "}
          <a class="link" href={paths.settings("providers")}>
            {t.providers.othersLink}
          </a>
        </p>
      </div>
    </Page>
  );
}
