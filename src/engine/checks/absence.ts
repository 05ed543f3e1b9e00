// Whether a path that SKILL.md names, and the skill lacks, was meant to ship. Most such paths are the user's files,
// outputs or examples, so it takes evidence for, and none against.
import { existsSync } from 'node:fs'
import { dirname, join, posix } from 'node:path'
import { problem } from '../../messages/phrase'
import { lineAt } from '../files/text'
import { blockAt, type Block } from '../skills/markdown'
import { foldersAround } from '../skills/plugin'
import type { Mention } from './mentions'
import { OWN_FOLDER, pathInSkill, shippedIn } from './resolve'
import type { Report, Subject } from './rule'
import { teachesSkills } from '../skills/wording'

export const TELLS_TO_USE =
  /(\b(see|read|run|load|consult|follow|refer to|python3?|node|bash|sh)|[参详]见|参考|阅读|读取|查看|运行|执行)[\s`*:：]*$/i
export const EXAMPLE = /\b(e\.g\.|for example|examples?\b|such as)|例如|比如|示例/i
export const OUTPUT =
  /(\b(creat|writ|sav|generat|output|produc)\w*|创建|生成|保存|写入|输出)[^.;。；]{0,30}$|(>|-o)\s*$/i
const POINTS_AT =
  /(\b(open|use|using|check|review|study|execute|apply|copy|look (at|in)|start (from|with)|(is|are|lives?|found|described|documented|explained|listed|defined|detailed|covered) (in|at))( the)?|打开|使用|查阅|加载|[参按依]照|[见按])[\s`*:：]*$/i

/** A user's project seldom has pages in these. */
const PAGES = /^(references?|resources)\/.+\.md$/
export const CONVENTIONAL = /^(scripts|references?|assets|templates)\//
/** Skills and projects both have these. */
const SHARED = /^(resources|guides|prompts|knowledge|checklists|playbooks|rules|examples|docs|data|workflows)\//
const LISTS_FILES =
  /^[^a-z]*((additional|bundled|included|supporting|available|skill|helper|further) )?(resources|references?( (files|guides|docs|documents|documentation|materials?))?|scripts|assets|templates|files|reading)\W*$|参考(资料|文[档件])|资源|[附配][带套]/i
