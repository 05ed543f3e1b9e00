import { isPhrase, type Wording } from '../domain/model/phrase'
import type { Problem } from '../domain/model/problem'
import { countResults, scriptStatus, type ScriptReport, type Unconfined } from '../domain/model/scripts'
import { withCommas } from './joined'
import { phrase } from './phrase'
import { words } from './say'

export function scriptPhrase(report: ScriptReport): Wording {
  const { passed, failed, skipped, 'not-measured': unmeasured } = countResults(report)
  if (report.state === 'untrusted') return phrase('scripts.untrusted')
  if (scriptStatus(report) === 'no-tests') return phrase('scripts.no-tests')
  const isWithheld = report.problems.some(isNetworkWithheld)
  const unrun = report.problems.length - Number(isWithheld)
  return withCommas(
    report.state !== 'done' && phrase(`scripts.${report.state}`),
    passed + failed > 0 && phrase('scripts.passed', { passed, ran: passed + failed }),
    skipped > 0 && phrase('scripts.skipped', { skipped }),
    unmeasured > 0 && phrase('scripts.not-measured', { unmeasured }),
    isWithheld && phrase('scripts.no-network'),
    unmeasured === 0 && unrun > 0 && phrase('scripts.not-run', { parts: unrun }),
  )
}

export function scriptLabel(report: ScriptReport): string {
  return words(scriptPhrase(report))
}

export function unconfinedText(cause: Unconfined): Problem {
  return { message: phrase(`scripts.unconfined.${cause}`), remedy: phrase('scripts.unconfined.remedy') }
}

export function isNetworkWithheld({ message }: Problem): boolean {
  return isPhrase(message) && message.phrase === 'scripts.network-withheld'
}
