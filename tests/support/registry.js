// A stand-in for an npm registry on loopback, with a tiny package for each agent, and a project that pins them.
import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { KITS } from './agents/index.js'
import { writeFiles } from './sandbox.js'

export const VERSION = '99.0.0'
/** Codex's program is an optional package of its own, as the real one's is. */
export const PLATFORM_PACKAGE = 'program-here'

const program = `#!/bin/sh\necho ${VERSION}\n`

function packagesOf(programs) {
  const ofAgents = Object.entries(KITS).map(([id, kit]) => [
    kit.package,
    { manifest: { bin: { [id]: 'cli' } }, files: { cli: programs[id] ?? program } },
  ])
  const packages = Object.fromEntries(ofAgents)
  packages[KITS.codex.package].manifest.optionalDependencies = { [PLATFORM_PACKAGE]: VERSION, elsewhere: VERSION }
  packages[KITS.claude.package].manifest.scripts = { postinstall: 'env > script-env' }
  packages[KITS.gemini.package].manifest.scripts = { postinstall: 'env > script-env' }
  packages['@qwen-code/qwen-code'] ??= { manifest: {}, files: {} }
  packages['@qwen-code/qwen-code'].files[`vendor/ripgrep/${process.arch}-${process.platform}/rg`] = program
  return {
    ...packages,
    [PLATFORM_PACKAGE]: { manifest: { os: [process.platform] }, optional: true },
    elsewhere: { manifest: { os: ['aix'] }, optional: true },
  }
}

/**
 * `programs` has the text of an agent's program. `fetched` lists the packages whose tarballs were asked for. Set
 * `faults[name]` to a promise to wait for, an HTTP status, or 'altered'. `env` is that of a user whose .npmrc names it.
 */
export async function startRegistry(folder, programs = {}) {
  const packages = Object.entries(packagesOf(programs)).map(([name, { manifest, files, optional }]) => {
    const source = join(folder, 'sources', name)
    const pack = (extra) => {
      const own = { 'package.json': JSON.stringify({ name, version: VERSION, ...manifest }) }
      writeFiles(join(source, 'package'), { ...own, ...files, ...extra })
      return execFileSync('tar', ['-cz', '-C', source, 'package'])
    }
    const tarball = pack()
    const integrity = `sha512-${hash('sha512', tarball, 'base64')}`
    return { name, tarball, pack, locked: { version: VERSION, integrity, optional, ...manifest, scripts: undefined } }
  })
  const project = writeFiles(join(folder, 'project'), {
    'package.json': JSON.stringify({ allowScripts: { [KITS.claude.package]: true } }),
    'package-lock.json': JSON.stringify({
      lockfileVersion: 3,
      packages: Object.fromEntries(packages.map(({ name, locked }) => [`node_modules/${name}`, locked])),
    }),
  })

  const [fetched, faults] = [[], {}]
  const server = createServer(async (request, response) => {
    const [name, file] = decodeURIComponent(request.url.slice(1)).split('/-/')
    const found = packages.find((each) => each.name === name)
    if (!found) return response.writeHead(404).end()
    const dist = { tarball: `${url}/${name}/-/package.tgz` }
    const versions = { [VERSION]: { name, ...found.locked, integrity: undefined, dist } }
    if (!file) return response.end(JSON.stringify({ name, versions, 'dist-tags': { latest: VERSION } }))
    fetched.push(name)
    const fault = await faults[name]
    if (typeof fault === 'number') response.writeHead(fault).end()
    else response.end(fault === 'altered' ? found.pack({ added: 'x' }) : found.tarball)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const url = `http://127.0.0.1:${server.address().port}`
  const home = writeFiles(join(folder, 'user'), { '.npmrc': `registry=${url}\nfetch-retries=0\nomit=optional\n` })
  return {
    ...{ project, fetched, faults },
    env: { PATH: process.env.PATH, HOME: home, NPM_TOKEN: 'the-users-own' },
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
