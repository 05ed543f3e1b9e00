// Documents are read in one thread, one at a time, so that no file can stall the engine or use up its memory.
import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { DocumentKind, DocumentPreview, Unopened } from '../../domain/model/document'
import { LIMITS } from '../../domain/model/limits'
import { messageOf } from '../../domain/model/problem'
import { phrase } from '../../messages/phrase'
import { hashOf } from '../files/hash'
import { APP_FOLDER } from '../paths'
import type { DocumentText } from './content'

export type Opened = (DocumentText & { readonly preview: DocumentPreview }) | Unopened

const IDLE_MS = 5000
const MEMORY_MB = 1024

let thread: Worker | undefined
let idle: NodeJS.Timeout | undefined
let queue: Promise<unknown> = Promise.resolve()
/** A case often has several expectations on one file. */
let last: { readonly key: string; readonly opened: Opened } | undefined

function stop(): void {
  void thread?.terminate()
  thread = last = undefined
}

function start(): Worker {
  const worker = new Worker(join(APP_FOLDER, 'out', 'main', 'document-worker.js'), {
    resourceLimits: { maxOldGenerationSizeMb: MEMORY_MB },
    // pdf.js prints warnings, which would spoil a command's JSON.
    ...{ stdout: true, stderr: true },
  })
  return worker.on('error', () => thread === worker && stop())
}

async function inThread(kind: DocumentKind, bytes: Buffer, signal?: AbortSignal): Promise<Opened> {
  signal?.throwIfAborted()
  const key = `${kind} ${hashOf(bytes)}`
  if (last?.key === key) return last.opened
  clearTimeout(idle)
  const deadline = AbortSignal.timeout(LIMITS.documentSeconds * 1000)
  const worker = (thread ??= start())
  try {
    worker.ref()
    worker.postMessage({ kind, bytes })
    const [opened] = (await once(worker, 'message', { signal: AbortSignal.any([deadline, signal ?? deadline]) })) as [
      Opened,
    ]
    last = { key, opened }
    return opened
  } catch (error) {
    stop()
    signal?.throwIfAborted()
    const isTooMuch = deadline.aborted || (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY'
    const cause = isTooMuch
      ? phrase('document.too-much-work', { seconds: LIMITS.documentSeconds, megabytes: MEMORY_MB })
      : phrase('document.reader-failed', { cause: messageOf(error) })
    return { isDamaged: false, cause }
  } finally {
    worker.unref()
    idle = setTimeout(stop, IDLE_MS).unref()
  }
}

/** A Word, Excel, PowerPoint or PDF file's text and preview, or why it has none. */
export function openDocument(kind: DocumentKind, bytes: Buffer, signal?: AbortSignal): Promise<Opened> {
  const opened = queue.then(() => inThread(kind, bytes, signal))
  queue = opened.then(
    () => null,
    () => null,
  )
  return opened
}

export async function previewDocument(kind: DocumentKind, bytes: Buffer): Promise<DocumentPreview | Unopened> {
  const opened = await openDocument(kind, bytes)
  return 'cause' in opened ? opened : opened.preview
}
