import { Navigate } from "@solidjs/router";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";
import { useQueryValue } from "../data/query.ts";
import { Loaded } from "../kit/states.tsx";
import { Page } from "../shell/page.tsx";
import { t } from "../text/index.ts";
import { useAutopilots } from "./use-autopilots.ts";

/** Leads to the latest autopilot. Given a label that is not being run, or with none yet, it leads to the start of one. */
export default function EntryPage() {
  const project = useProject();
  const [label] = useQueryValue("label");
  const { answer, latest } = useAutopilots(project.id());
  function target() {
    const one = latest();
    const isMeant = one && (label() === undefined || (one.label === label() && one.endedAt === null));
    return isMeant ? paths.autopilotReport(one) : paths.newAutopilot(project.id(), label());
  }
  return (
    <Page title={t.autopilot.title} width="wide">
      <Loaded answer={answer}>{() => <Navigate href={target()} />}</Loaded>
    </Page>
  );
}
