import { onTestFinished } from 'vitest'
import { checkFolder } from '../../src/engine/checks'
import { Parsers } from '../../src/engine/checks/syntax'
import { inspectSkill } from '../../src/engine/checks/inspect'

function checkContext({ env = { PATH: process.env.PATH, HOME: process.env.HOME }, reviewed = new Map() } = {}) {
  const parsers = new Parsers(Promise.resolve(env))
  onTestFinished(() => parsers.close())
  return { parsers, reviewed: () => reviewed }
}

export const check = (folder, options) => checkFolder(folder, checkContext(options))
export const inspect = (folder) => inspectSkill(folder, checkContext())
