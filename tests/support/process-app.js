// The desktop app as a plain process, driven through Chromium's debugging port. That needs no fuse of a package
// changed, and survives the death of the window's own process.
import { chromium } from '@playwright/test'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { globSync, readFileSync } from 'node:fs'
import { AS_ROOT, speaking } from './apps.js'

/** The process, then all below it. Linux only. */
export function treeOf(pid) {
  try {
    const children = globSync(`/proc/${pid}/task/*/children`).flatMap(
      (path) => readFileSync(path, 'utf8').match(/\d+/g) ?? [],
    )
    return [{ pid, command: readFileSync(`/proc/${pid}/cmdline`, 'utf8') }, ...children.map(Number).flatMap(treeOf)]
  } catch {
    return []
  }
}

export async function spawnDesktop([program, ...args], env, language) {
  const child = spawn(program, [...args, ...AS_ROOT, '--remote-debugging-port=0'], {
    env: { ...speaking(language), ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  })
  const exited = once(child, 'exit')
  let said = ''
  const address = await new Promise((resolve, reject) => {
    child.stderr.on('data', (data) => /ws:\S+\s/.test((said += data)) && resolve(/ws:\S+/.exec(said)[0]))
    exited.then(() => reject(new Error(`It did not start: ${said}`)), reject)
  })
  let browser
  return {
    ...{ child, exited },
    /** Its own processes whose command line matches. An agent is none of them. */
    processes: (pattern) => treeOf(child.pid).flatMap(({ pid, command }) => (pattern.test(command) ? [pid] : [])),
    /** Also after the page has been reloaded in a new process. */
    async attach() {
      await browser?.close()
      browser = await chromium.connectOverCDP(address)
      const [context] = browser.contexts()
      return context.pages()[0] ?? context.waitForEvent('page')
    },
    async close() {
      if (child.exitCode !== null || child.signalCode !== null) return
      const session = await (await chromium.connectOverCDP(address)).newBrowserCDPSession()
      session.send('Browser.close').catch(() => undefined)
      await exited
    },
  }
}
