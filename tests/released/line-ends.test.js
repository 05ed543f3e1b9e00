// line-ends-1 was written by the first release, which hashed the execute bit and the line ends. Its skill had the bit, and CRLF.
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { checkOut, ON_LINUX } from '../support/checkouts.js'
import { sandboxed, skillwalk } from '../support/cli.js'

const FOLDER = join(import.meta.dirname, 'line-ends-1')

test.each([
  ['database', ({ data }) => cpSync(join(FOLDER, 'skillwalk.db'), join(data, 'skillwalk.db'))],
  ['record', (sandbox) => skillwalk(sandbox, ['import', join(FOLDER, 'sampling.json')])],
])('the results in its %s are current in any checkout, until a script changes', async (_, restore) => {
  const sandbox = await sandboxed({ agents: [] })
  await restore(sandbox)
  async function blockersOf(checkout, more) {
    const folder = checkOut(join(sandbox.root, 'tides'), checkout, more)
    return (await skillwalk(sandbox, ['gate', folder, '--json'])).json.blockers.map(({ message }) => message)
  }
  expect(await blockersOf({ crlf: true, executable: true })).toEqual([])
  expect(await blockersOf({ crlf: false, executable: false })).toEqual([])
  expect(await blockersOf(ON_LINUX, { 'scripts/tide.js': '' })).toEqual(['1 result on Claude Code is out of date.'])
})
