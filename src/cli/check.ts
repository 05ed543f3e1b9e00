import { join } from 'node:path'
import { countBySeverity, type Finding } from '../domain/skill'
import { counted } from '../domain/words'
import { findSkills } from '../engine/skills/discovery'
import { checkFolder } from '../engine/skills/inspect'
import { EXIT, print, printJson, type Exit, type JsonOption } from './output'

export async function check(given: string, { json }: JsonOption): Promise<Exit> {
  const skills: { path: string; name: string; findings: readonly Finding[] }[] = []
  for (const path of await findSkills(given)) {
    const { name, findings } = await checkFolder(path)
    skills.push({ path, name, findings })
  }
  const counts = countBySeverity(skills.flatMap(({ findings }) => findings))
  if (json) printJson({ skills })
  else {
    for (const { path, findings } of skills) {
      for (const { file, line, severity, message, remedy, rule } of findings) {
        print(`${join(path, file)}:${line}: ${severity}: ${message} [${rule}]\n    ${remedy}`)
      }
    }
    print(
      `${counted(skills.length, 'skill')}: ${counted(counts.error, 'error')}, ${counted(counts.warning, 'warning')}`,
    )
  }
  return counts.error > 0 ? EXIT.failed : EXIT.passed
}
