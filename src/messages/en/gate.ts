const CASES = '{count, plural, one {{prompt}} other {# cases}}'
const IS = '{count, plural, one {is} other {are}}'
const IT = '{count, plural, one {it} other {them}}'
const ON = '{isPlaced, select, true { on {target}} other {}}'
const TRIES =
  '{isSampled, select, true {{of, plural, one {sample} other {samples}}} other {{of, plural, one {attempt} other {attempts}}}}'

export const GATE = {
  'gate.not-ready': 'Not ready to release',
  'gate.ready': 'Ready to release{waived, plural, =0 {} one {, with # waiver} other {, with # waivers}}',
  'gate.checked':
    'Structure: {error, plural, one {# error} other {# errors}}, {warning, plural, one {# warning} other {# warnings}}. Script tests: {scripts}.',
  'gate.flaky-scripts':
    '{count, plural, one {# script test} other {# script tests}} failed on these same files before passing: {names}.',
  'gate.scripts-never-run': 'never run',

  digesting: 'Reading the history, which is done once after an update: {done, number} of {total, number} attempts.',

  'change.case': 'The case',
  'change.triggering': 'The description, or another field that decides triggering,',
  'change.instructions': 'The instructions',
  'change.files': 'A script or another file',
  'change.neighbour': 'The description of a neighbour skill',
  'change.rule': 'The routing rule',
  'change.mcp': 'An MCP server',

  'blocker.located': '{file}:{line}: {message}',
  'blocker.scripts-state': '{state}.',
  'blocker.case-file.remedy': 'Correct it: what cannot be read is not tested.',
  'blocker.target-unreadable': 'A target on {agent} in skillwalk.yaml cannot be tested. {message}',
  'blocker.target-unreadable.remedy': 'Correct its path, or take the target out.',
  'blocker.warnings':
    'The checks give {count, plural, one {# warning} other {# warnings}}, and the gate allows {limit}.',
  'blocker.warnings.remedy': 'Correct them, or turn their rules down in skillwalk.yaml.',
  'blocker.no-cases': 'The skill has no cases.',
  'blocker.no-cases.remedy': 'Write some, and test them.',
  'blocker.nothing-to-judge': 'No case has anything that a sampling can judge.',
  'blocker.nothing-to-judge.remedy': 'Say whether each should trigger, or give it an expectation.',
  'blocker.scripts-never-run': 'The script tests have never run on these files.',
  'blocker.scripts-never-run.remedy': 'Run them in the app, or with `skillwalk check --scripts`.',
  'blocker.scripts-running': 'The script tests are running.',
  'blocker.scripts-running.remedy': 'This clears by itself if they pass.',
  'blocker.scripts-failed': '{count, plural, one {# script test} other {# script tests}} failed: {names}.',
  'blocker.scripts-failed.remedy': 'Mend the script or the test.',
  'blocker.scripts-no-result': 'The script tests have no result: {why}',
  'blocker.scripts-no-result.remedy': 'Let them run to their end.',
  'blocker.scripts-lack': 'Start with the requirements: this machine lacks {names}.',

  'blocker.tester-failed': '{tester} failed {prompt} on {target}{hasNote, select, true {: “{note}”} other {.}}',
  'blocker.unreviewed': '{prompt} failed on {target}, and was not reviewed.',
  'blocker.loads': `{prompt} loads the skill in {loads} of {of} ${TRIES} on {target}.`,
  'blocker.passes': `{prompt} passes {passed} of {of} ${TRIES} on {target}.`,
  'blocker.tally': `It has passed {passed} of {of} ${TRIES} there.`,
  'blocker.disputed': 'Another tester passes it, but a Fail beats a Pass.',
  'blocker.flaky': 'It is flaky.',
  'blocker.unmentioned': 'It does not mention {words}.',
  'blocker.works-on': 'It works on {targets}, so compare what each was told.',

  'gap.pass.never-run': `${CASES} {count, plural, one {has} other {have}} never been {isPlaced, select, true {run on {target}} other {sampled}}.`,
  'gap.pass.never-run.remedy':
    '{need, select, declared {skillwalk.yaml declares this target. Walk through or sample it, or run `skillwalk run`.} agent {skillwalk.yaml requires it. Run `skillwalk run --agent {agent}`.} other {This gate goes by sampling alone. Run `skillwalk run`.}}',
  'gap.pass.stale': `{count, plural, one {# result} other {# results}}${ON} ${IS} stale.`,
  'gap.pass.stale.remedy': `{change} changed since. Run ${IT} again.`,
  'gap.pass.not-measured': `${CASES}${ON} ${IS} not measured.`,
  'gap.pass.not-measured.remedy': `Too few samples were made. Sample ${IT} again.`,
  'gap.pass.not-judged': `${CASES}${ON} ${IS} not judged.`,
  'gap.pass.not-judged.remedy':
    'Nobody has ticked {count, plural, one {its checklist} other {their checklists}}. Open the attempts in the app, and tick each item.',
  'gap.pass.undecided': `{prompt} has passed {passed} of {of} ${TRIES} on {target}, which is no verdict yet.`,
  'gap.pass.undecided.remedy':
    'To clear it: {passes, plural, one {# more pass} other {# more passes}}, or change the skill.',
  'gap.pass.optional': 'If you do not release for it, declare the targets that you do.',
  'gap.review.never-run': `${CASES} {count, plural, one {has} other {have}} never been reviewed{isNarrowed, select, true { on a declared target} other {}}.`,
  'gap.review.never-run.remedy': 'A walkthrough clears this.',
  'gap.review.stale': `{count, plural, one {# verdict} other {# verdicts}}${ON} ${IS} stale.`,
  'gap.review.stale.remedy': `{change} changed since. Retest ${IT}.`,
  'gap.review.blocked': '{tester} could not judge {prompt} on {target}{hasNote, select, true {: “{note}”} other {.}}',
  'gap.review.blocked.remedy': 'Mend the cause, and retest it.',

  'blocker.low-score':
    'The mean score is {score} over {of, plural, one {# case} other {# cases}}, {isClose, select, true {which before rounding is } other {}}under {limit}.',
  'blocker.low-score.remedy': 'Improve what was scored low and test it again, or correct a score that is wrong.',
  'blocker.rate':
    'The {name, select, triggerRate {trigger} other {false-trigger}} rate{isPlaced, select, true { on {target}} other {}} {isKnown, select, true {is {rate}, {isClose, select, true {which before rounding is } other {}}{name, select, triggerRate {under} other {over}} {limit}} other {has no current samples}}.',
  'blocker.rate.remedy':
    '{isKnown, select, true {Start with the description.} other {skillwalk.yaml sets a limit on it. Sample such cases.}}',

  'cleared.change':
    '{prompt} failed on {target}. {change} changed since, and {state, select, pass {it now passes there} fail {it fails there again} other {it has no pass there yet}}.',
  'cleared.passes':
    '{prompt} failed {failed, plural, one {once} other {# times}} on {target}, and passed {passed} of {of}.',
  'cleared.tester':
    '{prompt} failed on {target}, and {testers} then passed {count, plural, one {that attempt} other {those # attempts}}.',
  'cleared.scope': '{prompt} failed {count, plural, one {once} other {# times}} on {target}, which is out of scope.',
  'cleared.removal':
    '{prompt} failed {count, plural, one {once} other {# times}} on {target}, and is not in the case files.',

  'line.open': 'It has nothing automatic to judge.',
  'line.waived': 'Waived: {message} Reason: {reason}',
  'line.out-of-scope': 'Out of scope: {cell}',
  'line.not-needed': 'The release does not need a verdict here: {cell}',
  'line.unlisted': 'It stands for no case in the case files.',

  'deletion.loss': '{prompt} on {target}, {failed, plural, one {# attempt} other {# attempts}}',
  'deletion.run': '{tester} deleted the {kind} of {date}, on {deletedOn}.',
  'deletion.failures': 'It held {count, plural, one {a failure} other {failures}}: {losses}.',
  'deletion.reason': 'Reason: {reason}',
} as const
