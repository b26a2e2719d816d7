import { useQueryValue } from "../data/query.ts";
import { paths } from "../data/paths.ts";
import { useProject } from "../data/projects.ts";

export interface FileAddress {
  projectId: string;
  repositoryId: string;
  path: string;
}

/** What the address says is open, and links that keep the search and the list as they are. */
export function useCodeAddress() {
  const project = useProject();
  const value = (name: string) => useQueryValue(name)[0];
  const [repo, path, q, list] = [value("repo"), value("path"), value("q"), value("list")];
  return {
    project,
    path,
    repositoryId: () => repo() ?? project.repositories()[0]?.id,
    href: (to: Parameters<typeof paths.code>[1]) => paths.code(project.id(), { ...to, q: q(), list: list() }),
  };
}
