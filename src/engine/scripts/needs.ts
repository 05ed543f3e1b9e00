import { readFileSync } from 'node:fs'
import { basename } from 'node:path'
import type { Requirement } from '../../domain/model/requirement'
import { PACKAGE_OF } from '../checks/python-modules'
import { declaredRequirements } from '../requirements/declared'
import type { SkillSource } from '../skills/source'
import type { Layout } from './layout'

const MANIFEST =
  /^(requirements.*\.(txt|in)|pyproject\.toml|setup\.(py|cfg)|environment\.ya?ml|Pipfile|package\.json)$/i
const OF_NEEDS =
  /install|\brequires?\b(?!\()|require(d|ment)|depend|\bneeds?\b|prerequisite|compatibility|set-?up|依[赖賴]|安[装裝]|需要/i
const INLINE = /^# \/\/\/ script[^]*?^# \/\/\/\r?$|\b(pip3?|npm) install.*/gm

const fold = (text: string): string => text.toLowerCase().replaceAll('_', '-')

/** The sections and lines of a document that say what must be there. */
function needsIn(document: string): string[] {
  return document.split(/^(?=#{1,6} )/m).flatMap((section) => {
    const lines = section.split('\n')
    return OF_NEEDS.test(lines[0] ?? '')
      ? lines
      : lines.filter((line) => OF_NEEDS.test(line) && !line.startsWith('description:'))
  })
}

/** What a skill says that it needs. To lack that is this machine's fault, and to lack anything else is the skill's. */
export class Needs {
  private readonly listed: readonly Requirement[]
  private written: string | undefined

  constructor(
    private readonly skill: SkillSource,
    private readonly layout: Layout,
  ) {
    this.listed = declaredRequirements(skill)
  }

  namesOf(kind: Requirement['kind']): string[] {
    return this.listed.flatMap((each) => (each.kind === kind && /^\w[\w.+-]*$/.test(each.name) ? [each.name] : []))
  }

  private read(): string {
    const manifests = this.layout.files.filter(({ path }) => MANIFEST.test(basename(path)))
    return [
      ...this.listed.map(({ name }) => name),
      ...manifests.map(({ realPath }) => readFileSync(realPath, 'utf8')),
      ...[...this.skill.texts.values()].flatMap(({ path, text }) =>
        /\.md$/i.test(path) ? needsIn(text) : (text.match(INLINE) ?? []),
      ),
    ].join('\n')
  }

  /** A module's or a program's name. One of the skill's own files is no package, whatever is said of it. */
  includes(name: string): boolean {
    const isOwn = (path: string): boolean =>
      ['.py', '/__init__.py'].some((end) => `/${path}`.endsWith(`/${name}${end}`))
    if (this.skill.files.some(({ path }) => isOwn(path))) return false
    const written = (this.written ??= fold(this.read()))
    return [name, PACKAGE_OF[name] ?? name]
      .map((each) => fold(each).replace(/[^\p{L}\d]/gu, '[$&]'))
      .some((each) => new RegExp(`(?<![a-z\\d])${each}(?![a-z]|\\.(py|[cm]?js|sh)\\b)`).test(written))
  }
}
