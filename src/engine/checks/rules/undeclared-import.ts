import { isBuiltin } from 'node:module'
import { lineAt } from '../../files/text'
import { DECLARES } from '../../requirements/declared'
import { PACKAGE_OF, STANDARD_MODULES } from '../python-modules'
import type { Report, Rule, Subject } from '../rule'
import type { Script } from '../script'

/** At the margin only: an indented import is usually optional, or guarded by `try`. */
const PYTHON_IMPORT =
  /^(?:import ([a-zA-Z]\w*)(?=[\w.]*(?: as \w+)?(?:,.*| *#.*)?\r?$)|from ([a-zA-Z]\w*)[\w.]* import )/gm
const NODE_IMPORT =
  /^(?:import (?!type )(?:[^'"\n]* from )?|\} from |(?:const|let|var) [^=\n]+= *require\()['"]((?:@[\w.-]+\/)?\w[\w.-]*)(?=['"/])/gm

const fold = (text: string): string => text.toLowerCase().replaceAll('_', '-')

function importsOf({ language, text }: Script): { name: string; index: number }[] {
  const pattern = language === 'python' ? PYTHON_IMPORT : language.endsWith('script') ? NODE_IMPORT : null
  const isStandard = (name: string): boolean =>
    language === 'python' ? STANDARD_MODULES.has(name) : isBuiltin(name) || name === 'bun'
  return [...(pattern ? text.matchAll(pattern) : [])]
    .map(({ 1: first, 2: second, index }) => ({ name: first ?? second ?? '', index }))
    .filter(({ name }) => !isStandard(name))
}

/** A mention in any of the skill's documents counts: the agent can act on that too. */
function declarations({ texts }: Subject): string {
  return fold([...texts.values()].flatMap(({ path, text }) => (DECLARES.test(path) ? [text] : [])).join('\n'))
}

export const undeclaredImport: Rule = {
  id: 'undeclared-import',
  check(skill) {
    if (skill.scripts.length === 0) return []
    const own = new Set(skill.files.flatMap(({ path }) => path.replace(/\.\w+$/, '').split('/')))
    const main = fold(skill.content)
    const reports = new Map<string, Report>()
    let declared: string | undefined
    for (const script of skill.scripts) {
      for (const { name, index } of importsOf(script)) {
        const names = [fold(name), PACKAGE_OF[name] ?? fold(name)]
        const isIn = (text: string): boolean => names.some((each) => text.includes(each))
        if (own.has(name) || reports.has(name) || isIn(main) || isIn((declared ??= declarations(skill)))) continue
        if (isIn(fold(script.text.match(/^# \/\/\/ script[^]*?^# \/\/\/\r?$|pip3? install.*/gm)?.join() ?? '')))
          continue
        const remedy = `Declare ${PACKAGE_OF[name] ?? name} in ${script.language === 'python' ? 'requirements.txt' : 'package.json'}, or say in SKILL.md how to install it.`
        reports.set(name, {
          severity: 'warning',
          file: script.path,
          line: lineAt(script.text, index),
          message: `\`${name}\` is imported, but the skill neither ships nor declares it.`,
          remedy,
        })
      }
    }
    return [...reports.values()]
  },
}
