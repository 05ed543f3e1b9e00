import { messageOf } from '../../domain/model/problem'
import { refusal } from '../../messages/problem'
import { desktop } from '../connection'

// Not translated: what Electron puts before an error of the main process.
const IPC_PREFIX = 'Error: '

/** Resolves to the file's path, or in a browser its name. Null when the user cancels. */
export async function saveFile(
  {
    fileName,
    text,
  }: {
    readonly fileName: string
    readonly text: string | Uint8Array<ArrayBuffer>
  },
  asPdf = false,
): Promise<string | null> {
  if (desktop) {
    const saved = asPdf
      ? desktop.savePdf(fileName.replace(/html$/, 'pdf'), String(text))
      : desktop.saveFile(fileName, text)
    return saved.catch((error: unknown) => {
      throw refusal('common.not-saved', { cause: messageOf(error).split(IPC_PREFIX).at(-1) })
    })
  }
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
  return fileName
}
