/** `changed` is any other edit, such as a new expected value. */
export type TestEditKind = 'removed' | 'skipped' | 'loosened' | 'changed';

/** An edit to a test that exists at the base commit. */
export type EditedTest = {
  /** The test file's path at the base commit. */
  path: string;
  /** The test's title or function name, without its suite. Empty for code that the file's tests share. */
  name: string;
  kind: TestEditKind;
  /** One sentence that describes the edit. */
  reason: string;
  /** Whether the edit is a violation if the base version of the test cannot be executed. */
  isStaticViolation: boolean;
};
