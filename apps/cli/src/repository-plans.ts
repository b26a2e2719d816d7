import type { Api } from "@railyard/core/api";
import { callerVariables } from "./project.ts";

type Request = NonNullable<Parameters<Api["planLaunch"]>[0]>;

/** What a launch would use in each repository that it works in. `label` tells them apart, where a project has several. */
export async function plansFor(api: Api, request: Request, specs: (number | string)[], given: string[] | undefined) {
  const { projectId } = request;
  const { repositories } = await api.getProject({ projectId });
  const usual = given ?? [request.repositoryId ?? repositories[0]?.id];
  const named = specs.length === 0 ? [...usual] : [...(given ?? [])];
  for (const spec of repositories.length > 1 ? specs : []) {
    const read = typeof spec === "number" ? api.getSpec({ projectId, specId: spec }) : api.parseSpec({ text: spec });
    named.push(...((await read).repositoryIds ?? usual));
  }
  const [first, ...rest] = repositories.filter(({ id, name }) => named.includes(id) || named.includes(name));
  const planIn = async (repository: typeof first) => ({
    ...(await api.planLaunch({ ...request, repositoryId: repository?.id, env: callerVariables() })),
    label: repository && repositories.length > 1 ? `${repository.name}: ` : "",
  });
  return Promise.all([planIn(first), ...rest.map(planIn)]);
}
