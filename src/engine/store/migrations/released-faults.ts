// Not translated: these patterns match the English in which format 1 stored a waived finding or case-file fault.
import { COVERS } from '../../../domain/gate/sign-off'
import type { Code } from '../../../messages/code'

/**
 * `kind` is the rule that reports it today, or the code of today's message. A group in the pattern is the path, key or
 * name that the message is about, which tells two faults on one line apart.
 */
type Row<Kind = string> = readonly [kind: Kind | readonly Kind[], pattern: RegExp]

const CASE_FAULTS: readonly Row<Code>[] = [
  [['case-file.unknown-key', 'case-file.misspelt-key'], /^Unknown key `(.*?)` was ignored\./],
  ['case-file.not-text', /^`(.*)` must be text\./],
  ['case-file.read-as-comment', /^YAML reads “#.*” as a comment, not as part of `(.*)`\./],
  ['case-file.read-as-one-item', /^YAML reads “(.*)” as one item of/],
  ['case-file.empty-value', /^`(.*)` is empty\. Give it a value/],
  ['case-file.read-as-answer', /^`(.*?): .*` was read as the answer/],
  ['case-file.not-true-or-false', /^`(.*)` must be true or false, not/],
  ['case-file.bad-expectation', /^`(\w+)` .* Until then it is not measured\.$/],
  ['case-file.labels-disagree', /^This case’s keys disagree/],
  ['case-file.old-skill-name', /^`.*` names (.*), which may be an old name/],
  ['case-file.bad-timeout', /^`timeout` must be a number of seconds/],
  ['case-file.not-a-case', /^This item was skipped\. A case needs keys/],
  ['case-file.two-prompts', /^This case was skipped: it has both `.*` and `(.*)`/],
  ['case-file.no-prompt-key', /^This case was skipped: it has no `request` or `prompt`/],
  ['case-file.no-prompt', /^This case was skipped: it has no prompt/],
  ['case-file.prompt-too-long', /^This case was skipped: its prompt is over/],
  ['case-file.open-front-matter', /^This case was skipped\. The front matter has no closing/],
  ['case-file.case-skipped', /^This case was skipped\. /],
  ['case-file.line-skipped', /^This line was skipped/],
  ['case-file.too-many-cases', /^This case and all after it were skipped/],
  ['case-file.golden-id-unknown', /^No case is left for the id “(.*)” to make golden/],
  ['case-file.golden-ambiguous', /^The cases at .* both have this prompt/],
  ['case-file.copy-expectations', /^This is a copy of the case at .*, whose expectations/],
  ['case-file.opposite-case', /^The same prompt at .* expects the opposite/],
  ['case-file.repeated-id', /^The id “(.*)” is also used at/],
  [['case-file.unknown-check', 'case-file.misspelt-check'], /^The check `(.*?)` is not defined/],
  ['case-file.empty-check', /^The check `(.*?)` has no expectation/],
  ['case-file.bad-schema', /^The schema cannot be used/],
  ['case-file.bad-fixture', /^This case will not be sent without its fixture\. There is no (.*?)\. Give/],
  ['case-file.bad-fixture', /^This case will not be sent without its fixture/],
  ['case-file.bad-group', /^`group` must be one of/],
  ['case-file.misplaced-cases', /^The cases under `(.*?)` were not read/],
  ['case-file.graders-disagree', /^The graders disagree/],
  ['case-file.no-heading', /^“(.*)” was skipped\. Move it under/],
  ['case-file.unclear-heading', /^“(.*)” was skipped\. Its heading can be read either way/],
  ['case-file.table-without-prompts', /^This table was not read/],
  ['case-file.stray-line', /^This was not read\. Write a heading/],
  ['case-file.empty-item', /^This case has no prompt/],
  ['case-file.open-quote', /^(?:This row was|Lines \d+ to \d+ were) skipped: a quote is not closed/],
  ['case-file.too-many-cells', /^This row was skipped: it has more cells/],
  ['case-file.no-prompt-column', /^No case was read: no row names/],
  ['case-file.not-a-list', /^No case was read\. Write a list/],
  ['case-file.too-deep', /^No case was read: it is nested too deeply/],
  ['case-file.value-too-large', /^No case was read: a value has more than/],
  ['syntax.invalid-json', /^No case was read: not valid JSON/],
  ['case-file.bad-syntax', /^No case was read: .*YAML/],
  ['case-file.unreadable', /^No case was read: /],
  ['text-file.not-utf8', / is not UTF-8/],
  ['text-file.too-large', /^(?!The skill ).* is larger than \d+ MB\. /],
]

/** Every rule of format 1, since the settings can raise any of them to an error. */
const FINDINGS: readonly Row[] = [
  ['name', /^(?:The front matter has no `name`|`name` (?:is empty|has \d+ char)|The name “)/],
  ['name', /^YAML reads `name` as .*, not as text\.$/],
  ['description', /^(?:The front matter has no `description`|`description` (?:is empty|has \d+ char))/],
  ['description', /^YAML reads `description` as .*, not as text\.$/],
  ['front-matter', /^(?:The front matter |SKILL\.md has no front matter)/],
  ['agent-field', /^Only Claude Code reads /],
  ['agent-loading', /^.* (?:drops a skill whose SKILL\.md is a link|cuts the description and `when_to_use`)/],
  ['bom', /^The file starts with a byte-order mark/],
  ['case-coverage', /^(?:The skill has (?:no cases that|[\d,]+ cases?, fewer)|No case says when)/],
  ['case-duplicate', /^This prompt is also at /],
  ['description-limits', /^The description does not say when not/],
  ['description-vague', /^The description is too /],
  ['description-when', /^The description says what the skill does/],
  ['destructive', /^This deletes for good/],
  ['examples', /^The instructions have no examples/],
  ['execute-bit', /^Line \d+ of SKILL\.md runs .* directly/],
  ['failure-handling', /^The steps do not say what to do/],
  ['file-name', /^The skill has .* but no SKILL\.md/],
  ['home-path', /^(.*) is one person’s home folder/],
  ['instructions-length', /^The instructions have \d+ lines/],
  ['leaves-skill', /^(.*) is outside the skill, and /],
  ['leaves-skill', /^The skill .*, which (.*) needs, is not beside/],
  ['never-triggers', /^(?:With `user-invocable` false|.* never chooses this skill|Claude Code hides this skill)/],
  ['optional-fields', /^`(?:compatibility` has|metadata` is not|allowed-tools` is a list)/],
  ['optional-fields', /^`metadata\.(.*)` is not text/],
  ['references', /^The link to (.*) leads nowhere: the file is at/],
  ['references', /^(.*) (?:differs in letter case from the file|is not in the skill\.$|is left out of the copy)/],
  ['other-links', /^The link to (.*) leads nowhere\./],
  ['output-template', /^JSON output is asked for/],
  ['routing-field', /^`(.*)` does not affect routing/],
  ['script-syntax', /^(?:Syntax was not checked|.*? cannot parse it: )/],
  ['secret', /^What looks like a secret, (.*)••••••••, would be released/],
  ['secret', /^A private key would be released/],
  ['shebang-crlf', /^The `#!` line ends in CRLF/],
  ['shell-string', /^A shell command is built from a value/],
  ['undeclared-import', /^`(.*)` is imported, but/],
  ['unknown-field', /^No agent reads `(.*)`/],
  ['version', /^The content has changed since the walkthrough/],
  ['yaml-value', /^YAML reads (?:`.*` as a .*, not as the text|“.*” as a comment, so)/],
  ['settings', /^There is no rule `(.*)`/],
  ['settings', /^Unknown key `(.*?)`\./],
  ['settings', /^`(.*?)`: /],
  ['syntax.invalid-yaml', /^It is not valid YAML/],
  ['syntax.unreadable-yaml', /^It cannot be read as YAML/],
  ['readable', /^(?:The link .* lea[dv]e?s |The skill (?:is larger than|has more than)|There is no folder at)/],
  ['readable', / (?:cannot be read: |was not checked: the limit|is a link that leads to nothing|folders deep\.)/],
  ['readable', / is (?:not UTF-8|not a file|larger than)/],
]

/** A message that is not known here covers nothing, so the tester is asked again. */
export function releasedFaultCovers(file: string, line: number, message: string): string[] {
  return [CASE_FAULTS, FINDINGS].flatMap((rows) => {
    const [kinds = [], pattern] = rows.find(([, each]) => each.test(message)) ?? []
    const subject = pattern?.exec(message)?.[1] ?? ''
    return [kinds].flat().map((kind) => COVERS.formerFault(file, line, kind, subject))
  })
}
