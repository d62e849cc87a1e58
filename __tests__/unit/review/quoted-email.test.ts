import { describe, expect, test } from '@jest/globals';
import { parseCommand, stripCommand } from '../../../src/review/commands.js';
import { stripQuotedEmail } from '../../../src/review/email/quoted-text.js';

const OLD_MESSAGE = 'The task is blocked. Reply with:\n\n/agent skip\n\nto give up.';
const HEADERS = [
  'From: agent[bot] ***@***.***>\nSent: Saturday, January 9, 2027 1:00 PM\nTo: acme/calc\nSubject: Re: Totals',
  'From: agent <notifications@github.com>',
  '    From: agent[bot] ***@***.***>\n    Subject: Re: Totals',
  'From: Agent\nTo: Maintainer\nSubject: Re: Totals',
  '*From:* Agent\n\n*Sent:* 9 January 2027',
  '**From:** Agent <agent@example.com>\n**To:** Maintainer',
  '________________________________\nFrom: Agent',
  '________________________________',
  '-----Original Message-----',
  '---------- Forwarded message ---------',
  'On Sat, Jan 9, 2027 at 1:00 PM agent[bot] ***@***.***> wrote:',
  'On Sat, Jan 9, 2027 at 1:00 PM agent[bot] <\nnotifications@github.com> wrote:',
  'On 9 Jan 2027, at 13:00, Agent\n<agent@example.com>\nwrote:',
  '差出人: Agent\n送信日時: 2027年1月9日 13:00\n宛先: acme/calc',
  '2027年1月9日(土) 13:00 agent[bot] ***@***.***>:',
  '2027/01/09 13:00、Agent <agent@example.com>のメール:',
  '-----元のメッセージ-----',
  '发件人： Agent\n发送时间： 2027-01-09 13:00',
  '------------------&nbsp;原始邮件&nbsp;------------------',
  '| 发件人 | Agent |\n| 日期 | 2027年1月9日 |',
  'Agent ***@***.***> 于2027年1月9日周六 13:00写道：',
  '在 2027-01-09 13:00:00，"Agent" 寫道：',
  'Von: Agent\nGesendet: Samstag, 9. Januar 2027',
  'Am 09.01.27 um 13:00 schrieb Agent:',
  '-----Ursprüngliche Nachricht-----',
  'De\u00a0: Agent\nEnvoyé\u00a0: samedi 9 janvier 2027',
  'Le sam. 9 janv. 2027 à 13:00, Agent a\nécrit\u00a0:',
  'De: Agent\nEnviado el: sábado, 9 de enero de 2027',
  'El sáb, 9 ene 2027 a las 13:00, Agent escribió:',
  'Op za 9 jan 2027 om 13:00 schreef Agent ***@***.***>:',
  'Lähettäjä: Agent ***@***.***>\nLähetetty: 9.1.2027\nAihe: Totals',
  'On Jan 9, 2027 13:00, Agent ***@***.***> wrote:The first line',
  '---- On Sat, 09 Jan 2027 13:00:00 +0000 Agent ***@***.***> wrote ---',
  'Agent ***@***.***> wrote:',
  '-------- Messaggio originale --------Da: Agent ***@***.***> Data: 09/01/27',
  '<blockquote type="cite">',
  '<div class="email-hidden-reply" style="display:none"><div>Agent</div>',
  '<div id="divRplyFwdMsg">Agent</div>',
];

describe.each(HEADERS)('%j', (header) => {
  test('starts text that is neither a command, an argument nor feedback', () => {
    for (const gap of ['\n', '\n\n']) {
      const createReply = (text) => `${text}${gap}${header}\n\n${OLD_MESSAGE}`.replaceAll('\n', '\r\n');
      expect(parseCommand(createReply('No'))).toBeNull();
      expect(stripQuotedEmail(createReply('No, not before 2028.'))).toBe('No, not before 2028.');
      expect(stripQuotedEmail(createReply(''))).toBe('');
      expect(parseCommand(createReply('/agent replan use a queue'))).toEqual({
        name: 'replan',
        argument: 'use a queue',
      });
      expect(stripCommand(createReply('/agent retry'))).toBe('');
    }
  });
});

test.each([
  ['On Jan 9, 2027, Agent wrote:\n> Round up?\n\nYes.\n\n> /agent skip\n\nAnd add a test.', 'Yes. And add a test.'],
  ['<blockquote>a<blockquote>b</blockquote>\n\n/agent skip\n</blockquote>\n\nUse a queue.', 'Use a queue.'],
  ['No-------- Original message --------From: Agent\n/agent skip', 'No'],
  ['No\n\nAgent said\n\n/agent skip\n\n—\nReply to this email directly, view it on GitHub.', 'No'],
  ['On Jan 9, 2027, Agent wrote:\n> a\n\nNo\n\n-----Original Message-----\n/agent skip', 'No'],
])("the author's text of %j is %j", (body, expected) => {
  expect(stripQuotedEmail(body).trim().replace(/\s+/g, ' ')).toBe(expected);
});

test('a wrapped line of a marked quote is no command', () => {
  expect(parseCommand('No\n\nOn Jan 9, 2027, Agent wrote:\n> Reply with\n/agent skip\n> to give up.')).toBeNull();
});

test.each([
  'The From: header is wrong.\r\nSubject: is fine.',
  'Rename it.\nFrom: getTotal\nTo: calculateTotal',
  'Change the sender.\nFrom: old@example.com\nTo: new@example.com',
  'It must parse:\n```\nFrom: A <a@example.com>\nDate: today\n-----Original Message-----\n```\nand keep the order.',
  'It must parse:\n\n    From: A <a@example.com>\n    Subject: Hi',
  'Handle `-----Original Message-----` and `<blockquote>` too.',
  'On line 12 you wrote:\n\nreturn null',
  'On Monday the job wrote:\n\nerror 500\n\nHandle that.',
  'Change the range.\n\nFrom: 2024-01-01\nTo: 2024-02-01\nDate: inclusive',
  'It should look like this:\n\nFrom: Support <support@example.com>\nTo: the user\nSubject: Welcome\n\nAdd a link.',
  'The parser must handle -----Original Message----- lines too.',
  'Add this footer:\n\nYou are receiving this because you signed up.',
  'On Monday I wrote:\n\nkeep the API',
  'First part\n\n___\n\nSecond part',
  '> Round up?\n\nYes.',
])('%j is kept whole, with its command', (text) => {
  const body = `${text}\n\n/agent retry\n`;
  expect(stripQuotedEmail(body)).toBe(body);
  expect(parseCommand(body)?.name).toBe('retry');
});
