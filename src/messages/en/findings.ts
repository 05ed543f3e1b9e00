export const FINDINGS = {
  'finding.agent-field.some-agents': 'Only {agents} {count, plural, one {reads} other {read}} {fields}.',
  'finding.agent-field.elsewhere': 'Other agents ignore such fields, and an upload to claude.ai rejects them.',
  'finding.agent-field.elsewhere.remedy': 'No change is needed if the skill is only for agents that read them.',
  'finding.agent-field.not-standard':
    '`{key}` is not in the Agent Skills specification. Agents ignore it, and an upload to claude.ai rejects it.',
  'finding.agent-field.not-standard.remedy': 'Move it under `metadata`, where Skillwalk reads it too.',
  'finding.agent-loading.ends-early':
    '{agent} ends the front matter at this `---`, even in the middle of a line, so {loss, select, cut {the model is told only the words before it} all {the model is not told the description} other {the rest is read as instructions}}.',
  'finding.agent-loading.ends-early.remedy':
    'Write a dash (—) or a comma. To keep the three hyphens, write one as `\\x2d` in double quotes.',
  'finding.agent-loading.linked-file':
    '{agents} {count, plural, one {ignores} other {ignore}} a skill whose SKILL.md is a link.',
  'finding.agent-loading.linked-file.remedy': 'Link the whole folder, or use the file itself.',
  'finding.agent-loading.refused':
    '{isDropped, select, true {The skill does not load in {agents}.} other {The skill loads without its description in {agents}.}} {reason}',
  'finding.agent-loading.refused.remedy':
    '{isTarget, select, true {Correct that, because the skill must pass there before it is released.} other {Correct that, unless the skill is not for {agents}.}}',
  'finding.agent-loading.cut': '{agent} joins the description and `when_to_use`, and cuts them at {limit} characters.',
  'finding.agent-loading.cut.remedy': 'Shorten them, and put the most important words first.',
  'finding.never-triggers.unreachable':
    '`disable-model-invocation` is true and `user-invocable` is false, so nothing can load the skill in Claude Code.',
  'finding.never-triggers.unreachable.remedy': 'Remove one of the two settings.',
  'finding.never-triggers.command-only':
    '{agents} never {count, plural, one {chooses} other {choose}} this skill {count, plural, one {by itself} other {by themselves}}. The skill loads only when the user types {command}.',
  'finding.never-triggers.paths':
    '{agents} {count, plural, one {hides this skill until it works} other {hide this skill until they work}} on a file that matches `paths`.',
  'finding.never-triggers.remove-setting': 'Remove the setting, unless that is what you want.',
  'finding.name.missing': 'The front matter has no `name`.',
  'finding.name.empty': '`name` is empty.',
  'finding.name.not-text':
    'YAML reads `name` as {kind, select, list {a list} number {a number} boolean {a boolean} other {a set of fields}}, not as text.',
  'finding.name.not-text.remedy': 'Put the value in quotes.',
  'finding.name.too-long': '`name` has {length} characters; the limit is {limit}.',
  'finding.name.too-long.remedy': 'Shorten it by {over, plural, one {# character} other {# characters}}.',
  'finding.description.missing': 'The front matter has no `description`.',
  'finding.description.empty': '`description` is empty.',
  'finding.description.not-text':
    'YAML reads `description` as {kind, select, list {a list} number {a number} boolean {a boolean} other {a set of fields}}, not as text.',
  'finding.description.not-text.remedy': 'Put the value in quotes.',
  'finding.description.too-long': '`description` has {length} characters; the limit is {limit}.',
  'finding.description.too-long.remedy': 'Shorten it by {over, plural, one {# character} other {# characters}}.',
  'finding.description.refused': '{agents} {count, plural, one {refuses} other {refuse}} to load the skill.',
  'finding.name.how-to-write': 'Add `name: {folder}`.',
  'finding.name.invalid':
    'The name “{name}” may contain only lower-case letters, digits and single hyphens between them.',
  'finding.name.invalid.remedy': 'Rename it, for example to `{example}`.',
  'finding.name.not-folder':
    'The name “{name}” differs from the folder, “{folder}”. Some agents use the folder’s name instead.',
  'finding.name.not-folder.remedy': 'Give both the same name, as the specification requires.',
  'finding.description.how-to-write':
    'Say what the skill does and when to use it. The model chooses a skill only by its description.',
  'finding.did-you-mean': 'Did you mean `{meant}`?',
  'finding.agent-variable.one-agent': 'This path fails on {others}, because only {agent} fills in `{variable}`.',
  'finding.agent-variable.no-braces':
    'This path fails on {others}, where `{variable}` is empty. {agent} fills it in only as `{braced}`, with the braces.',
  'finding.agent-variable.no-plugin':
    'This path fails on {others}, where `{variable}` is empty. {agent} fills it in only for a skill in a plugin.',
  'finding.agent-variable.other-page':
    'No agent fills in `{variable}` in this file. {agent} does so only in SKILL.md, and the variable is not set in its shell.',
  'finding.agent-variable.write-own-path': 'Write `{path}`, and say that it is in the skill’s folder.',
  'finding.agent-variable.use-own-folder':
    'Use a path relative to the skill’s folder, or say what to use when the variable is empty.',
  'finding.argument-text.all': 'When the skill is given arguments, {agent} replaces `{written}` with them.',
  'finding.argument-text.word': 'When the skill is given arguments, {agent} replaces `{written}` with one of them.',
  'finding.argument-text.always':
    '{agent} replaces `{written}` with an argument, or removes it if there is none. A backslash does not prevent that.',
  'finding.argument-text.currency': 'Write it without the dollar sign, as in `USD 1.80`.',
  'finding.argument-text.move': 'Move this text to a script or a reference file.',
  'finding.argument-text.escape': 'Put a backslash before the dollar sign: `{escaped}`.',
  'finding.argument-text.in-code':
    'Other agents keep the backslash, so in code it is better to use `{braced}`, awk’s `$(1)`, or a script file.',
  'finding.bom':
    'The file starts with a byte-order mark (BOM), so {count, plural, =0 {some agents find no front matter and ignore} one {{agents} finds no front matter and ignores} other {{agents} find no front matter and ignore}} the skill.',
  'finding.bom.remedy': 'Save it as UTF-8 without a BOM.',
  'finding.case-coverage.none': 'The skill has no cases that Skillwalk can read.',
  'finding.case-coverage.none.remedy': 'Write some on the Cases screen, or in manual_cases.md.',
  'finding.case-coverage.no-negative':
    'No case says when the skill should not trigger, so false triggers would not be noticed.',
  'finding.case-coverage.no-negative.remedy': 'Add prompts that use the same words but ask for something else.',
  'finding.case-coverage.few': 'The skill has {count, plural, one {# case} other {# cases}}, fewer than {min}.',
  'finding.case-coverage.few.remedy': 'Add other ways to ask, and similar prompts that should not trigger the skill.',
  'finding.case-duplicate': 'This prompt is also at {file}:{line}, so it counts twice in the rates.',
  'finding.case-duplicate.remedy': 'Delete one, or reword it.',
  'finding.case-file.skipped': 'Skillwalk skips this and reads the rest of the cases.',
  'finding.case-file.not-tested': 'Until it is corrected, this part is not tested as written.',
  'finding.description-limits': 'The description does not say when not to use the skill.',
  'finding.description-limits.remedy':
    'If the skill triggers on similar prompts that it should not, add “Do not use for…” or “不要用于……”.',
  'finding.description-vague.short':
    'The description is too short. With under {min} words, a model cannot tell when to choose the skill.',
  'finding.description-vague.short.remedy': 'Name the task, what it works on, and the words that users would use.',
  'finding.description-vague.general': 'The description is too general for a model to tell which requests it fits.',
  'finding.description-vague.general.remedy': 'Name the task, what it works on, and the words that users would use.',
  'finding.description-when': 'The description says what the skill does, but not when to use it.',
  'finding.description-when.remedy': 'Add a sentence such as “Use when the user…” or “当用户……时使用”.',
  'finding.description-cut':
    '{agents} {count, plural, one {cuts} other {cut}} the description before it says when to use the skill. The cut loses “{lost}”',
  'finding.description-cut.remedy': 'Move that forward, into the first {room, number} characters.',
  'finding.duplicate-name.together':
    '{path} is also named “{name}”. If both are installed, an agent may load either one.',
  'finding.duplicate-name.together.remedy': 'Rename one, or remove the copy.',
  'finding.duplicate-name.plugins': '{path} is also named “{name}”. Only their plugins’ names tell them apart.',
  'finding.duplicate-name.plugins.remedy': 'Rename one, if they may be installed without their plugins.',
  'finding.duplicate-name.copy':
    '{path} is also named “{name}”. Its SKILL.md is an exact copy, and editing one will not update the other.',
  'finding.duplicate-name.copy.remedy': 'Remove one, or make its folder a link.',
  'finding.overlap':
    'The description shares {percent}% of its terms with the description of {other}, so the two skills may compete for the same prompts.',
  'finding.overlap.remedy': 'In each description, say what makes the skill different, and when to use the other.',
  'finding.examples': 'The instructions have no examples or gotchas.',
  'finding.examples.remedy': 'Add one worked example, and the mistakes that you have seen a model make.',
  'finding.failure-handling': 'The steps do not say what to do if one fails.',
  'finding.failure-handling.remedy': 'Say what to do when a step fails: stop, retry or ask.',
  'finding.file-name': 'The skill has {file} but no SKILL.md, so agents ignore it.',
  'finding.file-name.remedy':
    '{isYaml, select, true {Move its fields into a SKILL.md, between two `---` lines, with the instructions below.} other {Rename it to SKILL.md, with exactly those capitals.}}',
  'finding.inner-skill.listed':
    '{file} is inside this skill, and {agents} {isSure, select, true {list} other {may list}} it as a separate skill.',
  'finding.inner-skill.rename-fixture': 'Give the file another name, or leave its folder out of the release.',
  'finding.inner-skill.rename-template': 'If it is a template, name it SKILL.template.md.',
  'finding.inner-skill.same-name': '{listed} The file has this skill’s name, so the model may read it instead.',
  'finding.inner-skill.same-name.remedy': 'Delete or rename it.',
  'finding.inner-skill.broken': 'The skill in {file} is broken. {fault}',
  'finding.inner-skill.some-agents': '{listed} The other agents do not.',
  'finding.inner-skill.some-agents.remedy':
    'If it is a skill, move its folder next to this skill’s folder. If it is a page of this skill, rename the file.',
  'finding.install-path.file':
    'This path finds {path} only when the skill is installed in {folder}. It fails with another agent or in another location.',
  'finding.install-path.folder':
    'This path finds the skill only when it is installed in {folder}. It fails with another agent or in another location.',
  'finding.install-path.more': 'This file has {count, plural, one {# more path} other {# more paths}} like it.',
  'finding.install-path.write-path': 'Use a path relative to the skill’s folder: `{path}`.',
  'finding.install-path.use-own-folder': 'Use a path relative to the skill’s folder.',
  'finding.install-path.in-script': 'Build the path from the script’s own folder.',
  'finding.instructions-length':
    'The instructions have {lines} lines, and the limit is {max}. Every line goes into the model’s context each time the skill loads.',
  'finding.instructions-length.remedy': 'Move detail into files under references/, and say when to read each.',
  'finding.leaves-skill.outside': '{path} is outside the skill, and will be missing when the skill is installed alone.',
  'finding.leaves-skill.outside.remedy': 'Copy the file into the skill, or say what else must be installed.',
  'finding.leaves-skill.no-sibling': '{path} needs the skill {sibling}, which is not in the same folder as this skill.',
  'finding.leaves-skill.no-sibling.remedy': 'Add that skill, or correct the reference.',
  'finding.leaves-skill.missing': '{path} is outside the skill, and does not exist.',
  'finding.leaves-skill.missing.remedy': 'Correct or remove the reference.',
  'finding.live-command.in-example':
    '{agent} runs `{command}` as it loads the skill, even in an example. {needsApproval, select, true {The command needs approval, so the skill does not load when nobody is there to approve it.} other {If the command fails, the skill does not load.}}',
  'finding.live-command.in-example.remedy': 'Put a space after the `!`, or move the example to a file in references/.',
  'finding.live-command.needs-approval':
    '{agent} runs `{command}` as it loads the skill. The command needs approval, so the skill does not load when nobody is there to approve it.',
  'finding.live-command.needs-approval.remedy': 'Allow it in `allowed-tools`, or tell the model to run it.',
  'finding.live-command.runs':
    '{agent} runs `{command}` as it loads the skill. If the command fails, the skill does not load. Other agents see it as plain text.',
  'finding.live-command.runs.remedy':
    'Make sure that the command cannot fail, and say what to do when it has not been run.',
  'finding.optional-fields.long-compatibility':
    '`compatibility` has {length} characters; the specification’s limit is {limit}.',
  'finding.optional-fields.long-compatibility.remedy': 'Move the detail into the instructions.',
  'finding.optional-fields.metadata-not-fields': '`metadata` is not a set of fields.',
  'finding.optional-fields.metadata-not-fields.remedy': 'Write indented `key: value` lines under it.',
  'finding.optional-fields.metadata-not-text': '`metadata.{key}` is not text, but the specification requires text.',
  'finding.optional-fields.metadata-not-text.remedy':
    'Put a number in quotes. Rewrite a list or nested fields as one string.',
  'finding.optional-fields.tools-list':
    '`allowed-tools` is a list. Claude Code reads that, but the specification requires one string.',
  'finding.optional-fields.tools-list.remedy': 'Separate the tools with spaces.',
  'finding.other-links':
    'The link to {path} is broken.{more, plural, =0 {} one { So is # more link in this file.} other { So are # more links in this file.}}',
  'finding.other-links.remedy': 'Link to `{target}`.',
  'finding.output-template':
    'The instructions ask for JSON but give no template, so its fields will vary from run to run.',
  'finding.output-template.remedy': 'Show one complete example, or name a schema.',
  'finding.private-file.kept':
    'Skillwalk assumes that {file} contains your own keys. Each attempt gets a copy, but the file is never hashed, stored or exported.',
  'finding.private-file.kept.remedy':
    '{isIgnored, select, true {Say in SKILL.md what other users must put in their own copy.} other {Leave it out of the release, and say in SKILL.md what other users must put in their own copy.}}',
  'finding.private-file.not-ignored':
    '{file} seems to contain your own keys. Git does not ignore it, so it may be released with the skill. Each attempt gets a copy, but Skillwalk never hashes, stores or exports the file.',
  'finding.private-file.not-ignored.remedy': 'Add it to .gitignore.',
  'finding.readable.link-outside':
    'The link {file} points outside the skill’s repository, so a copy of the skill will not have that file.',
  'finding.readable.link-outside.remedy': 'Replace it with the file itself, or delete it.',
  'finding.readable.link-loop': 'The link {file} points to a folder that contains the link itself.',
  'finding.readable.link-loop.remedy': 'Replace it with the file itself, or delete it.',
  'finding.readable.link-dangling': 'The link {file} points to nothing, or back to itself.',
  'finding.readable.link-dangling.remedy': 'Replace it with the file itself, or delete it.',
  'finding.readable.unreadable': '{file} cannot be read: {cause}.',
  'finding.readable.unreadable.remedy': 'Make it readable.',
  'finding.readable.not-checked':
    '{file} was not checked: the limit is {perFile, number} MB for a file and {perSkill, number} MB for a skill.',
  'finding.readable.not-checked.remedy': 'Look through it yourself for secrets.',
  'finding.references.missing': '{path} is not in the skill.',
  'finding.references.missing.remedy': 'Add the file, or correct or remove the reference.',
  'finding.references.missing-folder': 'The folder {path} is not in the skill.',
  'finding.references.missing-folder.remedy': 'Add the folder, or correct or remove the reference.',
  'finding.references.left-out':
    '{path} is left out of the agent’s copy, because it {omission, select, cases {contains test cases} other {is a record that Skillwalk wrote}}.',
  'finding.references.left-out.remedy': 'Put the part that the agent needs in a separate file in assets/.',
  'finding.references.misplaced': 'The link to {path} is broken: the file is at {target}.',
  'finding.references.misplaced.remedy': 'Link to `{target}`.',
  'finding.references.letter-case':
    '{path} differs in letter case from the file, {file}. The file will not be found on Linux.',
  'finding.references.letter-case.remedy': 'Write `{file}`, or rename the file.',
  'finding.references.left-behind':
    'SKILL.md is a link. {path} {more, plural, =0 {is} other {and # more are}} in the folder that the link points to, but an agent looks in this folder.',
  'finding.references.left-behind.remedy': 'Link the whole folder.',
  'finding.routing-field':
    '{count, plural, =0 {`{key}` does not affect when the skill triggers: no agent reads it.} other {`{key}` is read only by {agents}, so it does not affect when the skill triggers in other agents.}}',
  'finding.routing-field.remedy': 'Say when to use the skill in `description`, which is what the model sees.',
  'finding.secret.private-key': 'A private key would be released with the skill.',
  'finding.secret.private-key.remedy': 'Revoke it, and read it from an environment variable instead.',
  'finding.secret.found': 'What looks like a secret, {start}••••••••, would be released with the skill.',
  'finding.secret.found.remedy': 'Revoke it, and read it from an environment variable instead.',
  'finding.settings.ignored': 'Until it is corrected, the whole file is ignored.',
  'finding.settings.unknown-rule': 'There is no rule `{id}`.',
  'finding.settings.unknown-rule.remedy': 'Use a rule’s name exactly as its findings show it.',
  'finding.unknown-field':
    '{count, plural, =0 {No agent reads} one {Only {agents} reads} other {Only {agents} read}} `{key}`.',
  'finding.unknown-field.remedy': 'Move it under `metadata`, where strict validators accept it.',
  'finding.version.not-raised':
    'The skill has changed since the walkthrough of {date}, but the version number is still {version}.',
  'finding.version.not-raised.remedy': 'Raise the version number before you release.',
  'finding.version.not-logged':
    'The skill has changed since the walkthrough of {date}, but the changelog has no entry for it.',
  'finding.version.not-logged.remedy': 'Add an entry that says what changed.',
  'finding.yaml-value.not-text':
    'YAML reads `{key}` as {isList, select, true {a list} other {a set of fields}}, not as the text {written}.',
  'finding.yaml-value.not-text.remedy': 'Put the whole value in quotes.',
  'finding.yaml-value.comment': 'YAML reads “{lost}” as a comment, so `{key}` ends before it.',
  'finding.yaml-value.comment.remedy': 'Put the whole value in quotes.',
}
