import { SetupError } from '../../domain/errors.js';
import { t } from '../../domain/fixed-text.js';
import type { GateRun } from '../run.js';

/** A cause outside the code that prevents a gate from running. */
interface EnvironmentError {
  kind: 'tool' | 'service' | 'host';
  cause: string;
  fix: string;
}

const MISSING_TOOL = [
  /^(?:\S*(?:sh|make(?:\[\d+\])?|env): |\S+: (?=(?:line )?\d+: ))(?:(?:line )?\d+: )?['‘]?([\w.+-]+)['’]?: (?:(?:command )?not found|No such file or directory)/im,
  /^\S*python[\d.]*: No module named '?([\w.]+)/m,
  /^error: (?:no such (?:sub)?command: `|'cargo-|Failed to spawn: `)([\w-]+)/m,
  /^(?:error )?Command (?:not found: |")([\w-]+)/m,
  /(ensurepip) is not\s+available/,
  /(JAVA_HOME) (?:is not set|environment variable is not defined)/,
];
const MISSING_BROWSER =
  /Executable doesn't exist at|No binary for \w+ browser|Could not find Chrom|Cypress binary is missing/;
const NO_DOCKER =
  /Cannot connect to the Docker daemon|Could not find a (?:valid Docker environment|working container runtime)/;
const REFUSED_CONNECTION = /ECONNREFUSED|connection refused|could not connect to server|Can't reach database server/i;
const PORT = /(?:127\.0\.0\.1|localhost|::1\]?):(\d{2,5})|\bport[ =](\d{2,5})/;
const NO_ROUTE =
  /\bENOTFOUND|EAI_AGAIN|E(?:NET|HOST)UNREACH|connect ETIMEDOUT|could(?: not|n't) resolve host|failure in name resolution|name or service not known|no such host|UnknownHostException|network is unreachable|dns error|nxdomain|could not (?:reach host|fetch specs)/i;
/** In order of reliability: the resolver's own message first, and the first URL last. */
const HOST_IN_ERROR = [
  /(?:ENOTFOUND|EAI_AGAIN|resolve host(?:name)?:?|reach host|lookup|UnknownHostException:|host=) ?['"]?((?:[\w-]+\.)+[\w-]+)/,
  /(?:UNREACH|ETIMEDOUT) ((?:[\w-]+\.)+[\w-]+)/,
  /https?:\/\/(?:[^\s/@]{1,200}@)?((?:[\w-]+\.)+[\w-]+)/,
];
const NETWORK_ERROR = /\b403\b|proxy|tunnel|fetch failed|forbidden/i;

export function findEnvironmentError({
  excerpt: text,
  refusedHosts,
  failures,
  result,
}: GateRun): EnvironmentError | null {
  const tool = MISSING_TOOL.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  if (tool) {
    const fix = t`Install ${tool} before the agent starts (in a workflow, with a set-up step), or make \`commands.install\` install it.`;
    return { kind: 'tool', cause: t`${tool} is not installed`, fix };
  }
  if (result.exit_code === 126 || result.exit_code === 127) {
    const fix = t`Check that its program exists and may be run, or correct \`commands.${result.name}\`.`;
    return { kind: 'tool', cause: t`the shell cannot start its program`, fix };
  }
  if (MISSING_BROWSER.test(text)) {
    return {
      kind: 'tool',
      cause: t`its browser is not installed`,
      fix: t`Make \`commands.install\` install the browser.`,
    };
  }
  // Tools send telemetry, so a blocked host counts only if the output reports a network error.
  if (
    refusedHosts.some((host) => text.includes(host)) ||
    (refusedHosts.length > 0 && failures.length === 0 && NETWORK_ERROR.test(text))
  ) {
    const hosts = refusedHosts.join(', ');
    return { kind: 'host', cause: t`the sandbox refused ${hosts}`, fix: t`Add ${hosts} to \`sandbox.hosts\`.` };
  }
  if (NO_DOCKER.test(text)) {
    const fix = t`Start the containers before the agent and list their ports in \`sandbox.ports\`, or set a \`commands.${result.name}\` that needs none.`;
    return { kind: 'service', cause: t`it needs Docker, which the sandbox hides`, fix };
  }
  const connectionErrorLine = text.split('\n').find((line) => REFUSED_CONNECTION.test(line));
  if (connectionErrorLine) {
    const [, addressPort, labeledPort] = PORT.exec(connectionErrorLine) ?? PORT.exec(text) ?? [];
    const port = addressPort ?? labeledPort;
    const fix = t`Start the service before the agent and add ${port ?? t`its port`} to \`sandbox.ports\`.`;
    return {
      kind: 'service',
      cause: port ? t`a service on port ${port} cannot be reached` : t`a service cannot be reached`,
      fix,
    };
  }
  if (!NO_ROUTE.test(text)) return null;
  const host = HOST_IN_ERROR.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
  // A program that uses the sandbox's proxy resolves no names itself, so `sandbox.hosts` alone cannot help this one.
  return {
    kind: 'host',
    cause: t`${host ?? t`a host`} cannot be reached`,
    fix: t`If the program uses \`HTTPS_PROXY\`, add ${host ?? t`the host`} to \`sandbox.hosts\`. Otherwise set \`sandbox.network: open\`.`,
  };
}

export function createGateSetupError(
  { result }: GateRun,
  { cause, fix }: Pick<EnvironmentError, 'cause' | 'fix'>,
): SetupError {
  return new SetupError(
    t`The ${result.name} gate (${result.command}) cannot run: ${cause}`,
    t`${fix} To go without this gate, set \`commands.${result.name}: skip\` in the settings file, agent.yml.`,
  );
}
