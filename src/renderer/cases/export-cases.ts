import { CASE_FORMATS, type CaseFormat } from '../../domain/model/case'
import { phrase, sentences } from '../../messages/phrase'
import { saveFile } from '../common/save-file'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { say, words } from '../../messages/say'

async function exportCases(format: CaseFormat): Promise<void> {
  const { file, count, losses } = await engine.exportCases(format)
  const where = file ? await saveFile(file) : say('cases-screen.export.evals-folder')
  if (where)
    showDone(words(sentences(phrase('cases-screen.export.done', { count, where }), ...losses)), losses.length > 0)
}

export function caseExports(): Record<string, () => unknown> {
  return Object.fromEntries(
    CASE_FORMATS.map((format) => [say(`cases-screen.format.${format}`), () => act(() => exportCases(format))]),
  )
}
