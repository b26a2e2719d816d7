const project = (projectId: string) => `/projects/${projectId}`;
const below = (path: string, part?: string) => (part ? `${path}/${part}` : path);
const labelled = (label?: string) => (label ? `?${new URLSearchParams({ label })}` : "");

/** `delivery` and `run` say which change of a story is open. */
type CodeView = Partial<Record<"repo" | "path" | "line" | "view" | "delivery" | "run" | "q" | "list", string | number>>;
function queried(path: string, values: CodeView) {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, `${value}`]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** The address of every view. */
export const paths = {
  inbox: "/",
  signIn: "/sign-in",
  welcome: "/welcome",
  newProject: "/new-project",
  blueprint: (blueprintId?: string) => below("/blueprints", blueprintId),
  milestones: (projectId: string) => `${project(projectId)}/milestones`,

  spend: "/spend",
  loops: "/loops",
  constants: "/loop-constants",
  loop: (loopId: string, tab?: "dry-run") => below(`/loops/${loopId}`, tab),
  settings: (section?: string, projectId?: string | null) =>
    below(`${projectId ? project(projectId) : ""}/settings`, section),
  setUp: (projectId: string) => `${project(projectId)}/set-up`,
  board: project,
  spec: (projectId: string, specId: number | "new") => `${project(projectId)}/specs/${specId}`,
  import: (projectId: string) => `${project(projectId)}/import`,
  quickSpec: (projectId: string) => `${project(projectId)}/specs/new?way=quick`,
  explore: (projectId: string, specId?: number) => below(`${project(projectId)}/explore`, specId?.toString()),
  /** `say` is put into the first message. */
  missions: (projectId: string, say?: string) =>
    `${project(projectId)}/missions${say ? `?${new URLSearchParams({ say })}` : ""}`,
  mission: ({ projectId, missionId }: { projectId: string; missionId: string }) =>
    `${project(projectId)}/missions/${missionId}`,
  /** Leads to the latest one, or to the start of one for the label. */
  autopilot: (projectId: string, label?: string) => `${project(projectId)}/autopilot${labelled(label)}`,
  newAutopilot: (projectId: string, label?: string) => `${project(projectId)}/autopilot/new${labelled(label)}`,
  autopilotReport: ({ projectId, autopilotId }: { projectId: string; autopilotId: string }) =>
    `${project(projectId)}/autopilot/${autopilotId}`,
  runs: (projectId: string) => `${project(projectId)}/runs`,
  run: ({ projectId, runId }: { projectId: string; runId: string }, tab?: string) =>
    below(`${project(projectId)}/runs/${runId}`, tab),
  code: (projectId: string, view: CodeView = {}) => queried(`${project(projectId)}/code`, view),
  profiles: (projectId: string, tab?: string) => below(`${project(projectId)}/profiles`, tab),
  newAgent: (projectId: string) => `${project(projectId)}/profiles/new-agent`,
  agent: ({ projectId, name }: { projectId: string; name: string }) => `${project(projectId)}/profiles/agents/${name}`,
  deliveries: (projectId: string) => `${project(projectId)}/deliveries`,
  delivery: ({ projectId, deliveryId }: { projectId: string; deliveryId: string }) =>
    `${project(projectId)}/deliveries/${deliveryId}`,
};
