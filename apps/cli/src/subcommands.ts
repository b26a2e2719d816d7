import type { Command } from "commander";
import { jsonOption, repoOption } from "./arguments.ts";

/** Adds commands to a group. Each takes `--json`, and `list` is the one that the group's name alone runs. */
export const subcommandsOf =
  (group: Command, options = [jsonOption]) =>
  (usage: string, description: string) => {
    const command = group.command(usage, { isDefault: usage.split(" ")[0] === "list" }).description(description);
    for (const option of options) command.addOption(option());
    return command;
  };

/** The same for those about a project, which take `--repo` too. */
export const projectSubcommandsOf = (group: Command) => subcommandsOf(group, [repoOption, jsonOption]);
