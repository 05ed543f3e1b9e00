import { LIMITS } from '../../../domain/model/limits'
import { say } from '../../../messages/say'
import { bodyOf, pageOf } from '../formats/html'
import { chip, table } from '../formats/html/parts'
import { Previews } from '../formats/html/previews'
import { markup, type Markup } from '../markup'
import type { LibraryFormat, Member } from './member'
import { errorText, hasSummary, standingLabel, summaryHeader, totalsText } from './summary'

const TONES = {
  ready: 'pass',
  fail: 'fail',
  incomplete: 'not-measured',
  'no-cases': 'not-measured',
  error: 'fail',
} as const

function rowOf(member: Member<Markup>, index: number): (Markup | string)[] {
  const { label, standing } = member
  return [
    markup`<a href="#skill-${index}">${label}</a>`,
    standing?.version ?? '',
    chip({ tone: TONES[standing?.readiness ?? 'error'], text: standingLabel(member) }),
  ]
}

function sectionOf(member: Member<Markup>, index: number): Markup {
  const { name, path, part } = member
  return markup`<p class="skill muted" id="skill-${index}">${path}</p>
${part ?? markup`<header><h1>${name}</h1></header><p class="notice">${errorText(member)}</p>`}\n`
}

export const format: LibraryFormat<Markup> = {
  // The skills share the one record's allowance for previews.
  partOf: (source, _, count) => bodyOf(source, new Previews(source, LIMITS.previewsBytes / count)),
  join: (name, members) =>
    pageOf(
      say('library.record.title', { name }),
      markup`<header><p class="muted">${say('record.heading')}</p><h1>${name}</h1></header>
<p>${totalsText(members)}</p>${hasSummary(members) && table(summaryHeader(), members.map(rowOf))}
${members.map(sectionOf)}`,
    ),
}
