// Scripts that make test runners write their results to the directory that contains the script. Each one applies only
// to the outermost runner, so a test that starts a runner itself sees that runner's normal behavior.

/** Loaded into every Node process through NODE_OPTIONS. */
export const NODE_PRELOAD = String.raw`'use strict';
const { appendFileSync, realpathSync } = require('fs');
const { env, argv } = process;
const reportPrefix = __dirname + '/' + process.pid + '-' + Date.now();
const record = (file, names, status) => {
  try {
    appendFileSync(reportPrefix + '.jsonl', JSON.stringify({ file, name: names.join(' \u203a '), status }) + '\n');
  } catch {}
};

function subscribeOnce(prototype, isSource, subscribe) {
  const { emit } = prototype;
  prototype.emit = function emitAndDetect(...args) {
    if (prototype.emit === emitAndDetect && isSource(this, args[0])) {
      prototype.emit = emit;
      subscribe(this);
    }
    return emit.apply(this, args);
  };
}

function hookNodeTest() {
  const file = realpathSync(argv[1]);
  const names = [];
  const statuses = new Set();
  let hasDrained = false;
  const recordTest = (status) => ({ name, nesting, skip, todo, details }) => {
    if (details && details.type === 'suite') return;
    const isSkipped = [skip, todo].some((flag) => flag !== undefined && flag !== false);
    statuses.add(status);
    record(file, [...names.slice(0, nesting), name], isSkipped ? 'skipped' : status);
  };
  subscribeOnce(require('stream').Readable.prototype, (stream) => stream.constructor.name === 'TestsStream', (stream) => {
    stream.on('test:start', ({ name, nesting }) => (names[nesting] = name));
    stream.on('test:pass', recordTest('passed'));
    stream.on('test:fail', recordTest('failed'));
  });
  process.once('beforeExit', () => (hasDrained = true));
  process.once('exit', (exitCode) => {
    if (statuses.size > 0) return void (exitCode && !statuses.has('failed') && record(file, [], 'error'));
    // Node reports a file without tests as one passing test, even if the code under test called process.exit(0).
    const caller = String(new Error().stack).split('\n').slice(2).find((frame) => !frame.includes('node:')) || '';
    record(file, [], !exitCode && (hasDrained || decodeURI(caller).includes(file)) ? 'passed' : 'error');
  });
}

function hookMocha() {
  const isRunner = (emitter, event) => event === 'start' && /Runner$/.test(emitter.constructor.name);
  subscribeOnce(require('events').prototype, isRunner, (runner) => {
    env.AGENT_ACTION_TEST_RUNNER = '1';
    for (const [event, status] of [['pass', 'passed'], ['fail', 'failed'], ['pending', 'skipped']])
      runner.on(event, (test) => record(test.file || '', test.titlePath ? test.titlePath() : [test.title], status));
  });
}

function addArguments(...options) {
  if (argv.some((argument) => /^--(json|output-?file|listTests|showConfig)|^(--reporter=)?json$|^(bench|list)$/i.test(argument))) return;
  argv.splice(argv.includes('--') ? argv.indexOf('--') : argv.length, 0, ...options);
}

function hookRunner() {
  if (env.AGENT_ACTION_TEST_RUNNER || !argv[1] || !require('worker_threads').isMainThread) return;
  // Up to version 14, nyc starts each process through a wrapper script, which then loads the program.
  const isWrapped = argv[1].includes('node-spawn-wrap-');
  const program = realpathSync(isWrapped ? argv.slice(2).find((argument) => !argument.startsWith('-')) : argv[1]);
  // Mocha's entry point can start the runner in a child process.
  if (/\/node_modules\/mocha\//.test(program)) return hookMocha();
  if (env.NODE_TEST_CONTEXT) hookNodeTest();
  else if (/\/jest(-cli)?\/bin\/jest\.js$|\/react-scripts\/scripts\/test\.js$/.test(program))
    addArguments('--json', '--outputFile=' + reportPrefix + '.json');
  else if (/\/vitest\/vitest\.mjs$/.test(program)) {
    const defaultReporter = argv.some((argument) => argument.startsWith('--reporter')) ? [] : ['--reporter=default'];
    addArguments(...defaultReporter, '--reporter=json', '--outputFile.json=' + reportPrefix + '.json');
  } else return;
  env.AGENT_ACTION_TEST_RUNNER = '1';
  env.NODE_OPTIONS = String(env.NODE_OPTIONS).replace(' --require ' + JSON.stringify(__filename), '');
}

try {
  hookRunner();
} catch {}
`;

