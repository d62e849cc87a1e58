/** The files that `pull` changes, each with its hunks and without the file header, as both forges list them. */
export function listFileDiffs(repo, { base, head }) {
  const range = `${repo.head(base)}...${head}`;
  const paths = repo.git('diff', '--name-only', '-z', range).split('\0').filter(Boolean);
  return paths.map((path) => ({ path, hunks: /^@@.*/ms.exec(repo.git('diff', range, '--', path))?.[0] ?? '' }));
}
