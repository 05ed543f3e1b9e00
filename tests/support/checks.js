import { onTestFinished } from 'vitest'
import { checkFolder } from '../../src/engine/checks'
import { applyFixes as apply, fixAll as fixEach } from '../../src/engine/checks/fixes'
import { Parsers } from '../../src/engine/checks/syntax'
import { inspectSkill } from '../../src/engine/checks/inspect'
import { worded } from './words.js'

/** `reviewed` is the last walkthrough of the skill in `folder`. */
function checkContext(folder, { env = { PATH: process.env.PATH, HOME: process.env.HOME }, reviewed } = {}) {
  const parsers = new Parsers(Promise.resolve(env))
  onTestFinished(() => parsers.close())
  return { parsers, reviewed: () => new Map(reviewed ? [[folder, reviewed]] : []) }
}

export async function check(folder, options) {
  const checked = await checkFolder(folder, checkContext(folder, options))
  return { ...checked, findings: worded(checked.findings) }
}

export const applyFixes = (folder, findings) =>
  apply(
    folder,
    findings.map(({ fix }) => fix.id),
    checkContext(folder),
  )
export const fixAll = (folder) => fixEach(folder, checkContext(folder))

export async function inspect(folder) {
  const inspection = await inspectSkill(folder, checkContext(folder))
  return { ...inspection, skill: worded(inspection.skill) }
}
