import { basename } from 'node:path'
import { phrase, sentences } from '../../../messages/phrase'
import { lineAt } from '../../files/text'
import { lineAround } from '../code'
import { pagesOf, shippedIn } from '../resolve'
import type { Report, Rule, Subject } from '../rule'

/** What stands before a skill's name where some agent installs it. */
const INSTALL_FOLDER =
  /(?:(?:~|\$\{?HOME\}?"?|%USERPROFILE%|\$env:USERPROFILE)[/\\])?(?:(?<![\w.])\.[a-z][\w-]+(?:[/\\][\w.-]+){0,5}?|\$\{?CODEX_HOME(?::-[^}]*)?\}?"?|\/mnt)[/\\]+skills?[/\\]+(?:(?:public|user|\.system)\/)?$/
/** A command that works only from the root of the author's repository. */
const IN_CHECKOUT = /(?<=\b(?:python3?|node|bash|sh|uv run) )(?:\.\/)?(?:[\w-]+\/)*skills\/$/
const TAIL = /^(?:[/\\]+([^\s"'`)<>|,，。；：）]*[\w/]))?/
const NOT_A_USE =
  /\b(git clone|cp|ln|mv|rm|mkdir|rsync|unzip|(un)?install(ed|s)? (it |this skill )?(in|to|at|under)|e\.g|for example|typically|usually|such as|default|from (the )?repo(sitory)? root|(do not|don't|never) (use|assume|hard))\b|安装[到在]|例如|通常|默认|不要/i
/** In a script: an assignment or a command, and not its help or a comment. */
const USES_PATH = /^(?!\s*(#|\/\/|\*)|.*\b[Uu]sage:).*(=|Path\()|^\s*(cd|source|exec) /

interface Use {
  readonly line: number
  readonly folder: string
  /** The skill's own file, or nothing for its folder. */
  readonly path: string | undefined
  readonly code: string
}

function usesIn(text: string, name: string, skill: Subject): Use[] {
  const uses: Use[] = []
  for (let at = text.indexOf(name); at >= 0 && uses.length < 100; at = text.indexOf(name, at + name.length)) {
    const end = at + name.length
    if (!/[/\\]/.test(text[at - 1] ?? '') || /[\w-]/.test(text[end] ?? '')) continue
    const before = text.slice(Math.max(0, at - 120), at)
    const folder = INSTALL_FOLDER.exec(before)?.[0] ?? IN_CHECKOUT.exec(before)?.[0]
    if (!folder) continue
    const tail = (TAIL.exec(text.slice(end, end + 200))?.[1] ?? '').replace(/\\+/g, '/').replace(/\/$/, '')
    const code = lineAround(text, at)
    const isEntered = !tail && /(\bcd |\w ?= ?)["']?$/.test(before.slice(0, -folder.length))
    // A file that does not ship is the skill's own state, which may well live there.
    const isShipped = shippedIn(skill).exact.get(tail) === tail && tail !== skill.mainFile
    if (isEntered || isShipped) uses.push({ line: lineAt(text, at), folder, path: tail || undefined, code })
  }
  return uses
}

function reportOn(file: string, text: string, skill: Subject): Report | undefined {
  if (!/skills?[/\\]/.test(text)) return undefined
  const all = [...new Set([skill.name, basename(skill.folder)])].flatMap((name) => usesIn(text, name, skill))
  // A file that names several install folders is searching them, which works.
  if (new Set(all.flatMap(({ folder }) => /\.[a-z]+|CODEX|mnt/.exec(folder) ?? [])).size > 1) return undefined
  const isPage = file.endsWith('.md')
  const offset = file === skill.mainFile ? skill.text.bodyOffset : 0
  const [first, ...more] = all.filter(
    ({ code, line }) => !NOT_A_USE.test(code) && line > offset && (isPage || USES_PATH.test(code)),
  )
  if (!first) return undefined
  const { line, folder, path } = first
  // A project's own skill is committed where it says that it is.
  const isAtHome = skill.folder.replaceAll('\\', '/').endsWith(`/${folder}${basename(skill.folder)}`)

  return {
    severity: isAtHome || !INSTALL_FOLDER.test(folder) ? 'note' : 'warning',
    file,
    line,
    message: sentences(
      phrase(path ? 'finding.install-path.file' : 'finding.install-path.folder', { path, folder }),
      more.length > 0 && phrase('finding.install-path.more', { count: more.length }),
    ),
    remedy: isPage
      ? phrase(path ? 'finding.install-path.write-path' : 'finding.install-path.use-own-folder', { path })
      : phrase('finding.install-path.in-script'),
  }
}

/** The skill reaches its own files through the folder where one agent happens to install it. */
export const installPath: Rule = {
  id: 'install-path',
  check(skill) {
    const reportsOn = (files: readonly { path: string; text: string }[]): Report[] =>
      files.flatMap(({ path, text }) => reportOn(path, text, skill) ?? [])
    // The same mistake is usually on every page, so report it once.
    const pages = reportsOn([{ path: skill.mainFile, text: skill.content }, ...pagesOf(skill)])
    return [
      ...pages.toSorted((a, b) => Number(a.severity === 'note') - Number(b.severity === 'note')).slice(0, 1),
      ...reportsOn(skill.scripts),
    ]
  },
}
