import { jsonIn } from './expectations/json'

/** What a sample is made of, less its content: each part is `heading …`, `key …` or `file …`. */
export type Outline = readonly string[]

const MOST_PARTS = 200
const DEEPEST_KEY = 3
/** Fewer than this have no "rest" to differ from. */
const FEWEST_PEERS = 3

/** "Scene 2: The storm" and "Scene 3: Dawn" are the same part of an outline. */
function headingsIn(text: string): string[] {
  const written = text.replace(/^```[^]*?^```/gm, '').matchAll(/^#{2,4} +(.+)|<h[23][^>]{0,200}>([^<]{1,200})</gim)
  return [...written].flatMap(([, markdown, html]) => {
    const words =
      (markdown ?? html ?? '')
        .replace(/^[\s*_]*([\d.]+|[一二三四五六七八九十]+)[.、)）]\s*/, '')
        .split(/[:：(（]| [-–—] /)[0] ?? ''
    const name = words
      .replace(/\d+|(?<=第)[一二三四五六七八九十]+/g, 'N')
      .replace(/[^\p{L}\p{N} ]/gu, '')
      .trim()
    return name ? [`heading ${name.charAt(0).toUpperCase()}${name.slice(1).toLowerCase().replace(/\bn\b/g, 'N')}`] : []
  })
}

function keysIn(json: unknown, above = '', depth = 0): string[] {
  if (typeof json !== 'object' || json === null || depth === DEEPEST_KEY) return []
  if (Array.isArray(json))
    return json.slice(0, 20).flatMap((item) => (Array.isArray(item) ? [] : keysIn(item, above, depth)))
  return Object.entries(json)
    .slice(0, MOST_PARTS)
    .flatMap(([key, value]) => [`key ${above}${key}`, ...keysIn(value, `${above}${key}.`, depth + 1)])
}

/** `texts` are the reply and the documents among the files. */
export function outlineOf(texts: readonly string[], paths: readonly string[]): Outline {
  const parts = [
    ...paths.map((path) => `file ${path.replace(/\d+/g, 'N')}`),
    ...texts.flatMap((text) => [...headingsIn(text), ...keysIn(jsonIn(text)?.json)]),
  ]
  return [...new Set(parts)].slice(0, MOST_PARTS)
}

/** The parts that more than this share of the outlines have. */
function usualIn(outlines: readonly Outline[], share = 0.5): string[] {
  const counts = new Map<string, number>()
  for (const part of outlines.flat()) counts.set(part, (counts.get(part) ?? 0) + 1)
  return [...counts].flatMap(([part, count]) => (count > outlines.length * share ? [part] : []))
}

export interface Oddity {
  readonly code: 'lacking' | 'extra' | 'unlike'
  readonly parts: Outline
}

/** How each outline differs from the rest of its prompt's, and from those of the other prompts. */
export function oddities(outlines: readonly Outline[], otherPrompts: readonly (readonly Outline[])[]): Oddity[][] {
  const usual = new Set(outlines.length >= FEWEST_PEERS ? usualIn(outlines) : [])
  const elsewhere =
    otherPrompts.length >= FEWEST_PEERS - 1
      ? usualIn(
          otherPrompts.map((each) => usualIn(each)),
          0.6,
        )
      : []
  const extras = outlines.map((outline) => outline.filter((part) => !usual.has(part)))
  // Where every sample has headings of its own, they are content, and one more says nothing.
  const kindOf = (part: string): string | undefined => part.split(' ')[0]
  const isRare = (part: string): boolean =>
    extras.filter((own) => own.some((each) => kindOf(each) === kindOf(part))).length * 2 < outlines.length
  return outlines.map((outline, index) => {
    const lacking = [...usual].filter((part) => !outline.includes(part))
    const extra = outlines.length >= FEWEST_PEERS ? (extras[index]?.filter(isRare) ?? []) : []
    const unlike = elsewhere.filter((part) => !outline.includes(part) && !usual.has(part))
    const all: Oddity[] = [
      { code: 'lacking', parts: lacking },
      { code: 'extra', parts: extra },
      { code: 'unlike', parts: unlike },
    ]
    return all.filter(({ parts }) => parts.length > 0)
  })
}
