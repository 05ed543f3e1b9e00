import { readFile } from 'node:fs/promises'
import { execute } from './execute'

/** The TCP ports on which something on this machine listens, as the system lists them. None is contacted. */
export async function listeningPorts(): Promise<number[]> {
  if (process.platform === 'darwin') {
    const { stdout } = await execute('/usr/sbin/netstat', ['-an', '-p', 'tcp'])
    return [...new Set([...stdout.matchAll(/\.(\d+) +\S+ +LISTEN/g)].map(([, port]) => Number(port)))]
  }
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'latin1').catch(() => '')),
  )
  return [...tables.join('').matchAll(/:(\w{4}) \w+:0000 0A /g)].map(([, port = '']) => parseInt(port, 16))
}