const STARTS_ITEM = /^\s*([-*+|]|\d+\.)\s*[*`]*$/

const PATTERN = /(^|[/_-])(X{1,4}|N{1,3}|x{2,4}|nn+|NAME|TOPIC|SLUG|ID|LANG|DATE)(?=[/_.-])/
const ONES_OWN = /(^|\/)(\.env\b|(secrets?|credentials?|tokens?|cookies?)\.(json|ya?ml|txt)$)|\.(local|log|lock)\b/
const DATA = /\.(jsonl?|csv|tsv|db|sqlite|txt|ya?ml|toml|pkl)$/
const MADE =
  /(\b(record|stor|cach|logg|append|persist|download|export|dump)(e?s|ed|e|ing)?\b[^.;。；`|]{0,40}\b(in|to|into|at|as|under)|\b(add|put|place|move|extract)\b[^.;。；`|]{0,40}|→|->|(记录|缓存|存[放储入]?|追加|导出|下载|沉淀|更新)[^。；`|]{0,6}[到在至入]|新建)[\s`*:：]*$/i
const ELSEWHERE =
  /\b(checkout|clone[ds]?|upstream|(repo(sitory)?|project|workspace) root|(your|user['’]s|target|their|that|another|other) (\w+ )?(repo(sitory)?|project|codebase|skill)|must (contain|have)|private|git-?ignored|removed|deleted|no longer|formerly|do(es)? not exist)\b|私有|本机|[原旧] ?`$|仓库|项目(根|中|里|内|下|目录)|工程|已(删除|移除|废弃)/i
const ANOTHERS = /(\b(its|their|your|skill)|['’]s|的)[\s`*]*$|\w['’]s `[^`\s]+`(,| and| or) `$/i
/** "pdf-forms `references/fields.md`". */
const AFTER_A_NAME = /(?<![\w-])[a-z]+(-[a-z]+)+`?( [a-z]+ing)? `$/
const NOT_YET = /\b(planned|future|coming soon|todo|roadmap|not yet)\b|后续|计划中|待(补充|添加|创建|实现)|未来/i
/** What the words right after the path say of it. */
const THEN_EXCUSED =
  /^[`*\s,，(（]*((file|script) )?((which|that|it) )?((is|are|was|will be|gets) (\w+ly |auto-?)?(created|generated|written|produced|moved|renamed|removed|optional|private|git-?ignored|not )|(auto-?)?(generated|created)\b|(if|when) (it |one |the file )?(exists|is present|present|available|any)|exists|would\b|(in|of|from|inside) (the|your|that|their) (?!skill|same)[^.;]{0,40}\b(skill|repo(sitory)?|project|checkout|package|plugin)\b|optional\)|planned|coming soon|to be |如果?(存在|有)|若(存在|有)|是否存在|已(迁移|合并|移|删|废弃|改名)|不存在|(首次|自动|运行)[^。]{0,8}(生成|创建)|[由会][^。]{0,16}(生成|创建))/i
const WHOLE_FOLDER = /(?<=[\s`])(?:\.\/)?(references?|resources)\/(?=[`\s])/g
const SOURCE_FILE = /^[\w-]+\/[\w./-]+\.(py|[jt]sx?|go|rs|java|c|cc|cpp|h|sh|rb)$/
const IN_PROJECT = /^\s*(cd |git clone|(python3? -m )?pytest|docker |make\b|cargo |kubectl )/m
const ENTERS = /^\s*cd +(?!.*(skill|baseDir))["']?[<$]/im
const CLONES = /\bgit clone .*?([\w.-]+?)(?:\.git)?(?: +([\w.-]+))?\s*\n\s*cd +(?:\S*\/)?(?:\1|\2)\/?\s/
const COPIES_SCRIPTS = /\bcopy\b[^.\n]{0,30}\bscripts\b[^.\n]{0,30}\b(in)?to (the|your) (project|repo)/i

/** It may be reported, which only its surroundings can settle. */
export function mayBeMissing(path: string, { path: written, context, before }: Mention, skill: Subject): boolean {
  const hasFolder = skill.folders.includes(path.split('/')[0] ?? '')
  if (OWN_FOLDER.test(written) && CONVENTIONAL.test(path)) return true
  if (context === 'block') return CONVENTIONAL.test(path) && hasFolder && TELLS_TO_USE.test(before)
  if (PAGES.test(path) || (CONVENTIONAL.test(path) && hasFolder)) return true
  const isSent = TELLS_TO_USE.test(before) || POINTS_AT.test(before)
  if (CONVENTIONAL.test(path)) return isSent || STARTS_ITEM.test(before)
  const isPage = SHARED.test(path) && path.endsWith('.md')
  return isPage && (STARTS_ITEM.test(before) || (isSent && (hasFolder || !/^(docs|data)\//.test(path))))
}

/** The words before and after a mention, within its sentence or its row of a table. */
function wordsAround({ path, line, before }: Mention, block: Block, skill: Subject): [string, string] {
  const own = skill.lines[line - 1] ?? ''
  const isWrapped = block.kind === 'prose' && !own.trimStart().startsWith('|')
  const first = skill.text.bodyOffset + block.from
  const earlier = isWrapped ? skill.lines.slice(Math.max(first, line - 3), line - 1) : []
  const later = isWrapped && line < skill.text.bodyOffset + block.to ? (skill.lines[line] ?? '') : ''
  const sentence = [...earlier, before].join(' ').split(/(?<!e\.g)[.!?]\s|[。！？]/)
  return [sentence.at(-1) ?? '', `${own.slice(own.indexOf(path) + path.length)} ${later}`.slice(0, 200)]
}

/** The user or a script makes or fetches it, or it is a pattern for many files. */
export function isMadeLater(path: string, skill: Subject): boolean {
  const { dir, name, base, ext } = posix.parse(path)
  const { exact } = shippedIn(skill)
  const blanks = ['example', 'sample', 'template'].flatMap((word) => [`${base}.${word}`, `${name}.${word}${ext}`])
  const writes = ({ text }: { text: string }): boolean =>
    text.includes(base) && /write|dump|["'][wa]b?["']|>>/.test(text)
  return (
    PATTERN.test(path) ||
    ONES_OWN.test(path) ||
    skill.lines.some((line) => line.includes(`/${path}`) && /\b(curl|wget|irm|iwr) /.test(line)) ||
    blanks.some((blank) => exact.has(posix.join(dir, blank))) ||
    (skill.texts.get('.gitignore')?.text.includes(base) ?? false) ||
    (DATA.test(path) && skill.scripts.some(writes))
  )
}

/** It is a file of the repository, or of a neighbour that the text names there. */
function isNearby(path: string, { path: written }: Mention, block: Block, skill: Subject): boolean {
  const around = OWN_FOLDER.test(written) || !skill.repository ? [] : foldersAround(skill.folder, skill.repository)
  const named = new Set(`${block.heading} ${block.lead} ${block.content}`.match(/[a-z][\w-]{2,63}/g))
  const neighbours = [...named].slice(0, 200).map((name) => join(dirname(skill.folder), name))
  return [...around, ...neighbours].some((folder) => existsSync(join(folder, path)))
}

/** The skill walks the model through a repository, whose files it names from that repository's root. */
function isAboutCodebase(path: string, skill: Subject): boolean {
  const [top] = path.split('/')
  const foreign = skill.mentions(({ path: written }) => {
    if (OWN_FOLDER.test(written) || shippedIn(skill).exact.has(pathInSkill(written, skill) ?? '')) return false
    return (SOURCE_FILE.test(written) && !CONVENTIONAL.test(written)) || written.includes(`}/${top}/`)
  })
  return new Set(foreign.map(({ path }) => path)).size > 1 || foreign.some(({ path }) => path.includes('}/'))
}

/** A command runs it from another folder: the user's, which its block enters, or the one that the scripts are copied to. */
function isRunElsewhere(path: string, mention: Mention, block: Block, skill: Subject): boolean {
  if (block.kind !== 'code' || OWN_FOLDER.test(mention.path)) return false
  if (ENTERS.test(block.content.slice(0, block.content.indexOf(mention.path)))) return true
  return !skill.folders.includes(posix.dirname(path)) && COPIES_SCRIPTS.test(skill.content)
}

/** Earlier steps have cloned a repository and entered it, so a script may be that repository's. */
function isAfterClone(path: string, { line }: Mention, skill: Subject): boolean {
  return path.startsWith('scripts/') && CLONES.test(skill.lines.slice(0, line).join('\n'))
}

function verdictOn(path: string, mention: Mention, skill: Subject): 'missing' | 'excused' | 'unsure' {
  const block = blockAt(skill.text, mention.line)
  const [before, after] = wordsAround(mention, block, skill)
  const isSent = TELLS_TO_USE.test(before) || POINTS_AT.test(before)
  const isItem = STARTS_ITEM.test(mention.before)
  const lead = isItem && /[:：]\W*$/.test(block.lead) ? block.lead.slice(-80) : ''
  const remark = /[(（][^()（）]{1,20}[)）]\s*$/.exec(skill.lines[mention.line - 1]?.slice(-40) ?? '')?.[0] ?? ''
  const isMade = !TELLS_TO_USE.test(before) && (OUTPUT.test(before) || MADE.test(before) || OUTPUT.test(lead))
  if (isMade || THEN_EXCUSED.test(after) || ANOTHERS.test(before) || NOT_YET.test(`${lead} ${before} ${remark}`))
    return 'excused'
  if (!isSent && AFTER_A_NAME.test(before)) return 'excused'
  if (ELSEWHERE.test(`${lead} ${before}`) || isNearby(path, mention, block, skill)) return 'excused'
  if (isRunElsewhere(path, mention, block, skill)) return 'excused'
  if (EXAMPLE.test(`${lead} ${before}`) || !mayBeMissing(path, mention, skill)) return 'unsure'
  const hasFolder = skill.folders.includes(path.split('/')[0] ?? '')
  const isListed = isItem && LISTS_FILES.test(block.heading)
  const isPage = PAGES.test(path)
  if (
    teachesSkills(skill) &&
    (block.kind === 'code' || !(TELLS_TO_USE.test(before) ? hasFolder || isPage : hasFolder && isListed))
  )
    return 'unsure'
  if (OWN_FOLDER.test(mention.path)) return 'missing'
  if (!isPage && !skill.folders.includes(posix.dirname(path)) && isAboutCodebase(path, skill)) return 'unsure'
  if (!isListed && isAfterClone(path, mention, skill)) return 'unsure'
  if (block.kind === 'code') return IN_PROJECT.test(block.content) ? 'unsure' : 'missing'
  if (hasFolder && (CONVENTIONAL.test(path) || isPage)) return 'missing'
  if (!(isPage && TELLS_TO_USE.test(before)) && /\bclone[ds]?\b|克隆/.test(skill.content)) return 'unsure'
  return isPage || isSent || isListed ? 'missing' : 'unsure'
}

/** Of all the mentions of an absent path, the first that needs it to be there. If any mention explains its absence, there is none. */
export function needOf(path: string, mentions: readonly Mention[], skill: Subject): Mention | undefined {
  const verdicts = mentions.slice(0, 20).map((mention) => verdictOn(path, mention, skill))
  return verdicts.includes('excused') ? undefined : mentions[verdicts.indexOf('missing')]
}

/** "See `references/` for more", where there is no such folder. */
export function absentFolders(skill: Subject): Report[] {
  const { body, bodyOffset } = skill.text
  for (const { 0: written, 1: name = '', index } of body.matchAll(WHOLE_FOLDER)) {
    if (shippedIn(skill).exact.has(name)) continue
    const before = body.slice(Math.max(0, index - 200), index).replace(/^[^]*\n/, '')
    const lead = before.replace(/((the|in|under|files|pages|docs) )*`?$/, '')
    if (!TELLS_TO_USE.test(lead) && !POINTS_AT.test(lead)) continue
    const line = bodyOffset + lineAt(body, index)
    const mention = { path: written, context: 'text', language: '', line, before } as const
    const block = blockAt(skill.text, line)
    if (block.kind === 'code' || teachesSkills(skill) || verdictOn(name, mention, skill) === 'excused') continue
    return [{ severity: 'warning', line, ...problem('finding.references.missing-folder', { path: written }) }]
  }
  return []
}
