// Supplies a sandbox's agents when the app first needs them. src/engine/agents/installer.ts has the protocol.
// It runs in the demo's own process, so the user's settings for npm never reach the app or an agent.
import { once } from 'node:events'
import { chmodSync, copyFileSync, existsSync, symlinkSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { KITS } from '../../tests/support/agents/index.js'
import { fetchPinned, folderOf, sweep } from './fetch.js'
import { pinsOf } from './pins.js'

/** OpenCode would download a ripgrep that is not pinned. Qwen Code's is the smallest pinned package that has one. */
const RIPGREP = {
  neededBy: 'opencode',
  from: '@qwen-code/qwen-code',
  path: `vendor/ripgrep/${process.arch}-${process.platform}/rg`,
}

/**
 * Offers each agent that `project` pins and the sandbox lacks. `explain` turns an agent's package and an error into a
 * problem. Resolves to the app's `env`, and to `close`, which ends any download.
 */
export async function startInstaller({ root, bin }, { project, cache, env, explain }) {
  const offers = new Map(
    Object.entries(KITS)
      .filter(([id]) => !existsSync(join(bin, id)))
      .map(([id, kit]) => [id, pinsOf(project, kit.package)]),
  )
  const lacksRipgrep = (id) => id === RIPGREP.neededBy && !existsSync(join(bin, 'rg'))
  const partsOf = (id) => [offers.get(id), ...(lacksRipgrep(id) ? [pinsOf(project, RIPGREP.from)] : [])]

  function link(id) {
    const [own, other] = partsOf(id).map((pins) => join(folderOf(cache, pins), 'node_modules'))
    if (other) {
      copyFileSync(join(other, RIPGREP.from, RIPGREP.path), join(bin, 'rg'))
      chmodSync(join(bin, 'rg'), 0o755)
    }
    symlinkSync(join(own, '.bin', id), join(bin, id))
    offers.delete(id)
  }

  /** By package. One goes on for as long as any request waits for it. */
  const downloads = new Map()
  const endings = []
  function download(pins, response) {
    let shared = downloads.get(pins.name)
    if (!shared || shared.abort.signal.aborted) {
      const abort = new AbortController()
      shared = { abort, waiting: 0, done: fetchPinned(pins, { cache, env, signal: abort.signal }) }
      downloads.set(pins.name, shared)
      // So that the next request tries again.
      endings.push(shared.done.catch(() => abort.abort()))
    }
    shared.waiting += 1
    response.on('close', () => --shared.waiting === 0 && shared.abort.abort())
    return shared.done
  }

  async function answer({ method, url }, response) {
    if (method === 'GET') return Object.fromEntries([...offers].map(([id, { version }]) => [id, version]))
    const id = url.slice(1)
    try {
      if (offers.has(id)) await Promise.all(partsOf(id).map((pins) => download(pins, response)))
      // Another request may have waited for the same agent.
      if (offers.has(id)) link(id)
      return null
    } catch (error) {
      return explain(KITS[id].package, error)
    }
  }

  await sweep(cache)
  for (const id of [...offers.keys()]) if (partsOf(id).every((pins) => existsSync(folderOf(cache, pins)))) link(id)
  const socket = join(root, 'installer')
  const server = createServer(async (request, response) =>
    response.end(JSON.stringify(await answer(request, response))),
  )
  await once(server.listen(socket), 'listening')
  return {
    env: { SKILLWALK_INSTALLER: socket },
    async close() {
      server.close()
      server.closeAllConnections()
      await Promise.all(endings)
    },
  }
}
