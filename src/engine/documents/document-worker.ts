import { parentPort } from 'node:worker_threads'
import type { DocumentKind } from '../../domain/model/document'
import { messageOf } from '../../domain/model/problem'
import { clip } from '../../domain/model/words'
import { phrase } from '../../messages/phrase'
import { NotOpened, type Content } from './content'
import type { Opened } from './index'
import { previewOfContent } from './preview'

const READERS: Record<DocumentKind, (bytes: Buffer) => Promise<Content>> = {
  word: async (bytes) => (await import('./word')).readWord(bytes),
  excel: async (bytes) => (await import('./excel')).readExcel(bytes),
  powerpoint: async (bytes) => (await import('./powerpoint')).readPowerPoint(bytes),
  pdf: async (bytes) => (await import('./pdf')).readPdf(bytes),
}

async function open(kind: DocumentKind, bytes: Buffer): Promise<Opened> {
  try {
    const content = await READERS[kind](bytes)
    const { texts, formulas = '', gaps, isBlank } = content
    return { texts, formulas, gaps, isBlank, preview: previewOfContent(content) }
  } catch (error) {
    if (error instanceof NotOpened) return error.unopened
    // The reader may be at fault, and not the file.
    return { isDamaged: false, cause: phrase('document.reader-failed', { cause: clip(messageOf(error), 160) }) }
  }
}

parentPort?.on('message', ({ kind, bytes }: { kind: DocumentKind; bytes: Uint8Array }) => {
  void open(kind, Buffer.from(bytes)).then((opened) => parentPort?.postMessage(opened))
})
