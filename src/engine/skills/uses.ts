import { posix } from 'node:path'
import type { TextFile } from './source'

const CODE = /\.(py|[cm]?[jt]sx?|(ba|z)?sh|rb|pl|ps1|php)$/i
const MODULE = /\.(py|[cm]?[jt]sx?|rb)$/i
/** They speak to those who work on the skill, and an agent that uses it is not sent there. */
const FOR_DEVELOPERS =
  /(^|\/)(\.|(readme|contributing|development|testing|todo|agents|claude|gemini|makefile|justfile|package|pyproject|setup|tox|noxfile|pytest|conftest|tsconfig|skillwalk)([._-][^/]*)?$|[^/]*\.config\.\w+$)/i
/** These are written for the agent, under any name. */
const REFERENCE = /(^|\/)references?\/[^.]/i
/** Python runs a package's `__init__.py` on the way to any of its modules, and pytest a `conftest.py`. */
const RUN_ON_THE_WAY = /(?<=\/)(__init__|conftest)\.py$/
/** Any project has these, so a mention is as likely to mean the user's. */
const COMMON = /^(tests?|__tests__|evals?|(changelog|changes)(\.\w+)?)$/i
const TELLS_TO_READ = /(\b(cop(y|ies)|read|load|consult|templates?)\b|复制|读取|阅读|模板)[^.;。；]{0,40}$/i
const TELLS_TO_WRITE = /(\b(creat|writ|sav|generat|output|produc|stor)\w*|创建|生成|保存|写入|输出)[^.;。；]{0,40}$/i
const FROM_OWN_FOLDER = /__file__|dirname|import\.meta|skill[_-]?(dir|root|path)|baseDir|\.\.[/\\]/i
/** After a folder: its path ends, or goes on with a glob or a placeholder. */
const ENDS_IN_PROSE = /^([/\\](?![\w.-]+\w|[^\s`]{0,40}\.\w)|[/\\][^\s`/]*[*<{$]|[`"'])/
const ENDS_IN_CODE = /^([/\\]?["'`](?![\s,/+]{0,4}["'][\w.-]+["'])|[/\\][^\s"'/]*[*{$%]|[/\\]?(\s|$))/
const COMMENT = /^\s*(#|\/\/|\* )/
const NEAR = 120

interface Place {
  /** On its line. */
  readonly before: string
  readonly after: string
}

/** Where a text has this name as a whole word. Chinese has no spaces, so only Latin letters carry a word on. */
function placesOf(text: string, name: string): Place[] {
  const places: Place[] = []
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length
    if (/[\w-]/.test((text[at - 1] ?? '') + (text[end] ?? ''))) continue
    const [before, after] = [text.slice(Math.max(0, at - NEAR), at), text.slice(end, end + NEAR)]
    places.push({ before: before.slice(before.lastIndexOf('\n') + 1), after })
  }
  return places
}

/** One file of the skill, as far as it names others. */
class Source {
  private readonly found = new Map<string, Place[]>()
  private readonly isCode: boolean

  constructor(private readonly file: TextFile) {
    this.isCode = CODE.test(file.path) || file.text.startsWith('#!')
  }

  private places(name: string): Place[] {
    const isSaid = ({ before }: Place): boolean => !(this.isCode && COMMENT.test(before))
    // A link has `%20` for a space.
    const spellings = (plain: string): string[] => [...new Set([plain, encodeURI(plain)])]
    const places =
      this.found.get(name) ??
      spellings(name.normalize('NFC')).flatMap((each) => placesOf(this.file.text, each).filter(isSaid))
    this.found.set(name, places)
    return places
  }

  /** Those of its folders that a path from this file would have to spell out. */
  private wayTo(path: string): string[] {
    const own = this.file.path.split('/').slice(0, -1)
    const folders = path.split('/').slice(0, -1)
    const shared = folders.findIndex((name, index) => name !== own[index])
    return shared < 0 ? [] : folders.slice(shared)
  }

  /** Code builds a path from its parts, so each may stand anywhere, in a string, a path or an import. */
  private hasParts(folders: readonly string[]): boolean {
    const isPart = ({ before, after }: Place): boolean =>
      /^([/\\]|\.\w|["'`])/.test(after) || /([/\\]|\b(from|import) +)$/.test(before)
    return folders.every((name) => this.places(name).some(isPart))
  }

  private isMeant(name: string, { before }: Place): boolean {
    if (FROM_OWN_FOLDER.test(before)) return true
    return COMMON.test(name) ? !this.isCode && TELLS_TO_READ.test(before) : !TELLS_TO_WRITE.test(before)
  }

  namesFile(path: string): boolean {
    const { base, name: stem } = posix.parse(path)
    const way = this.wayTo(path)
    if (COMMON.test(base)) return this.places(base).some((place) => this.isMeant(base, place))
    // A bare name may be that of the user's file, or of the very output that a test expects.
    const isBareEnough = way.length === 1 && (CODE.test(base) || !COMMON.test(way[0] ?? ''))
    if (!this.hasParts(way))
      return (
        isBareEnough && this.places(base).some((place) => !/\w[/\\]$/.test(place.before) && this.isMeant(base, place))
      )
    const isImported = ({ before }: Place): boolean => /\b(import|from|require\w*|-m)\b|-m +[\w.]*$/.test(before)
    return this.places(base).length > 0 || (MODULE.test(base) && this.places(stem).some(isImported))
  }

  /** As a whole, and not on the way to one of its files. */
  namesFolder(path: string): boolean {
    const name = posix.basename(path)
    const isWhole = (place: Place): boolean =>
      (this.isCode
        ? ENDS_IN_CODE.test(place.after) && /["'`/\\]$/.test(place.before)
        : ENDS_IN_PROSE.test(place.after)) && this.isMeant(name, place)
    return this.hasParts(this.wayTo(path)) && this.places(name).some(isWhole)
  }
}

/** A file that is the skill's only if the skill uses it. */
export interface Doubtful {
  readonly path: string
  /** The folders whose mention takes it in too. */
  readonly folders: readonly string[]
}

/** Which of the doubtful files the skill names: in those that are surely its own, or in one that these lead to. */
export function usedAmong(
  doubtful: readonly Doubtful[],
  own: readonly string[],
  texts: ReadonlyMap<string, TextFile>,
): Set<string> {
  const used = new Set<string>()
  const queue = doubtful.length > 0 ? own.filter((path) => REFERENCE.test(path) || !FOR_DEVELOPERS.test(path)) : []
  for (const from of queue) {
    const file = texts.get(from)
    if (!file) continue
    const source = new Source(file)
    const named = new Map<string, boolean>()
    const isNamed = (folder: string): boolean =>
      named.get(folder) ?? named.set(folder, source.namesFolder(folder)).get(folder) === true
    for (const { path, folders } of doubtful) {
      const isOnTheWay =
        from.endsWith('.py') && RUN_ON_THE_WAY.test(path) && from.startsWith(path.replace(RUN_ON_THE_WAY, ''))
      if (used.has(path) || !(isOnTheWay || folders.some(isNamed) || source.namesFile(path))) continue
      used.add(path)
      queue.push(path)
    }
  }
  return used
}
