import { readFileSync } from 'node:fs'
import { isBuiltin } from 'node:module'
import { join } from 'node:path'
import { problem } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { pathFrom } from '../../paths'
import { DECLARES } from '../../requirements/declared'
import { foldersAround } from '../../skills/plugin'
import { isCode } from '../code'
import { COMES_WITH, PACKAGE_OF, STANDARD_MODULES } from '../python-modules'
import type { Report, Rule, Subject } from '../rule'
import type { Script } from '../script'
import { FOR_TESTS } from '../scripts'

/** At the margin only: an indented import is usually optional, or guarded by `try`. */
const PYTHON_IMPORT =
  /^(?:import ([a-zA-Z]\w*)(?=[\w.]*(?: as \w+)?(?:,.*| *#.*)?\r?$)|from ([a-zA-Z]\w*)[\w.]* import )/gm
const NODE_IMPORT =
  /^(?:import (?!type )(?:[^'"\n]* from )?|\} from |(?:const|let|var) [^=\n]+= *require\()['"]((?:@[\w.-]+\/)?\w[\w.-]*)(?=['"/])/gm

const fold = (text: string): string => text.toLowerCase().replaceAll('_', '-')

/** Any list of packages that the skill has, under whatever name. */
const MANIFEST =
  /\.(ya?ml|toml|cfg|ini)$|(^|\/)(Dockerfile|Makefile|[\w.-]*(manifest|dep|req|skill|meta|plugin|deno)[\w.-]*\.(json|txt))$/i
const INSTALLS =
  /^# \/\/\/ script[^]*?^# \/\/\/\r?$|\b(pip3?|npm|pnpm|yarn|bun|uv|conda)["', ]+(install|add|i)\b(.*\\\r?\n)*.*|--with .*|^\W*(requires|requirements|dependencies|依赖)\W*[:：].*(\n.+){0,5}/gim
/** After this, an import may be of a file that lies anywhere. */
const EXTENDS_PATH = /sys\.path\.(insert|append|extend)|site\.addsitedir/

function importsOf({ language, text }: Script): { name: string; index: number }[] {
  const pattern = language === 'python' ? PYTHON_IMPORT : language.endsWith('script') ? NODE_IMPORT : null
  const isStandard = (name: string): boolean =>
    language === 'python' ? STANDARD_MODULES.has(name) : isBuiltin(name) || name === 'bun'
  return [...(pattern ? text.matchAll(pattern) : [])]
    .map(({ 1: first, 2: second, index }) => ({ name: first ?? second ?? '', index }))
    .filter(({ name }) => !isStandard(name))
}

/** A mention in any of the skill's documents counts: the agent can act on that too. */
function declarations({ texts, scripts }: Subject): string {
  const documents = [...texts.values()].filter(({ path }) => DECLARES.test(path) || MANIFEST.test(path))
  const commands = scripts.flatMap(({ text }) => text.match(INSTALLS) ?? [])
  return fold([...documents.map(({ text }) => text), ...commands].join('\n'))
}

/** A cloud's SDK brings a module for each service, as `volcengine-python-sdk` does `volcenginesdkecs`. */
function isOfSdk(name: string, declared: string): boolean {
  const vendor = /^([a-z]{3,}?)_?sdk/.exec(name)?.[1]
  return vendor !== undefined && [`${vendor}-python-sdk`, `${vendor}-sdk`].some((sdk) => declared.includes(sdk))
}

/** A manifest above the skill in its repository that has the package. */
function declaredAbove(isIn: (text: string) => boolean, { folder, repository }: Subject): string | undefined {
  const above = repository ? foldersAround(folder, repository).slice(1) : []
  const files = above.flatMap((each) =>
    ['package.json', 'requirements.txt', 'pyproject.toml'].map((name) => join(each, name)),
  )
  const found = files.find((file) => {
    try {
      return isIn(fold(readFileSync(file, 'utf8')))
    } catch {
      return false
    }
  })
  return found && pathFrom(folder, found)
}

/** A module of the repository, which no registry has. Only a well-known package is surely not one. */
function mayBeNeighbour(name: string, index: number, { text }: Script): boolean {
  return !(name in PACKAGE_OF) && !(name in COMES_WITH) && EXTENDS_PATH.test(text.slice(0, index))
}

export const undeclaredImport: Rule = {
  id: 'undeclared-import',
  check(skill) {
    if (skill.scripts.length === 0) return []
    const own = new Set(skill.files.flatMap(({ path }) => path.replace(/\.\w+$/, '').split('/')))
    const main = fold(skill.content)
    const reports = new Map<string, Report>()
    let declared: string | undefined
    for (const script of skill.scripts.filter(({ path }) => !FOR_TESTS.test(path))) {
      for (const { name, index } of importsOf(script)) {
        // One SDK is one finding.
        const key = name.replace(/(?<=sdk).*/, '')
        if (own.has(name) || reports.has(key)) continue
        const names = [fold(name), PACKAGE_OF[name] ?? [], COMES_WITH[name] ?? []].flat()
        const isIn = (text: string): boolean => names.some((each) => text.includes(each)) || isOfSdk(name, text)
        if (isIn(main) || isIn((declared ??= declarations(skill)))) continue
        if (!isCode(script, index) || mayBeNeighbour(name, index, script)) continue
        const manifest = script.language === 'python' ? 'requirements.txt' : 'package.json'
        const above = declaredAbove(isIn, skill)
        reports.set(key, {
          severity: above ? 'note' : 'warning',
          file: script.path,
          line: lineAt(script.text, index),
          ...problem(above ? 'finding.undeclared-import.declared-above' : 'finding.undeclared-import.missing', {
            name,
            above,
            manifest,
            package: PACKAGE_OF[name] ?? name,
          }),
        })
      }
    }
    return [...reports.values()]
  },
}
