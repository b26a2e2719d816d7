/** What commits really hold, whatever attributes, drivers or replacement refs say. Rejects with refusals. */
export interface CommitContents {
  /** The commits that `commit` contains and none of `others` does, oldest first. Unknown others are passed over. */
  beyond(commit: string, others: readonly string[]): Promise<string[]>;
  header(commit: string): Promise<{ parents: string[]; message: string }>;
  /** The files that differ from those of every parent, without plain renames. `text` is null for a very large one. */
  written(commit: string, parents: readonly string[]): AsyncIterable<{ path: string; text: string | null }>;
  /** Those of these one-line values that are in any file of the commits. They reach no command line. */
  present(commits: readonly string[], values: readonly string[]): Promise<string[]>;
}
