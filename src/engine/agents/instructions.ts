import type { Observation } from '../../domain/model/evidence'
import { escaped } from '../../domain/judge/expectations/text'
import { parseSkillText } from '../skills/front-matter'
import type { StagedSkill } from './agent'
import { spellingsOf } from './spelling'

/** Shorter lines, such as headings, turn up anywhere. */
const SHORTEST_LINE = 12
/** The share of the lines that counts as the instructions. Models read a long file from the top, a part at a time. */
const LOADED_SHARE = 0.8
const OPENING_LINES = 50
const FRONT_MATTER_NAME = /^\uFEFF?---\s*\n(?:(?!---).*\n){0,30}?name:[ \t]*["']?([^"'\s#](?:[^"'\n#]*[^"'\s#])?)/gm
const FRONT_MATTER = /^\uFEFF?---\s*\n(?:(?!---).*\n)*?description:/m
const SKILL_FOLDER = /(?<=skills\/)[^/\n*?]+(?=\/SKILL\.md)/g

const withoutLineNumbers = (text: string): string => text.replace(/^ *\d+(\t|→|: ?)/gm, '')
const squash = (text: string): string => withoutLineNumbers(text).replace(/\s+/g, '')

/** By whole names: `tides/SKILL.md` is not in `river-tides/SKILL.md`, nor `skills/tides` in `skills/tides-uk`. */
export function namesPath(text: string, path: string): boolean {
  return new RegExp(`(?<![\\p{L}\\p{N}_.-])${escaped(path)}(?![\\p{L}\\p{N}_-])`, 'u').test(text)
}

/** Infers a load from what a tool returned, for a model that reads a SKILL.md as it would any file. */
export class Instructions {
  private readonly lines: string[]
  private readonly seen = new Set<string>()

  /** `rewritten` matches the lines that the agent changes before the model gets them. */
  constructor(
    private readonly skill: StagedSkill,
    rewritten?: RegExp,
  ) {
    const lines = parseSkillText(skill.content)
      .body.split('\n')
      .filter((line) => !rewritten?.test(line))
      .map(squash)
      .filter((line) => line.length >= SHORTEST_LINE)
    this.lines = lines.length > 0 ? [...new Set(lines)] : [squash(skill.content)]
  }

  /** Whether this one text has enough of the instructions to count as all of them. */
  areIn(text: string): boolean {
    const read = squash(text)
    const opening = this.lines.slice(0, OPENING_LINES)
    return opening.filter((line) => line !== '' && read.includes(line)).length / opening.length >= LOADED_SHARE
  }

  private ownLoad(paths: readonly string[], output: string): Observation[] {
    const { name } = this.skill
    const read = squash(output)
    const isElsewhere = paths.some((path) => /^([/~$]|[A-Za-z]:\/)/.test(path) && path.endsWith(`/${name}/SKILL.md`))
    if (isElsewhere && read.replace(/["']/g, '').includes(`name:${name}`)) {
      return [{ type: 'skill-loaded', skill: name, copy: 'other-copy', inferred: true }]
    }
    const found = this.lines.filter((line) => read.includes(line))
    // A line or two could be chance, unless the call or its output names the file.
    const namesFile =
      output.includes('SKILL.md') ||
      paths.some((path) => path.includes('SKILL.md') || namesPath(path, `skills/${name}`))
    if (namesFile) for (const line of found) this.seen.add(line)
    const opening = this.lines.slice(0, OPENING_LINES)
    const share = opening.filter((line) => this.seen.has(line) || found.includes(line)).length / opening.length
    if (found.length === 0 || (share < LOADED_SHARE && !namesFile)) return []
    if (share < LOADED_SHARE) return [{ type: 'skill-glimpsed' }]
    return [{ type: 'skill-loaded', skill: name, copy: 'staged', inferred: true }]
  }

  /** `asked` is the text of the call's input. */
  loadsIn(asked: string, output: string): Observation[] {
    const paths = asked.replace(spellingsOf(this.skill.workspace), '.').split(/[\s"'`\\]+/)
    const text = asked.includes('SKILL.md') ? withoutLineNumbers(output) : ''
    const declared = [...text.matchAll(FRONT_MATTER_NAME)].map(([, name = '']) => name)
    // A skill with no `name` goes by its folder.
    const isNameless = declared.length === 0 && FRONT_MATTER.test(text)
    const names: string[] = isNameless ? (asked.match(SKILL_FOLDER)?.slice(0, 1) ?? []) : declared
    const others = names
      .filter((skill) => skill !== this.skill.name)
      .map((skill): Observation => ({ type: 'skill-loaded', skill, copy: 'other-skill', inferred: true }))
    const own = this.ownLoad(paths, output)
    // Two skills with lines in common: a read of the other is no glimpse of this one.
    if (others.length === names.length && others.length > 0 && !namesPath(asked, `${this.skill.name}/SKILL.md`))
      return others
    return others.toSpliced(Math.max(0, names.indexOf(this.skill.name)), 0, ...own)
  }
}
