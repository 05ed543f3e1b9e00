import type { Case, Expect } from './case'

const [FEWEST, MOST] = [10, 20]
/** The share of negative cases counts as half if it is within this of 0.5. */
const LEEWAY = 0.15

export type Advice = { readonly isMet: boolean } & (
  | {
      readonly code: 'too-few' | 'enough' | 'plenty'
      readonly cases: number
      readonly missing: number
      readonly fewest: number
      readonly most: number
    }
  | { readonly code: 'half' | 'unspecified' }
  | { readonly code: 'add-trigger' | 'add-no-trigger' | 'boundaries'; readonly cases: number }
)

export function countByExpect(cases: readonly Pick<Case, 'expect'>[]): Record<Expect, number> {
  const counts = { trigger: 0, 'no-trigger': 0, unspecified: 0 }
  for (const { expect } of cases) counts[expect] += 1
  return counts
}

/** Against the advice of 10 to 20 cases, half of them negative, with boundaries. */
export function balanceOf(cases: readonly Pick<Case, 'expect'>[]): Advice[] {
  const { trigger, 'no-trigger': negative, unspecified } = countByExpect(cases)
  const { length } = cases
  const isHalf = Math.abs(negative / (trigger + negative) - 0.5) <= LEEWAY
  const size = { cases: length, missing: Math.max(0, FEWEST - length), fewest: FEWEST, most: MOST }
  const gap = Math.abs(trigger - negative)
  return [
    { isMet: length >= FEWEST, code: length < FEWEST ? 'too-few' : length > MOST ? 'plenty' : 'enough', ...size },
    isHalf || gap === 0
      ? { isMet: isHalf, code: isHalf ? 'half' : 'unspecified' }
      : { isMet: false, code: negative > trigger ? 'add-trigger' : 'add-no-trigger', cases: gap },
    { isMet: unspecified > 0, code: 'boundaries', cases: unspecified },
  ]
}

const THINGS =
  'doc(ument)?|file|pdf|spreadsheet|sheet|workbook|csv|image|photo|picture|screenshot|report|contract|deck|presentation|transcript|dataset|attachment|recording'
// Not translated: a pattern that is matched against a prompt.
const POINTS_AT_FILE = new RegExp(
  `\\b(this|these|(the |my )?(attached|uploaded)) (\\w+ )?(${THINGS})s?\\b|` +
    '([这這](个|個|份|篇|张|張|些)?|该|附件[中里]?的?|上[传傳]的) ?(文[档檔件]|表格|[图圖]片|截[图圖]|照片|[报報]告|合同|[录錄]音|pdf|ppt|excel|csv)',
  'iu',
)

/** The words, such as "this document", with which a prompt points at a file that the agent will not have. */
export function missingFixture({
  prompt,
  fixtures,
  project,
}: {
  prompt: string
  fixtures?: readonly unknown[]
  project?: string
}): string | null {
  const match = fixtures?.length || project ? null : POINTS_AT_FILE.exec(prompt)
  // What it points at may be in the prompt itself, or at an address.
  return match && !/\n|[:：]\s*\S.{15}|https?:/.test(prompt.slice(match.index)) ? match[0] : null
}

const SAME_AT = 0.8

function bare(prompt: string): string {
  return prompt
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

/** By pairs of letters, which works without spaces between words. */
function likeness(a: string, b: string): number {
  const pairs = (text: string): Set<string> =>
    new Set([...text].map((letter, index) => letter + (text[index + 1] ?? '')))
  const [ours, theirs] = [pairs(a), pairs(b)]
  return (2 * [...ours].filter((pair) => theirs.has(pair)).length) / (ours.size + theirs.size)
}

/** A near miss is meant to resemble a case that should trigger, so only its own kind can make it a near-duplicate. */
export function withoutNearDuplicates<Each extends Pick<Case, 'prompt' | 'expect'>>(
  drafts: readonly Each[],
  existing: readonly Pick<Case, 'prompt' | 'expect'>[],
): Each[] {
  const known = existing.map(({ prompt, expect }) => ({ text: bare(prompt), expect }))
  return drafts.filter(({ prompt, expect }) => {
    const text = bare(prompt)
    const isKnown = known.some(
      (each) => each.text === text || (each.expect === expect && likeness(each.text, text) >= SAME_AT),
    )
    if (!isKnown) known.push({ text, expect })
    return !isKnown
  })
}
