// What each real CLI tells its model of the skills in a project. None of them reaches anything but the scripted model.
import { execa } from 'execa'
import { join } from 'node:path'
import { KITS } from './agents/index.js'

export const LAST_SKILL = { 'sw-zz/SKILL.md': '---\nname: sw-zz\ndescription: Last\n---\n' }

export const skillsIn = (cwd, agent) => join(cwd, KITS[agent].skillsFolder)

export async function runAgent(sandbox, agent, cwd, args, env) {
  const options = { cwd, env: { ...sandbox.env, ...env }, extendEnv: false, stdin: 'ignore' }
  return (await execa(join(sandbox.bin, agent), args, options)).stdout
}

/** By folder, in the form of our preview. */
export async function listedBy(sandbox, agent, cwd, ...flags) {
  const run = (args, env) => runAgent(sandbox, agent, cwd, args, env)
  const listed = {}
  for (const [folder, entry] of await KITS[agent].listing(run, sandbox, ...flags))
    if (folder !== 'sw-zz') listed[folder] = listed[folder] ? `${listed[folder]}\n${entry}` : entry
  return listed
}
