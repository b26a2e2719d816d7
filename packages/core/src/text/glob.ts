import picomatch from "picomatch/posix.js";

/** A pattern also takes all that lies in a folder which it matches. One that begins with `!` takes paths out again. */
export function matcherFor(globs: readonly string[]) {
  const compile = (some: string[]) =>
    picomatch(
      some
        .map((glob) =>
          glob
            .replace(/^!/, "")
            .replace(/^\.\/|\/+$/g, "")
            .replace(/[()|+]/g, "\\$&"),
        )
        .flatMap((glob) => (glob === "." || glob === "" ? "**" : [glob, `${glob}/**`])),
      { dot: true, noextglob: true },
    );
  const [included, excluded] = [
    globs.filter((glob) => !glob.startsWith("!")),
    globs.filter((glob) => glob.startsWith("!")),
  ];
  const [takes, leaves] = [compile(included.length > 0 ? included : ["**"]), compile(excluded)];
  return (path: string) => takes(path) && !leaves(path);
}
