import type { Problem } from '../domain/model/problem'
import { findSkills } from '../engine/skills/discovery'
import { skillNameAt } from '../engine/skills/source'
import { startCases, startSettings, type Started } from '../engine/skills/starter'
import { problemOf } from '../messages/problem'
import { say, words } from '../messages/say'
import { EXIT, print, printJson, tell, type Exit, type JsonOption } from './output'

interface Entry {
  readonly name: string
  readonly path: string
  readonly files: readonly Started[]
  readonly error?: Problem
}

function startInLibrary(path: string): Entry {
  const name = skillNameAt(path)
  try {
    return { name, path, files: [startCases(path)] }
  } catch (error) {
    return { name, path, files: [], error: problemOf(error) }
  }
}

/** A library gets a case file in each skill, and one settings file for all. */
export async function init(given: string | undefined, { json }: JsonOption): Promise<Exit> {
  const { root, skills: folders } = await findSkills(given ?? '.')
  const isLibrary = folders[0] !== root
  const files = [...(isLibrary ? [] : [startCases(root)]), startSettings(root)]
  const skills = isLibrary ? folders.map(startInLibrary) : []
  if (json) await printJson(() => ({ files, ...(isLibrary && { skills }) }))
  else {
    for (const { path, created } of [...skills.flatMap((each) => each.files), ...files])
      print(say(created ? 'cli.wrote' : 'init.kept', { path }))
    for (const { error } of skills) if (error) tell(`${words(error.message)}\n${words(error.remedy)}`)
    print(say('init.next'))
  }
  return skills.some(({ error }) => error) ? EXIT.badInput : EXIT.passed
}
