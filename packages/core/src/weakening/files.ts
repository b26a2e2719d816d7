const TEST_FOLDER = /(^|\/)(tests?|__tests__|__mocks__|__snapshots__|spec|e2e|testdata)\//;
const TEST_NAME = /[._-](test|spec)\.\w+$|(^|\/)(test[_-][^/]*|tests?\.\w+|conftest\.py)$|Tests?\.\w+$/;
const CODE_FILE = /\.([cm]?[jt]sx?|py|go|rs|java|kt|rb|php|cs|swift|c|cc|cpp|h|sh|vue|svelte)$/;

/** A test, or something that only tests use. */
export const isTestFile = (path: string) =>
  (TEST_FOLDER.test(path) || TEST_NAME.test(path)) && !path.startsWith("openspec/");

export const isCodeFile = (path: string) => CODE_FILE.test(path);

/** Rust keeps its tests in the files that they test. */
export const mayHoldTests = (path: string) => (isTestFile(path) && isCodeFile(path)) || path.endsWith(".rs");

/** Runners pick files by name, so a test that moves from such a name to another may no longer run. */
export const isNamedAsTest = (path: string) => TEST_NAME.test(path);

/** A file before and after a change. Null where it does not exist. */
export interface Revised {
  path: string;
  before: string | null;
  after: string | null;
}
