import { getEvidence } from '../domain/evidence.js';
import type { TaskType } from '../domain/request.js';
import type { WorkState } from '../domain/work-state.js';
import { formatMarker } from '../text/markers.js';
import { neutralizeCiSkips, truncateBody } from './escape.js';
import { formatChecklist, formatSection, joinParagraphs } from './format.js';
import { renderEvidenceSections, renderSelfReport, renderSummary, renderVerdictLine } from './gate-report.js';
import { tr } from './locale/translation.js';
import { fillTemplate } from './pull-request-template.js';
import { renderTestEvidence } from './test-evidence.js';

interface PullRequestView {
  key: string;
  /** `owner/name`. */
  repository: string;
  issue: number;
  /** Null until the work has begun. */
  work: WorkState | null;
  head: string | null;
  taskType?: TaskType | null;
  currentBody?: string;
}

export function renderPullRequestBody(view: PullRequestView): string {
  const { key, repository, issue, work, head } = view;
  if (work?.needsNoChange && work.summaryCommit === head) {
    return `${formatMarker(key)}\n${tr`The agent found that no change is needed. Its reasons are on ${`${repository}#${issue}`}.`}`;
  }
  const evidence = work?.gateReport?.commit === head ? getEvidence(work) : null;
  const template =
    work &&
    evidence &&
    fillTemplate(work.headFacts.template, {
      work,
      taskType: view.taskType ?? null,
      currentBody: view.currentBody ?? '',
      sections: {
        summary: renderSummary(work, head),
        tests: renderTestEvidence(evidence),
        issue: `${repository}#${issue}`,
      },
    });
  // A repository can use the description as the squash commit's message.
  return truncateBody(
    neutralizeCiSkips(
      joinParagraphs(
        `${formatMarker(key)}\nFixes ${repository}#${issue}`,
        renderVerdictLine(evidence),
        work && evidence && renderEvidenceSections(work, evidence),
        work && !template?.hasSummary && formatSection(tr`What changed and why`, renderSummary(work, head)),
        template?.text,
        work && renderSelfReport(work),
        work && formatSection(tr`Still to do`, formatChecklist(work.stories.filter((story) => !story.done))),
      ),
    ),
  );
}
