import { useParams } from "@solidjs/router";
import { useAnswer } from "./api.ts";

export function useProjects() {
  const answer = useAnswer("listProjects", () => ({}));
  const all = () => answer.value?.projects ?? [];
  const find = (id: string | null | undefined) => all().find((project) => project.id === id);
  return { answer, all, find };
}

/** The project that the address names. */
export function useProject() {
  const params = useParams<{ projectId: string }>();
  const projects = useProjects();
  return {
    id: () => params.projectId,
    name: () => projects.find(params.projectId)?.name ?? "",
    repositories: () => projects.find(params.projectId)?.repositories ?? [],
  };
}
