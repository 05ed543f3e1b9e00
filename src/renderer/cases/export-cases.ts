import { CASE_FORMATS, type CaseFormat } from '../../domain/model/case'
import { counted } from '../../messages/amounts'
import { saveFile } from '../common/save-file'
import { engine } from '../connection'
import { act, showDone } from '../store'
import { words } from '../../messages/say'

async function exportCases(format: CaseFormat): Promise<void> {
  const { file, count, losses } = await engine.exportCases(format)
  const where = file ? await saveFile(file) : 'the skill’s evals folder'
  if (where)
    showDone([`Wrote ${counted(count, 'case')} to ${where}.`, ...losses.map(words)].join(' '), losses.length > 0)
}

const LABELS: Record<CaseFormat, string> = {
  evals: 'evals.json',
  triggers: 'A trigger set',
  csv: 'CSV',
  'plugin-eval': 'claude plugin eval folders, in evals/',
}

export const CASE_EXPORTS = Object.fromEntries(
  CASE_FORMATS.map((format) => [LABELS[format], (): unknown => act(() => exportCases(format))]),
)
