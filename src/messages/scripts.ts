import { countResults, scriptStatus, type ScriptReport } from '../domain/model/scripts'
import { say } from './say'

export function scriptLabel(report: ScriptReport): string {
  const { passed, failed, skipped } = countResults(report)
  if (report.state === 'untrusted') return say('scripts.untrusted')
  if (scriptStatus(report) === 'no-tests') return say('scripts.no-tests')
  const parts = [
    report.state !== 'done' && say(`scripts.${report.state}`),
    passed + failed > 0 && say('scripts.passed', { passed, ran: passed + failed }),
    skipped > 0 && say('scripts.skipped', { skipped }),
    report.problems.length > 0 && say('scripts.not-run', { parts: report.problems.length }),
  ]
  return parts.filter(Boolean).join(', ')
}
