import Database from 'better-sqlite3'
import { statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { skillwalk } from '../tests/support/cli.js'
import { largeRecord, manyRuns, sealed } from '../tests/support/large-records.js'
import { createSandbox, ROOT } from '../tests/support/sandbox.js'

const MB = 2 ** 20
/** Where the system gives it. The peak that Node reports would count this process too, from which the command is forked. */
const REPORT_PEAK = `data:text/javascript,import fs from "node:fs"; import { isMainThread } from "node:worker_threads";
if (isMainThread) process.on("exit", () => process.stderr.write(process.platform === "linux" ? fs.readFileSync("/proc/self/status") : "VmHWM: " + process.resourceUsage().maxRSS))`
const RECORDS = {
  attempts: { attempts: 20_000, bulk: 'transcript', bytes: 1150 },
  runs: { runs: 640, cases: 25, bulk: 'transcript', bytes: 1150 },
  evidence: { attempts: 200, bulk: 'evidence', bytes: 0.35 * MB },
  transcripts: { attempts: 4, bulk: 'transcript', bytes: 17.5 * MB },
  recordings: { attempts: 5, bulk: 'recording', bytes: 14 * MB },
  'small files': { attempts: 700, bulk: 'file', bytes: 0.1 * MB },
  'large files': { attempts: 3, bulk: 'file', bytes: 23.4 * MB },
}

/** While the command runs, this takes the write lock as often as a running attempt does to keep its evidence. */
async function waitsBeside(command, dataFolder) {
  const db = new Database(join(dataFolder, 'skillwalk.db'), { timeout: 60_000 })
  const waits = []
  while (command.child.exitCode === null) {
    const startedAt = performance.now()
    db.exec('BEGIN IMMEDIATE; COMMIT')
    waits.push(performance.now() - startedAt)
    await sleep(50)
  }
  db.close()
  return waits
}

export async function* measureImports() {
  for (const [bulk, shape] of Object.entries(RECORDS)) {
    const sandbox = await createSandbox({ agents: [] })
    const path = join(sandbox.root, 'record.json')
    writeFileSync(path, sealed((shape.runs ? manyRuns : largeRecord)(shape)))
    await skillwalk(sandbox, ['import', join(ROOT, 'tests/released/format-2/walkthrough.json')])
    const startedAt = performance.now()
    const command = skillwalk(sandbox, ['import', path], ['--import', REPORT_PEAK])
    const waits = await waitsBeside(command, sandbox.data)
    const { status, stderr } = await command
    if (status !== 0) throw new Error(`It was not imported: ${stderr}`)
    const [time, megabytes] = [performance.now() - startedAt, Number(/VmHWM:\s+(\d+)/.exec(stderr)[1]) / 1024]
    yield { bulk, time, megabytes, waits, size: statSync(path).size / MB }
    sandbox.remove()
  }
}
