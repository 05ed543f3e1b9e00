import { readFile } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { getDocument, VerbosityLevel, type PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs'
// Loading this makes pdf.js parse in this thread, and not start another.
import 'pdfjs-dist/legacy/build/pdf.worker.min.mjs'
import { messageOf } from '../../domain/model/problem'
import { clip, isBlank } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { APP_FOLDER } from '../paths'
import { damaged, unread, type Content, type Gap } from './content'

/** A Chinese font that is not embedded needs a character map. The window's preview has the same files. */
class BundledData {
  async fetch({ kind, filename }: Readonly<Record<'kind' | 'filename', string>>): Promise<Uint8Array> {
    const folder = kind === 'cMapUrl' ? 'cmaps' : 'standard_fonts'
    return new Uint8Array(await readFile(join(APP_FOLDER, 'out', 'renderer', 'pdf', folder, basename(filename))))
  }
}

/** What comes from a font that does not say which letters its shapes are. */
const UNMAPPED = /[^\P{Cc}\s]|\ufffd/u
/** Some writers map a Chinese character to the radical that looks the same. */
const RADICALS = /[\u2e80-\u2fdf]/g

async function textOf(page: PDFPageProxy): Promise<string> {
  const { items } = await page.getTextContent()
  const drawn = items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join('')
  // A filled form keeps its answers apart from the page.
  const fields = (await page.getAnnotations()) as readonly {
    fieldType?: string
    fieldValue?: unknown
    hidden?: boolean
  }[]
  const answers = fields.flatMap(({ fieldType, fieldValue, hidden }) =>
    !hidden && (fieldType === 'Tx' || fieldType === 'Ch') ? [fieldValue].flat() : [],
  )
  return [drawn, ...answers.filter((answer) => typeof answer === 'string')]
    .join('\n\n')
    .replace(RADICALS, (radical) => radical.normalize('NFKC'))
}

function gapsOf(text: string, index: number): Gap[] {
  if (!isBlank(text) && !UNMAPPED.test(text)) return []
  return [
    {
      hides: 'anything',
      cause: phrase(isBlank(text) ? 'document.no-text-layer' : 'document.unmapped-font', { number: index + 1 }),
    },
  ]
}

export async function readPdf(bytes: Buffer): Promise<Content> {
  if (!bytes.subarray(0, 1024).includes('%PDF-')) throw damaged(phrase('document.not-pdf'))
  const task = getDocument({
    data: new Uint8Array(bytes),
    BinaryDataFactory: BundledData,
    ...{ useWorkerFetch: false, useWasm: false, disableFontFace: true, verbosity: VerbosityLevel.ERRORS },
  })
  try {
    const pdf = await task.promise
    const pages: string[] = []
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await textOf(await pdf.getPage(number)))
    const text = pages.join('\n')
    // A PDF has lines and gaps, but no words: a hyphen at a line's end may be part of one, and justified Chinese has gaps.
    const joined = ['', '-'].map((hyphen) =>
      text.replace(/(?<=\p{L})-\n(?=\p{L})/gu, hyphen).replace(/(?<=\p{scx=Han}) (?=\p{scx=Han})/gu, ''),
    )
    return {
      parts: [],
      texts: [...new Set([text, ...joined])],
      gaps: pages.flatMap(gapsOf),
      isBlank: pages.length === 0,
    }
  } catch (error) {
    const { name, details = '' } = error as { name?: string; details?: string }
    if (name === 'PasswordException') throw unread(phrase('document.encrypted'))
    const isMalformed = name === 'InvalidPDFException' || /^(FormatError|XRef)/.test(details)
    if (!isMalformed || bytes.includes('/Encrypt')) throw error
    throw damaged(phrase('document.bad-pdf', { cause: clip(messageOf(error), 160) }))
  } finally {
    await task.destroy()
  }
}
