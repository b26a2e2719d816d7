import { useNavigate } from "@solidjs/router";
import {
  ChartColumn,
  FolderGit2,
  FolderPlus,
  FolderTree,
  GitPullRequest,
  type IconNode,
  Inbox,
  LogOut,
  MessagesSquare,
  Play,
  Plus,
  Route,
  Settings,
  SquareKanban,
  SunMoon,
  Users,
  Workflow,
} from "lucide";
import { attempt } from "../data/action.ts";
import { paths } from "../data/paths.ts";
import { useProjects } from "../data/projects.ts";
import { signOut } from "../data/session.ts";
import { optionsOf } from "../kit/fields.tsx";
import { t } from "../text/index.ts";
import { type Command, useCommands } from "./commands.ts";
import { setTheme, switchTheme } from "./theme.ts";

/** The commands that every page has. */
export function useAppCommands(projectId: () => string | undefined) {
  const navigate = useNavigate();
  const projects = useProjects();
  const go = (title: string, icon: IconNode, path: string, keys?: string): Command => ({
    title,
    icon,
    keys,
    group: "go",
    run: () => navigate(path),
  });
  const inProject = (id: string) => [
    go(t.shell.board, SquareKanban, paths.board(id), "g b"),
    go(t.missions.title, MessagesSquare, paths.missions(id), "g c"),
    go(t.autopilot.title, Route, paths.autopilot(id), "g a"),
    go(t.shell.runs, Play, paths.runs(id), "g r"),
    go(t.shell.deliveries, GitPullRequest, paths.deliveries(id), "g d"),
    go(t.code.title, FolderTree, paths.code(id), "g f"),
    go(t.profiles.title, Users, paths.profiles(id)),
    go(t.shell.projectSettings, Settings, paths.settings(undefined, id), "g p"),
    go(t.autopilot.new, Plus, paths.newAutopilot(id)),
    go(t.spec.new, Plus, paths.spec(id, "new"), "c"),
  ];
  useCommands(() => [
    go(t.shell.inbox, Inbox, paths.inbox, "g i"),
    ...[projectId() ?? []].flat().flatMap(inProject),
    go(t.loops.title, Workflow, paths.loops, "g l"),
    go(t.shell.spend, ChartColumn, paths.spend, "g m"),
    go(t.shell.settings, Settings, paths.settings(), "g s"),
    ...projects.all().map(({ id, name }) => go(name, FolderGit2, paths.board(id))),
    go(t.shell.addProject, FolderPlus, paths.newProject),
    { title: t.shell.switchTheme, keys: "t", group: "app", keysOnly: true, run: switchTheme },
    ...optionsOf(t.shell.theme).map(([name, title]): Command => ({
      title: t.shell.useTheme(title),
      icon: SunMoon,
      group: "app",
      run: () => setTheme(name),
    })),
    { title: t.shell.signOut, icon: LogOut, group: "app", run: () => attempt(signOut()) },
  ]);
}
