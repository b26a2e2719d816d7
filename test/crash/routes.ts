import { agent, loopOf, twoBranches } from "../support/loops.ts";

const introduced = (role) => agent(role, "join", `You are the ${role} here.\n\n{{spec}}`);

/**
 * The ways from a spec to a commit. `work` is what the stub does in a role, `calls` the roles that are paid for, and
 * `files` what ends up on the base branch.
 */
export const ROUTES = {
  implement: {
    launch: async () => ({}),
    calls: ["architect", "developer", "fixer", "reviewer"],
    files: ["README.md", "hello.txt"],
  },
  branches: {
    work: { coder: "echo hello >hello.txt", writer: "echo Greets >notes.txt" },
    async launch(api) {
      const definition = loopOf({ ...twoBranches(), code: introduced("coder"), docs: introduced("writer") });
      const { loops } = await api.listLoops();
      if (!loops.some(({ id }) => id === "split")) await api.createLoop({ id: "split", definition });
      await api.publishLoop({ loopId: "split" });
      return { loopId: "split" };
    },
    calls: ["coder", "writer"],
    files: ["README.md", "hello.txt", "notes.txt"],
  },
  race: {
    work: { developer: "echo hello >hello.txt; echo $model >hello.test.sh" },
    launch: async () => ({
      loopId: "freestyle",
      race: ["opus", "sonnet"].map((model) => ({ provider: "claude", model })),
    }),
    choice: "sonnet",
    calls: ["developer", "developer"],
    files: ["README.md", "hello.test.sh", "hello.txt"],
  },
};
