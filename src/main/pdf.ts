import { BrowserWindow, session } from 'electron'
import { randomUUID } from 'node:crypto'

// The footer has no words of its own, so that it suits a record in any language. It does not inherit the page's fonts.
const FOOTER = `<div style="width: 100%; font: 8px system-ui, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif; color: #62666d; text-align: center">
  <span class="title"></span> · <span class="pageNumber"></span> / <span class="totalPages"></span></div>`

/** Prints a record in a hidden window that has no script, and that gets this one page for any request. */
export async function printPdf(html: string): Promise<Buffer> {
  const own = session.fromPartition(randomUUID())
  own.setSpellCheckerEnabled(false)
  own.protocol.handle('https', () => new Response(html, { headers: { 'content-type': 'text/html' } }))
  const window = new BrowserWindow({
    show: false,
    webPreferences: { session: own, sandbox: true, javascript: false, spellcheck: false },
  })
  try {
    await window.loadURL('https://record.invalid/')
    return await window.webContents.printToPDF({
      ...{ pageSize: 'A4', printBackground: true },
      ...{ displayHeaderFooter: true, headerTemplate: '<span></span>', footerTemplate: FOOTER },
    })
  } finally {
    window.destroy()
    own.protocol.unhandle('https')
  }
}
