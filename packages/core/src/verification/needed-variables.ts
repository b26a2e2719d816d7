/**
 * The few of `candidates` without which `passes` fails, given that it passes with all of them.
 * Drops halves before single names, because each try runs the project's checks.
 */
export async function neededVariables(candidates: readonly string[], passes: (names: string[]) => Promise<boolean>) {
  let kept = [...candidates];
  async function narrow(group: string[]): Promise<void> {
    const without = kept.filter((name) => !group.includes(name));
    // The caller has already seen it fail with none.
    if (without.length > 0 && (await passes(without))) kept = without;
    else if (group.length > 1) {
      const half = Math.ceil(group.length / 2);
      await narrow(group.slice(0, half));
      await narrow(group.slice(half));
    }
  }
  await narrow(kept);
  return kept;
}
