export const LIBRARY_COMMANDS = {
  'help.changed': 'only the skills that changed since a git branch, tag or commit, uncommitted changes included',
  'help.needed': 'only the cases for which the release check lacks a result',
  'help.skill-or-library': 'a skill’s folder, or a library of skills',

  'changed.some': '{count, number} of {of, plural, one {# skill} other {# skills}} changed since {ref}.',
  'changed.none': 'No skill has changed since {ref}.',
  'changed.no-git': '--changed needs git, which was not found.',
  'changed.no-git.remedy': 'Install git, or leave out --changed.',
  'changed.no-repository': '{path} is not in a git repository, so --changed has nothing to compare it with.',
  'changed.no-repository.remedy': 'Use a clone of the repository, or leave out --changed.',
  'changed.not-a-ref': '--changed needs a git branch, tag or commit, but was given “{ref}”.',
  'changed.not-a-ref.remedy': 'Name one, as in `--changed origin/main`.',
  'changed.unknown-ref':
    'The {isShallow, select, true {shallow clone} other {repository}} {path} has no branch, tag or commit “{ref}”.',
  'changed.unknown-ref.remedy':
    '{isShallow, select, true {Fetch that branch with its history. In GitHub Actions, give actions/checkout `fetch-depth: 0`.} other {Check the name with `git branch --all`, or fetch it. A remote branch is written like `origin/main`.}}',
  'changed.no-base':
    '{isShallow, select, true {{path} is a shallow clone, and lacks the commit at which it branched from “{ref}”.} other {“{ref}” has no commit in common with the branch that is checked out in {path}.}}',
  'changed.no-base.remedy':
    '{isShallow, select, true {Run `git fetch --unshallow`. In GitHub Actions, give actions/checkout `fetch-depth: 0`.} other {Name the branch that this work started from.}}',
  'changed.git-failed': 'Git could not read {path}: {said}',
  'changed.git-failed.remedy': 'Make `git status` work in that folder, or leave out --changed.',

  'needed.left':
    'The release check has {count, plural, one {# blocker} other {# blockers}} that this run cannot clear. `skillwalk gate` shows what to do.',

  'library.names': '{names}{more, plural, =0 {} other { and # more}}',
  'library.column.skill': 'Skill',
  'library.column.gate': 'Release check',
  'library.column.cases': 'Cases',
  'library.column.attempts': 'Attempts',
  'library.column.targets': 'Configurations',
  'library.column.result': 'Result',
  'library.column.changes': 'Since the run before',
  'library.state.pass': 'Pass',
  'library.state.fail': 'Fail',
  'library.state.not-measured': 'Not measured',
  'library.state.nothing': 'Nothing to run',
  'library.state.no-cases': 'No cases',
  'library.state.error': 'Error',
  'library.total.pass': '{count, number} passed',
  'library.total.fail': '{count, number} failed',
  'library.total.not-measured': '{count, number} not measured',
  'library.total.nothing': '{count, number} with nothing to run',
  'library.total.no-cases': '{count, number} with no cases',
  'library.total.error': '{count, number} with an error',
  'library.total.ready': '{count, number} ready',
  'library.total.incomplete': '{count, number} not fully tested',

  'library.gate.blocked':
    '{hasFailed, select, true {Failed} other {Not fully tested}}: {count, plural, one {# blocker} other {# blockers}}',
  'library.gate.signed': '{label}, signed off',
  'library.gate.more':
    '{count, plural, one {There is # more blocker} other {There are # more blockers}}. Run `skillwalk gate` on {path} to see all.',
  'library.cases.no-out': 'This format holds one skill’s cases, so a library needs a file for each skill.',
  'library.cases.no-out.remedy': 'Add --out with a folder for them.',
  'library.run.plan':
    '{mayStop, select, true {Up to } other {}}{attempts, plural, one {# attempt} other {# attempts}}{isCapped, select, true {, of {planned} planned} other {}}: {cases, plural, one {# case} other {# cases}} of {skills, plural, one {# skill} other {# skills}} on {targets}.',
  'library.run.more':
    '{count, plural, one {# more case needs} other {# more cases need}} attention. Open the skill to see all.',
  'library.run.lacks-baseline': 'Too few attempts without the skill were measured. Use --retry.',
  'library.run.unreadable-cases': 'No case could be read. {file}:{line}: {message}',
  'library.run.unreadable-cases.remedy': 'Correct the file, and run the command again.',
  'library.run.has-id': '{flag} was given the id of one run, but the folder is a library.',
  'library.run.has-id.remedy': 'Leave out the id to continue the library’s latest run, or give that skill’s folder.',
  'library.run.none-to-continue': 'The library {name} has no run in {folder}.',
  'library.run.none-to-continue.remedy':
    'Start one with --agent, or give a skill’s folder to continue its own sampling.',
  'library.compare.too-few': 'Fewer than two runs',
  'library.compare.has-id': 'A run was named, but the folder is a library.',
  'library.compare.has-id.remedy': 'Give that skill’s folder, or name no run to compare each skill’s latest two.',
  'library.signing.signed':
    '{count, plural, =0 {No skill was signed off, because none is ready and unsigned.} one {{tester} signed off # skill.} other {{tester} signed off # skills.}}',
  'library.signing.one-skill': '{flag} applies to one skill, but the folder is a library.',
  'library.signing.one-skill.remedy':
    'Give that skill’s folder, or leave out {flag} to sign off every skill that is ready.',
  'library.record.title': 'Record of the library {name}',
  'library.record.empty': 'No skill has changed.',
  'library.record.no-runs': 'There are no runs to export.',
  'library.record.no-runs.remedy': 'Do a walkthrough or a sampling first, or check SKILLWALK_HOME.',
  'library.export.has-id': '--run was given the id of one run, but the folder is a library.',
  'library.export.has-id.remedy': 'Give that skill’s folder, or use `--run latest` for each skill’s latest run.',
  'library.import.into-one':
    '{name} holds the records of {count, number} skills, which cannot all be added to one skill.',
  'library.import.into-one.remedy':
    'Nothing was imported. Run `skillwalk import` with `--into` and the library’s folder.',
}
