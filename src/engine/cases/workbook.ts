import { basename, join } from 'node:path'
import { MessageChannel, receiveMessageOnPort, Worker } from 'node:worker_threads'
import { refusal } from '../../messages/problem'
import { hashOf } from '../files/hash'
import { APP_FOLDER } from '../paths'

export interface Sheet {
  readonly name: string
  readonly rows: readonly (readonly string[])[]
}

export type WorkbookReply = { readonly sheets: readonly Sheet[] } | { readonly fault: string }

const LONGEST_MS = 20_000
/** By path. A skill is read again at every save, and a thread is slow to start. */
const lastRead = new Map<string, { readonly hash: string; readonly reply: WorkbookReply | undefined }>()

/** The library is asynchronous and cases are read synchronously, so it runs in a thread. That also loads it only when needed. */
function readInThread(bytes: Buffer): WorkbookReply | undefined {
  const { port1, port2: port } = new MessageChannel()
  const done = new Int32Array(new SharedArrayBuffer(4))
  const worker = new Worker(join(APP_FOLDER, 'out', 'main', 'workbook-worker.js'), {
    workerData: { bytes, port, done },
    transferList: [port],
    resourceLimits: { maxOldGenerationSizeMb: 512 },
  })
  // One that fails gives no reply, which is reported.
  worker.on('error', () => {})
  Atomics.wait(done, 0, 0, LONGEST_MS)
  const reply = receiveMessageOnPort(port1)?.message as WorkbookReply | undefined
  void worker.terminate()
  return reply
}

/** An .xlsx file's sheets, with each cell as text. */
export function sheetsIn(path: string, bytes: Buffer): readonly Sheet[] {
  const [hash, last] = [hashOf(bytes), lastRead.get(path)]
  const reply = last?.hash === hash ? last.reply : readInThread(bytes)
  lastRead.set(path, { hash, reply })
  if (reply && 'sheets' in reply) return reply.sheets
  const name = basename(path)
  if (!reply) throw refusal('case-file.workbook-too-large', { name })
  throw refusal('case-file.bad-workbook', { name, error: reply.fault.replace(/\.$/, '') })
}
