import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { AddProject } from "./add-project.tsx";

export default function NewProjectPage() {
  return (
    <Page title={t.shell.addProject}>
      <AddProject />
    </Page>
  );
}
