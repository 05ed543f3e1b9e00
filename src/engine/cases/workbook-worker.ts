import { workerData, type MessagePort } from 'node:worker_threads'
import readWorkbook from 'read-excel-file/node'
import { messageOf } from '../../domain/model/problem'
import type { WorkbookReply } from './workbook'

const { bytes, port, done } = workerData as { bytes: Uint8Array; port: MessagePort; done: Int32Array }

const textOf = (cell: unknown): string =>
  cell instanceof Date
    ? cell.toISOString().replace(/T00:00:00\.000Z$/, '')
    : typeof cell === 'string'
      ? cell.replace(/\r\n?/g, '\n')
      : JSON.stringify(cell ?? undefined) || ''

async function read(): Promise<WorkbookReply> {
  const sheets = await readWorkbook(Buffer.from(bytes))
  return { sheets: sheets.map(({ sheet, data }) => ({ name: sheet, rows: data.map((row) => row.map(textOf)) })) }
}

void read()
  .catch((error: unknown) => ({ fault: messageOf(error) }))
  .then((reply) => {
    port.postMessage(reply)
    Atomics.store(done, 0, 1)
    Atomics.notify(done, 0)
  })
