import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** electron-builder downloads its own Electron, unless it is given the one that stands in for that. */
export function packagingArgs() {
  const dist = process.env.ELECTRON_OVERRIDE_DIST_PATH
  if (!dist) return []
  const version = readFileSync(join(dist, 'version'), 'utf8').trim()
  return [`-c.electronDist=${dist}`, `-c.electronVersion=${version}`]
}
