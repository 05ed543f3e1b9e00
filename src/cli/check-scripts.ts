import { countResults, NO_SCRIPTS_RUN, scriptStatus, type ScriptReport } from '../domain/model/scripts'
import { bySeverity } from '../domain/model/skill'
import { checkFolder, type CheckContext } from '../engine/checks'
import type { Environment } from '../engine/process/environment'
import { checkRequirements } from '../engine/requirements'
import { checkAddresses } from '../engine/requirements/addresses'
import { runScripts } from '../engine/scripts'
import { accessOf, whyUnconfined } from '../engine/scripts/access'
import { keepingReport } from '../engine/scripts/stored'
import { learnSkills, secretsOfUser } from '../engine/secrets/sources'
import { maskOf } from '../engine/store/masking'
import { isNetworkAllowed } from '../engine/store/folders'
import { scriptPhrase, unconfinedText } from '../messages/scripts'
import { say } from '../messages/say'
import type { Entry, Options } from './check-entry'
import { openStore } from './opening'
import { tell } from './output'

/** Adds what `--scripts` and `--links` ask for. */
export async function withScriptsAndLinks(
  entry: Entry,
  options: Options,
  context: CheckContext,
  env: Environment,
  signal: AbortSignal,
): Promise<Entry> {
  const { subject } = await checkFolder(entry.path, context)
  const addresses = options.links && subject ? { addresses: await checkAddresses(subject) } : {}
  if (!options.scripts) return { ...entry, ...addresses }
  const unconfined = await whyUnconfined(env)
  const db = openStore()
  maskOf(db).learn(secretsOfUser(env))
  const access = subject && accessOf(subject, unconfined, options.allowNetwork || isNetworkAllowed(db, subject.folder))
  const requirements = subject ? await checkRequirements(subject, env, access) : []
  let report = NO_SCRIPTS_RUN
  if (subject && access) {
    const run = (): Promise<ScriptReport> => runScripts(subject, { env, access, signal, onProgress: () => undefined })
    if (options.isCopy) learnSkills(maskOf(db), [subject.folder])
    report = options.isCopy ? maskOf(db).all(await run()) : await keepingReport(db, subject, run)
  }
  db.close()
  const { probes, results, problems } = report
  const scripts = {
    ...countResults(report),
    status: scriptStatus(report),
    label: scriptPhrase(report),
    confined: !unconfined,
    probes,
    results,
    problems,
  }
  const values = { name: entry.name, label: scripts.label }
  tell(
    unconfined && results.length > 0
      ? say('cli.check.scripts-unconfined', { ...values, why: unconfinedText(unconfined).message })
      : say('cli.check.scripts-of', values),
  )
  return {
    ...entry,
    findings: bySeverity([...entry.findings, ...report.findings]),
    scripts,
    requirements,
    ...addresses,
  }
}
