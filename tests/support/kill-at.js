// Loaded into Skillwalk's own process with `--import`. It sends that process a SIGKILL just before the statement that
// KILL_AT names: the `count`th write, in a transaction or not, whose SQL and values match `pattern`.
// With `after`, it counts only once a write has matched that, and says so. With `delay`, the test sends the signal instead.
import Database from 'better-sqlite3'
import { writeSync } from 'node:fs'

const { pattern = '', after = '', count = 1, delay } = JSON.parse(process.env.KILL_AT)
let [left, isArmed] = [delay === undefined ? count : Infinity, !after]

function watch(prototype, method) {
  const original = prototype[method]
  prototype[method] = function (...args) {
    const isOurs = (this.database ?? this).name.endsWith('skillwalk.db')
    const text = [this.source, ...args.filter((each) => typeof each === 'string')].join(' ').trim()
    if (isOurs && isArmed && new RegExp(pattern).test(text) && --left === 0) {
      writeSync(2, `Killed before: ${text.replace(/\s+/g, ' ').slice(0, 60)}\n`)
      process.kill(process.pid, 'SIGKILL')
    }
    if (!isArmed && (isArmed = new RegExp(after).test(text))) writeSync(2, 'Armed\n')
    return original.apply(this, args)
  }
}

watch(Object.getPrototypeOf(new Database(':memory:').prepare('SELECT 1')), 'run')
watch(Database.prototype, 'exec')
