import * as z from 'zod';
import { parseJson } from '../../domain/json.js';
import { NAME_SEPARATOR, type TestCase, testCaseSchema } from './inventory.js';

/** Jest and Vitest share this format. */
const jestReportSchema = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      assertionResults: z.array(
        z.object({ ancestorTitles: z.array(z.string()), title: z.string(), status: z.string() }),
      ),
    }),
  ),
});

/** An element as fast-xml-parser returns it with `preserveOrder`: its tag maps to its children. */
type XmlElement = { [tag: string]: XmlElement[] } & { ':@'?: Record<string, string> };

const PYTEST_FILE_RESULT = /^collection (?:failure|skipped)/;
const CLASS_FAILURE_NAME = /^(?:(?:initialization|execution)Error|classMethod|)$/;
/** In pytest's and jest-junit's reports, an ordinary test can have the name of its `classname`. */
const JAVA_CLASS_NAME = /^(?:\w+\.)*[A-Z][\w$]*$/;

export function parseJestReport(text: string): TestCase[] {
  const files = jestReportSchema.safeParse(parseJson(text)).data?.testResults ?? [];
  return files.flatMap(({ name: file, status: fileStatus, assertionResults }) => {
    const cases = assertionResults.map(
      ({ ancestorTitles, title, status }): TestCase => ({
        file,
        name: [...ancestorTitles, title].filter(Boolean).join(NAME_SEPARATOR),
        status: status === 'passed' || status === 'failed' ? status : 'skipped',
      }),
    );
    const hasFileError = fileStatus === 'failed' && !cases.some(({ status }) => status === 'failed');
    return hasFileError ? [...cases, { file, name: '', status: 'error' }] : cases;
  });
}

/** Parses the lines that the scripts of `runner-hooks.ts` write. */
export function parseHookRecords(text: string): TestCase[] {
  return text.split('\n').flatMap((line) => testCaseSchema.safeParse(parseJson(line)).data ?? []);
}

/** Returns no cases if `text` is not a JUnit report. */
export async function parseJunitReport(text: string): Promise<TestCase[]> {
  if (!text.includes('<testcase')) return [];
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    // Logs are large and irrelevant.
    stopNodes: ['system-out', 'system-err', 'failure', 'error'].map((tag) => `*.${tag}`),
  });
  try {
    return collectJunitCases(parser.parse(text) as XmlElement[]);
  } catch {
    return [];
  }
}

function collectJunitCases(elements: XmlElement[]): TestCase[] {
  return elements.flatMap((element) =>
    element.testcase
      ? toJunitCase(element[':@'] ?? {}, element.testcase)
      : collectJunitCases(element.testsuites ?? element.testsuite ?? []),
  );
}

function toJunitCase(attributes: Record<string, string>, children: XmlElement[]): TestCase {
  const { classname = '', name = '', file = classname, status = '' } = attributes;
  const failure = children.find((child) => child.failure ?? child.error);
  const skip = children.find((child) => child.skipped);
  if (PYTEST_FILE_RESULT.test((failure ?? skip)?.[':@']?.message ?? ''))
    return { file: file || name, name: '', status: failure ? 'error' : 'skipped' };
  // Surefire and Gradle report a failure in the setup or teardown of a class as a test of their own.
  if (failure && (CLASS_FAILURE_NAME.test(name) || (name === classname && JAVA_CLASS_NAME.test(name))))
    return { file, name: '', status: 'error' };
  // pytest's `classname` is the dotted module path, followed by any classes.
  const modulePath = file.replace(/\.py$/, '').replaceAll('/', '.');
  const suite = classname.startsWith(modulePath) ? classname.slice(modulePath.length + 1) : classname;
  const isSkipped = skip !== undefined || /^(?:notrun|disabled|skipped)$/.test(status);
  return {
    file,
    name: [suite === file ? '' : suite, name].filter(Boolean).join(NAME_SEPARATOR),
    status: failure ? 'failed' : isSkipped ? 'skipped' : 'passed',
  };
}
