// CMake declares what a test runs and what counts as a pass in the same file as the build.

const TEST_COMMAND =
  /(?<=^[ \t]{0,40})(?:add_test|set_tests_properties|set_property(?=\s*\(\s*TEST\b))\s*\((?:"(?:\\.|[^"\\])*"|[^()"]|\([^()]*\))*\)/gim;

export const isCmakeFile = (path: string): boolean => /(?:^|\/)CMakeLists\.txt$|\.cmake$/.test(path);

const isDeclaration = (command: string): boolean => /^add_test/i.test(command);

function listTestNames(command: string): string[] {
  const words = command.replace(/^[^(]*\(\s*(?:NAME\s|TEST\s)?/, '').match(/[^\s")]+/g) ?? [];
  return words.slice(0, isDeclaration(command) ? 1 : words.findIndex((word) => /^PROPERT(?:Y|IES)$/.test(word)));
}

/** `text` with the commands and properties that `other` has for the tests that both declare. */
export function replaceCmakeTests(text: string, other: string): string {
  const [commands, otherCommands] = [text, other].map((source): string[] => source.match(TEST_COMMAND) ?? []) as [
    string[],
    string[],
  ];
  const listDeclaredNames = (all: string[]): string[] => all.filter(isDeclaration).flatMap(listTestNames);
  const otherNames = listDeclaredNames(otherCommands);
  const sharedNames = listDeclaredNames(commands).filter((name) => otherNames.includes(name));
  const findLastSharedName = (command: string): string | undefined =>
    sharedNames.findLast((name) => listTestNames(command).includes(name));
  const missingCommands = otherCommands.filter((command) => !commands.includes(command));
  return text.replace(TEST_COMMAND, (command) => {
    const name = findLastSharedName(command);
    if (name === undefined) return command;
    const isUnchanged = otherCommands.includes(command);
    if (!isDeclaration(command)) return isUnchanged ? command : '';
    const additions = missingCommands.filter((missing) => findLastSharedName(missing) === name);
    const declaration = isUnchanged ? command : (additions.find(isDeclaration) ?? command);
    return [declaration, ...additions.filter((addition) => !isDeclaration(addition))].join('\n');
  });
}
