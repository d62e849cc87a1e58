/** Vercel ignores commit messages, and reads this setting from the branch that was pushed. */
const VERCEL_CONFIG = `${JSON.stringify({ git: { deploymentEnabled: false } })}\n`;

/** Marks a state commit so that CI and hosting services do not build it. Cloudflare Pages needs the marker first. */
export function addBuildOptOut(
  files: Record<string, string>,
  message: string,
): { files: Record<string, string>; message: string } {
  return { files: { ...files, 'vercel.json': VERCEL_CONFIG }, message: `[skip ci] ${message}` };
}
