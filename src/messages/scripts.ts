import type { Problem } from '../domain/model/problem'
import { countResults, scriptStatus, type ScriptReport, type Unconfined } from '../domain/model/scripts'
import { say } from './say'

export function scriptLabel(report: ScriptReport): string {
  const { passed, failed, skipped, 'not-measured': unmeasured } = countResults(report)
  if (report.state === 'untrusted') return say('scripts.untrusted')
  if (scriptStatus(report) === 'no-tests') return say('scripts.no-tests')
  const isWithheld = report.problems.some(({ message }) => message === networkWithheldText().message)
  const unrun = report.problems.length - Number(isWithheld)
  const parts = [
    report.state !== 'done' && say(`scripts.${report.state}`),
    passed + failed > 0 && say('scripts.passed', { passed, ran: passed + failed }),
    skipped > 0 && say('scripts.skipped', { skipped }),
    unmeasured > 0 && say('scripts.not-measured', { unmeasured }),
    isWithheld && say('scripts.no-network'),
    unmeasured === 0 && unrun > 0 && say('scripts.not-run', { parts: unrun }),
  ]
  return parts.filter(Boolean).join(', ')
}

export function unconfinedText(cause: Unconfined): Problem {
  return { message: say(`scripts.unconfined.${cause}`), remedy: say('scripts.unconfined.remedy') }
}

export function networkWithheldText(): Problem {
  return { message: say('scripts.network-withheld'), remedy: say('scripts.network-withheld.remedy') }
}
