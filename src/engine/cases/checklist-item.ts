const BOX = /^[[［【]\s*[xX✓✔√]?\s*[\]］】](?!\()\s*/
const LEAD_IN =
  /^[*_]*(?:(?:the )?user(?: (?:says|asks|writes))?|prompt|用[户戶](?:[说說问問]|输入|輸入)?)[*_]*\s*[:：](?:[*_]+(?=\s|["“「]|\p{sc=Han}))?\s*/iu
const QUOTES = ['""', '＂＂', '””', '„“', '«»', '“”', "''", '‘’', '「」', '『』', '``']
const CLOSING_BRACKET = /[(（]((?:[^()（）]|[(（][^()（）]*[)）])*)[)）][。.]?$/
/** `(should I go?)` and `（应用场景）` belong to the prompt. */
const STATES_EXPECTATION =
  /^(?:(?:it )?(?:should|must)(?:n['’]t)?\b(?! (?:i|we|you)\b)|expect(?:s|ed)?\b|不?[应應](?![用届屆收付急聘酬])|不[该該]|[预預]期|期望)[^?？]*$/i
const EXPECTED_LABEL = /^(?:expect(?:s|ed)?(?: result)?|(?:[预預]期|期望)(?:结果|結果)?)\s*[:：]\s*/i

const LABELLED = [
  ['tags', /^(?:tags?|标签|標籤)\s*[:：]\s*/i],
  ['note', /^(?:reason|note|原因|[备備][注註])\s*[:：]\s*/i],
  ['marks', /^case id\s*[:：]\s*/i],
] as const

export type Label = 'expectedResult' | (typeof LABELLED)[number][0]

/** What a sub-item says of its case. One with no label is the expected result. */
export function labelOf(subItem: string): { readonly field: Label; readonly text: string } {
  const [field, label] = LABELLED.find(([, each]) => each.test(subItem)) ?? ['expectedResult', EXPECTED_LABEL]
  return { field, text: subItem.replace(label, '') }
}

export interface Item {
  readonly prompt: string
  readonly expectedResult: string | undefined
}

/** Whether the author marked this text as a case, with a box or a lead-in. */
export function isMarked(text: string): boolean {
  return BOX.test(text) || LEAD_IN.test(text)
}

function unquoted(text: string): string {
  for (const [open = '', close = ''] of QUOTES) {
    if (text.length < 2 || !text.startsWith(open) || !text.endsWith(close)) continue
    const inner = text.slice(1, -1)
    // In `"a" or "b"` the first and last quotes are no pair. An apostrophe closes nothing.
    const firstClose = inner.replace(/(?<=\w)['’](?=\w)/g, ' ').indexOf(close)
    const opensFirst =
      open === close ? /(^|[\s(:：])$/.test(inner.slice(0, firstClose)) : inner.slice(0, firstClose).includes(open)
    if (firstClose < 0 || (opensFirst && open !== '`')) return inner.trim()
  }
  return text
}

export function parseItem(text: string): Item {
  const written = text.replace(BOX, '').replace(LEAD_IN, '').trim()
  const bracket = CLOSING_BRACKET.exec(written)
  const stated = bracket?.[1]?.trim() ?? ''
  if (!bracket || !STATES_EXPECTATION.test(stated)) return { prompt: unquoted(written), expectedResult: undefined }
  const prompt = unquoted(written.slice(0, bracket.index).trim())
  return { prompt, expectedResult: stated.replace(EXPECTED_LABEL, '') }
}
