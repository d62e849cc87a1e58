import { joinText } from '../../domain/fixed-text.js';
import type { Redactor } from '../../text/redact.js';
import { ModelError } from '../errors.js';
import type { Credential } from '../types.js';

const RENEWAL_MARGIN_MS = 5 * 60_000;

export interface CredentialSource {
  /** The variable that a user checks when the credential is refused. */
  variable: string;
  isRenewable: boolean;
  /** Calls `send` with a current credential. */
  authorizeRequest<T>(send: (credential: Credential) => Promise<T>): Promise<T>;
}

export interface TemporaryCredential {
  credential: Exclude<Credential, { type: 'none' }>;
  expiresAtMs: number;
}

export function createStaticSource(variable: string, credential: Credential): CredentialSource {
  return { variable, isRenewable: false, authorizeRequest: (send) => send(credential) };
}

/**
 * Signs in on first use, shortly before expiry, and once more if the provider refuses the credential. A failed renewal
 * retains the credential, because the identity token may be valid for one exchange only.
 */
export function createRenewingSource(
  variable: string,
  redactor: Redactor,
  signIn: () => Promise<TemporaryCredential>,
): CredentialSource {
  let current: { credential: Credential; renewAtMs: number; expiresAtMs: number } | undefined;
  let pendingRenewal: Promise<Credential> | undefined;

  async function renewCredential(): Promise<Credential> {
    const { credential, expiresAtMs } = await signIn();
    const awsSecrets = credential.type === 'aws' ? [credential.accessKeyId, credential.sessionToken ?? ''] : [];
    for (const secret of [credential.secret, ...awsSecrets]) redactor.addSecret(secret);
    current = {
      credential,
      expiresAtMs,
      renewAtMs: expiresAtMs - Math.min(RENEWAL_MARGIN_MS, (expiresAtMs - Date.now()) / 2),
    };
    return credential;
  }

  /** Parallel conversations share one exchange. */
  function joinRenewal(): Promise<Credential> {
    pendingRenewal ??= renewCredential().finally(() => {
      pendingRenewal = undefined;
    });
    return pendingRenewal;
  }

  async function getCredential(): Promise<Credential> {
    if (current && Date.now() < current.renewAtMs) return current.credential;
    return joinRenewal().catch((error: unknown) => {
      if (current && Date.now() < current.expiresAtMs) return current.credential;
      throw error;
    });
  }

  async function replaceCredential(refused: Credential, refusal: ModelError): Promise<Credential> {
    if (current?.credential !== refused) return getCredential();
    return joinRenewal().catch((error: unknown) => {
      if (!(error instanceof ModelError && error.kind === 'key')) throw error;
      throw new ModelError('key', joinText([error.message, refusal.message], '; '));
    });
  }

  return {
    variable,
    isRenewable: true,
    async authorizeRequest(send) {
      const credential = await getCredential();
      try {
        return await send(credential);
      } catch (error) {
        if (!(error instanceof ModelError && error.kind === 'key')) throw error;
        return send(await replaceCredential(credential, error));
      }
    },
  };
}
