import type { CaseFormat } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { saveFile } from '../common/save-file'
import { engine } from '../connection'
import { act, showDone } from '../store'

async function exportCases(format: CaseFormat): Promise<void> {
  const { file, count, losses } = await engine.exportCases(format)
  const where = file ? await saveFile(file) : 'the skill’s evals folder'
  if (where) showDone([`Wrote ${counted(count, 'case')} to ${where}.`, ...losses].join(' '), losses.length > 0)
}

const as = (format: CaseFormat) => (): unknown => act(() => exportCases(format))

export const CASE_EXPORTS = {
  'evals.json': as('evals'),
  'A trigger set': as('triggers'),
  CSV: as('csv'),
  'claude plugin eval folders, in evals/': as('plugin-eval'),
}