/** Precedes node on PATH if a package script overwrites NODE_OPTIONS, and restores the preload. */
export const NODE_SHIM = String.raw`#!/bin/bash
preload=" --require \"$(dirname "$0")/preload.cjs\""
[[ $AGENT_ACTION_TEST_RUNNER || $NODE_OPTIONS == *"$preload"* ]] || export NODE_OPTIONS="$NODE_OPTIONS$preload"
exec "$(type -ap node | grep -vxF "$0" | head -n 1)" "$@"
`;

/** Records unittest's results, and names pytest's report. */
const PYTHON_HOOKS = String.raw`import os, sys

DIRECTORY = os.path.dirname(os.path.abspath(__file__))
STATUSES = {"addSuccess": "passed", "addExpectedFailure": "passed", "addFailure": "failed", "addError": "failed",
            "addUnexpectedSuccess": "failed", "addSkip": "skipped"}
IS_NESTED = "PYTEST_CURRENT_TEST" in os.environ or "AGENT_ACTION_TEST_RUNNER" in os.environ
os.environ["AGENT_ACTION_REPORT"] = "%s%d" % ("nested-" if IS_NESTED else "", os.getpid())


def record(test, status):
    import json
    module = type(test).__module__
    file = getattr(sys.modules.get(module), "__file__", None) or module
    name = test.id().replace(module + ".", "", 1)
    if module == "unittest.loader":
        file, name, status = name.split(".", 1)[1].replace(".", "/") + ".py", "", "skipped" if status == "skipped" else "error"
    with open(os.path.join(DIRECTORY, "%d.jsonl" % os.getpid()), "a") as report:
        report.write(json.dumps({"file": file, "name": name, "status": status}) + "\n")


def hook_result(result):
    statuses = {}

    def wrap(method, observe):
        original = getattr(result, method)

        def wrapper(test, *args):
            try:
                observe(test, *args)
            except Exception:
                pass
            return original(test, *args)
        setattr(result, method, wrapper)

    def set_status(test, status):
        if statuses.get(id(test)) != "failed":
            statuses[id(test)] = status

    for method, status in STATUSES.items():
        wrap(method, lambda test, *args, status=status: set_status(test, status))
    wrap("addSubTest", lambda test, subtest, error: error and set_status(test, "failed"))
    wrap("stopTest", lambda test: record(test, statuses.pop(id(test), "skipped")))


def hook_runner(runner_class):
    make_result = runner_class._makeResult

    def make_hooked_result(self):
        result = make_result(self)
        if "AGENT_ACTION_TEST_RUNNER" not in os.environ and "PYTEST_CURRENT_TEST" not in os.environ:
            os.environ["AGENT_ACTION_TEST_RUNNER"] = "1"
            hook_result(result)
        return result
    runner_class._makeResult = make_hooked_result


class RunnerFinder:
    def find_spec(self, name, path, target=None):
        if name != "unittest.runner":
            return None
        from importlib.machinery import PathFinder
        spec = PathFinder.find_spec(name, path)
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), hook_runner(module.TextTestRunner))
        return spec


if not IS_NESTED:
    sys.meta_path.insert(0, RunnerFinder())
# The environment's own sitecustomize, which this module shadows, must still run.
sys.path[:] = [path for path in sys.path if path != DIRECTORY]
this_module = sys.modules.pop("sitecustomize")
try:
    import sitecustomize
except ImportError:
    sys.modules["sitecustomize"] = this_module
`;

/** Imported by every Python process through PYTHONPATH. coverage.py ignores code whose file name is in angle brackets. */
export const PYTHON_SITECUSTOMIZE = `exec(compile(${JSON.stringify(PYTHON_HOOKS)}, "<sitecustomize>", "exec"))\n`;
