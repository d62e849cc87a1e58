import { SetupError, TransientError } from '../../../src/domain/errors.js';

const STALE_WINDOW_MS = 20_000;

const hangForever = () => new Promise(() => {});

/**
 * One run's connection to `serverState`. While `getFaultRates` returns rates, any call may fail, time out after taking
 * effect, return a stale value from `readCache`, race with a user or another run, or be followed by a kill.
 */
export function createConnection(serverState, name, { getFaultRates, injectConcurrentAction, readCache }) {
  const { random, appendTrace } = serverState;
  let resolveKilled;
  let outage = { remainingCalls: 0 };
  const connection = {
    name,
    checksInvariants: true,
    isDead: false,
    startedAt: serverState.getTimestamp(),
    userActionCount: serverState.userActionCount,
    hadStaleRead: false,
    failedRequestCount: 0,
    killed: new Promise((resolve) => (resolveKilled = resolve)),
    shouldInject: (fault) => getFaultRates() !== null && random.chance(getFaultRates()[fault]),
  };
  const { shouldInject } = connection;

  function killRun(description) {
    appendTrace(`${name} is killed ${description}`);
    connection.isDead = true;
    resolveKilled();
    return hangForever();
  }

  async function injectRequestFaults(operation) {
    if (shouldInject('concurrentAction')) injectConcurrentAction();
    // Yields a random number of microtasks, which interleaves concurrent runs.
    for (let yieldCount = serverState.activeRunCount > 1 ? random.below(60) : 0; yieldCount > 0; yieldCount--)
      await null;
    if (connection.isDead) await hangForever();
    if (shouldInject('kill')) await killRun(`before ${operation}`);
    // An outage, a rate limit and an expired token all fail several consecutive calls.
    if (shouldInject('error')) {
      outage = { remainingCalls: random.pick([1, 1, 2, 5, 1000]), isTokenExpired: random.chance(0.2) };
    }
    if (outage.remainingCalls-- <= 0) return;
    connection.failedRequestCount++;
    appendTrace(`${name} gets an error from ${operation}`);
    throw outage.isTokenExpired
      ? new SetupError('401', 'Replace the token.')
      : new (random.pick([Error, TransientError]))('503 or 429');
  }

  /** A read with a null `cacheKey` is never stale. */
  connection.read = async (cacheKey, getValue) => {
    await injectRequestFaults(cacheKey ?? 'a read');
    const cached = readCache.get(cacheKey);
    if (cacheKey && cached && serverState.nowMs - cached.atMs < STALE_WINDOW_MS && shouldInject('staleRead')) {
      appendTrace(`${name} gets a stale ${cacheKey}`);
      connection.hadStaleRead = true;
      return cached.value;
    }
    const value = getValue();
    readCache.set(cacheKey, { value, atMs: serverState.nowMs });
    return value;
  };

  connection.write = async (operation, applyWrite) => {
    await injectRequestFaults(operation);
    appendTrace(`${name} ${operation}`);
    serverState.writeCount++;
    serverState.advanceClock();
    connection.failedRequestCount++;
    const result = applyWrite();
    // Not reached if the server rejected the write.
    connection.failedRequestCount--;
    if (shouldInject('kill')) await killRun(`after ${operation}`);
    if (shouldInject('timeout')) {
      connection.failedRequestCount++;
      appendTrace(`${name} times out after ${operation}`);
      throw new Error('timed out');
    }
    return result;
  };

  /** The provider bills on receipt, so a kill can occur between `billCall` and the response. */
  connection.callModel = async (billCall) => {
    if (shouldInject('concurrentAction')) injectConcurrentAction();
    if (connection.isDead) await hangForever();
    appendTrace(`${name} calls the model`);
    billCall();
    serverState.advanceClock(20);
    if (shouldInject('killInModelCall')) await killRun('during the model call');
    await null;
  };

  connection.runGates = async (tree) => {
    if (shouldInject('concurrentAction')) injectConcurrentAction();
    appendTrace(`${name} runs the gates on ${tree.slice(0, 7)}`);
    if (shouldInject('kill')) await killRun('during the gates');
  };

  return connection;
}
