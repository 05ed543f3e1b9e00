// Cases and settings as people save them from a chat or a web page.
import { parseAllDocuments, visit } from 'yaml'

/** A file's text as its reader needs it. Each line keeps its number. */
export interface Cleaned {
  readonly text: string
  /** The file with an edit to `text` in it. Its fence, and every line that was not edited, stay as they were. */
  readonly saved: (edited: string) => string
}

const FENCE = /^[ \u00a0]?(?:```|~~~)[`~]*[ \t]*([\w-]*)\s*$/
/** A line like this outside the fence may be a case, unlike a remark such as "Here is your file:". */
const CONTENT = /^\s*([-*+]\s|[[\]{}"|]|[\w-]+:\s+\S|[a-z_]+:\s*$)/
const ODD_SPACE = /[\u00a0\u2002\u2003\u2007\u202f]/g
const ODD_IN_YAML =
  /^[ \t]*(?:-?[\u00a0\u2002\u2003\u2007\u202f\u3000]\s*(?:-\s|[\w-]+:)|-[\u00a0\u3000]|(?:- )?[\w-]+:[\u00a0\u3000])/m
const JSON_TEXT = /"(?:[^"\\\n]|\\.)*"/g
const TAB_WIDTHS = [2, 4, 1, 8]

/** The lines that lie within the fence around a whole file, from the first up to the last. */
function fencedPart(lines: readonly string[], path: string): [number, number] | null {
  const fences = lines.flatMap((line, index) => (FENCE.test(line) ? [index] : []))
  const [first, last] = [fences[0], fences.at(-1)]
  if (first === undefined || last === undefined) return null
  const isBlank = (line: string): boolean => !line.trim()
  const isOpening = first !== last || lines.slice(0, first).every((line) => !CONTENT.test(line))
  const [from, to] = [isOpening ? first + 1 : 0, first === last && isOpening ? lines.length : last]
  const [head, tail] = [lines.slice(0, Math.max(0, from - 1)), lines.slice(to + 1)]
  if ([...head, ...tail].some((line) => CONTENT.test(line))) return null
  if (/\.(jsonl?|ndjson|ya?ml)$/i.test(path)) return [from, to]
  // A prompt in a checklist or in a cell may have a fence of its own.
  const language = FENCE.exec(lines[first] ?? '')?.[1] ?? ''
  const isWhole = [...head, ...tail].every(isBlank) && first !== last
  const isNamed = isOpening && /^(md|markdown|[ct]sv)$/i.test(language) && !head.some((line) => /^#|"/.test(line))
  return isWhole || (isNamed && !(/sv$/i.test(path) && tail.some((line) => /\S[,;\t]\S/.test(line))))
    ? [from, to]
    : null
}

function withTabStops(text: string, width: number): string {
  const expanded = (lead: string): string =>
    [...lead].reduce((done, each) => done + (each === '\t' ? ' '.repeat(width - (done.length % width)) : each), '')
  return text.replace(/^[ \t]*(-\t+)?/gm, expanded)
}

/** In a value's own lines, an odd space may be the very thing that is tested. */
function hasOddLayout(text: string): boolean {
  if (!ODD_IN_YAML.test(text)) return false
  const documents = parseAllDocuments(text, { prettyErrors: false })
  if (documents.some(({ errors }) => errors.length > 0)) return true
  let [layout, at] = ['', 0]
  for (const document of documents)
    visit(document, {
      Scalar(_key, { type, range }) {
        if (type === 'PLAIN' || !range) return
        layout += `${text.slice(at, range[0])}\n`
        at = range[1]
      },
    })
  return ODD_IN_YAML.test(layout + text.slice(at))
}

function plainYaml(written: string): string {
  const text = hasOddLayout(written)
    ? written
        .replace(ODD_SPACE, ' ')
        .replace(/^[ \t\u3000]+/gm, (lead) => lead.replaceAll('\u3000', '  '))
        .replace(/^( *(?:-|(?:- )?[\w-]+:))\u3000/gm, '$1 ')
    : written
  const isValid = (each: string): boolean =>
    parseAllDocuments(each, { prettyErrors: false }).every(({ errors }) => errors.length === 0)
  if (!/^ *\t/m.test(text) || isValid(text)) return text
  // How wide the author saw a tab is known only from what then parses.
  const width = TAB_WIDTHS.find((each) => isValid(withTabStops(text, each)))
  return withTabStops(text, width ?? 2)
}

function plainJson(text: string): string {
  const odd = /[\u00a0\u2002\u2003\u2007\u202f\u3000]/
  if (!odd.test(text) || !odd.test(text.replace(JSON_TEXT, ''))) return text
  return text
    .replace(ODD_SPACE, ' ')
    .replace(new RegExp(`${JSON_TEXT.source}|\u3000`, 'g'), (found) => (found === '\u3000' ? ' ' : found))
}

/** Where odd spaces stand between a file's keys, the page that it was copied from put them in its prompts too. */
function withPlainSpaces(text: string, path: string): string {
  return /\.ya?ml$/i.test(path) ? plainYaml(text) : /\.(jsonl?|ndjson)$/i.test(path) ? plainJson(text) : text
}

export function cleaned(written: string, path: string): Cleaned {
  const fenced = /```|~~~/.test(written) ? fencedPart(written.split('\n'), path) : null
  const lines = fenced ? written.split('\n') : []
  const [head, tail] = fenced ? [lines.slice(0, fenced[0]), lines.slice(fenced[1])] : [[], []]
  const body = fenced ? lines.slice(...fenced).join('\n') + (tail.length > 0 ? '\n' : '') : written
  const plain = withPlainSpaces(body, path)
  const text = '\n'.repeat(head.length) + plain
  if (text === written) return { text, saved: (edited) => edited }
  return {
    text,
    saved(edited) {
      const own = body.split('\n')
      const asWritten = Map.groupBy(plain.split('\n').entries(), ([, line]) => line)
      const inner = edited.replace(new RegExp(`^\\n{0,${head.length}}`), '').split('\n')
      if (tail.length > 0 && inner.at(-1) === '') inner.pop()
      const kept = inner.map((line) => own[asWritten.get(line)?.shift()?.[0] ?? -1] ?? line)
      return [...head, ...kept, ...tail].join('\n')
    },
  }
}
