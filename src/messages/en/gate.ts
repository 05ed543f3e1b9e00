export const GATE = {
  'gate.not-ready': 'Not ready to release',
  'gate.ready': 'Ready to release{waived, plural, =0 {} one {, with # waiver} other {, with # waivers}}',
  'gate.checked':
    'Checks: {error, plural, one {# error} other {# errors}}, {warning, plural, one {# warning} other {# warnings}}. Script tests: {scripts}.',
  'gate.flaky-scripts':
    '{count, plural, one {# script test} other {# script tests}} failed on these same files before passing: {names}.',
  'gate.scripts-never-run': 'never run',

  digesting: 'Reading the history: {done, number} of {total, number} attempts. This happens once after an update.',

  'change.case': 'The case has changed since then.',
  'change.triggering': 'The description, or something else that affects triggering, has changed since then.',
  'change.instructions': 'The instructions have changed since then.',
  'change.files': 'A script or another file has changed since then.',
  'change.neighbour': 'The description of a neighbour skill has changed since then.',
  'change.rule': 'The routing rule has changed since then.',
  'change.mcp': 'An MCP server has changed since then.',

  'blocker.located': '{file}:{line}: {message}',
  'blocker.case-file.remedy': 'Fix the case file. Skillwalk cannot test what it cannot read.',
  'blocker.target-unreadable': 'A configuration for {agent} in skillwalk.yaml cannot be tested. {message}',
  'blocker.target-unreadable.remedy': 'Correct the path, or remove that configuration from `targets`.',
  'blocker.warnings':
    'The checks found {count, plural, one {# warning} other {# warnings}}, but the release check allows {limit}.',
  'blocker.warnings.remedy': 'Fix the warnings, or lower the severity of their rules in skillwalk.yaml.',
  'blocker.no-cases': 'The skill has no cases.',
  'blocker.no-cases.remedy': 'Write some cases, and run them.',
  'blocker.nothing-to-judge': 'No case has anything that a sampling can judge.',
  'blocker.nothing-to-judge.remedy': 'Say whether each case should trigger, or give it an expectation.',
  'blocker.scripts-never-run': 'The script tests have never run on these files.',
  'blocker.scripts-never-run.remedy': 'Run them in the app, or with `skillwalk check --scripts`.',
  'blocker.scripts-running': 'The script tests are running.',
  'blocker.scripts-running.remedy': 'This blocker goes away if they pass.',
  'blocker.scripts-failed': '{count, plural, one {# script test} other {# script tests}} failed: {names}.',
  'blocker.scripts-failed.remedy': 'Fix the script or the test.',
  'blocker.scripts-no-result': 'The script tests have no result: {why}',
  'blocker.scripts-no-result.remedy': 'Run the script tests, and let them finish.',
  'blocker.scripts-state': '{state}.',
  'blocker.scripts-lack': 'Start with the requirements. This machine does not have {names}.',

  'blocker.tester-failed':
    '{tester} marked {prompt} as failed on {target}{hasNote, select, true {: “{note}”} other {.}}',
  'blocker.unreviewed': '{prompt} failed on {target}, and was not reviewed.',
  'blocker.loads':
    '{prompt} loads the skill in {loads} of {of} {isSampled, select, true {{of, plural, one {sample} other {samples}}} other {{of, plural, one {attempt} other {attempts}}}} on {target}.',
  'blocker.passes':
    '{prompt} passes {passed} of {of} {isSampled, select, true {{of, plural, one {sample} other {samples}}} other {{of, plural, one {attempt} other {attempts}}}} on {target}.',
  'blocker.tally':
    'The case has passed {passed} of {of} {isSampled, select, true {{of, plural, one {sample} other {samples}}} other {{of, plural, one {attempt} other {attempts}}}} on that configuration.',
  'blocker.disputed': 'Another tester passed it, but one tester’s Fail outweighs another’s Pass.',
  'blocker.flaky': 'The case is flaky: it passes only some of the time.',
  'blocker.unmentioned': 'The description does not mention {words}.',
  'blocker.works-on': 'The case passes on {targets}, so compare what each agent told the model.',

  'gap.pass.never-run':
    '{count, plural, one {{prompt} has} other {# cases have}} never been {isPlaced, select, true {run on {target}} other {sampled}}.',
  'gap.pass.never-run.remedy':
    '{need, select, declared {skillwalk.yaml lists this configuration. Do a walkthrough or a sampling on it, or run `skillwalk run`.} agent {skillwalk.yaml requires this agent. Run `skillwalk run --agent {agent}`.} other {This skill’s release check uses only sampling. Run `skillwalk run`.}}',
  'gap.pass.stale':
    '{count, plural, one {# result} other {# results}}{isPlaced, select, true { on {target}} other {}} {count, plural, one {is} other {are}} out of date.',
  'gap.pass.stale.remedy': '{change} Run {count, plural, one {the case} other {these cases}} again.',
  'gap.pass.not-measured':
    '{count, plural, one {{prompt}} other {# cases}}{isPlaced, select, true { on {target}} other {}} {count, plural, one {is} other {are}} not measured.',
  'gap.pass.not-measured.remedy':
    'There are too few samples. Sample {count, plural, one {the case} other {these cases}} again.',
  'gap.pass.not-judged':
    '{count, plural, one {{prompt}} other {# cases}}{isPlaced, select, true { on {target}} other {}} {count, plural, one {is} other {are}} not judged.',
  'gap.pass.not-judged.remedy':
    'Nobody has ticked {count, plural, one {its checklist} other {their checklists}}. Open the attempts in the app, and tick each item.',
  'gap.pass.undecided':
    '{prompt} has passed {passed} of {of} {isSampled, select, true {{of, plural, one {sample} other {samples}}} other {{of, plural, one {attempt} other {attempts}}}} on {target}, which is not enough for a verdict.',
  'gap.pass.undecided.remedy':
    'To clear this blocker, get {passes, plural, one {# more pass} other {# more passes}}, or change the skill.',
  'gap.pass.optional':
    'If the release does not need this configuration, list the ones that it needs under `targets` in skillwalk.yaml.',
  'gap.review.never-run':
    '{count, plural, one {{prompt} has} other {# cases have}} never been reviewed{isNarrowed, select, true { on a configuration that skillwalk.yaml lists} other {}}.',
  'gap.review.never-run.remedy': 'Do a walkthrough to review {count, plural, one {it} other {them}}.',
  'gap.review.stale':
    '{count, plural, one {# verdict} other {# verdicts}}{isPlaced, select, true { on {target}} other {}} {count, plural, one {is} other {are}} out of date.',
  'gap.review.stale.remedy': '{change} Retest {count, plural, one {the case} other {these cases}}.',
  'gap.review.blocked': '{tester} could not judge {prompt} on {target}{hasNote, select, true {: “{note}”} other {.}}',
  'gap.review.blocked.remedy': 'Fix the cause, then retest the case.',

  'blocker.low-score':
    'The mean score is {score} over {of, plural, one {# case} other {# cases}}, which {isClose, select, true {before rounding } other {}}is under the required {limit}.',
  'blocker.low-score.remedy':
    'Improve the skill where it scored low and test it again, or correct any score that is wrong.',
  'blocker.rate':
    'The {name, select, triggerRate {trigger} other {false trigger}} rate{isPlaced, select, true { on {target}} other {}} {isKnown, select, true {is {rate}, which {isClose, select, true {before rounding } other {}}is {name, select, triggerRate {under the required} other {over the allowed}} {limit}} other {has no up-to-date samples}}.',
  'blocker.rate.remedy':
    '{isKnown, select, true {Start with the description.} other {skillwalk.yaml sets a limit on this rate. Sample some cases that {name, select, triggerRate {should} other {should not}} trigger.}}',

  'cleared.change':
    '{prompt} failed on {target}. {change} {state, select, pass {The case now passes there.} fail {The case fails there again.} other {The case has not passed there yet.}}',
  'cleared.passes':
    '{prompt} failed {failed, plural, one {once} other {# times}} on {target}, and passed {passed} of {of}.',
  'cleared.tester':
    '{prompt} failed on {target}, and {testers} then passed {count, plural, one {that attempt} other {those # attempts}}.',
  'cleared.scope':
    '{prompt} failed {count, plural, one {once} other {# times}} on {target}, which does not count for the release.',
  'cleared.removal':
    '{prompt} failed {count, plural, one {once} other {# times}} on {target}, and is not in the case files.',

  'line.open': 'This case has nothing that can be judged automatically.',
  'line.waived': 'Waived: {message} Reason: {reason}',
  'line.out-of-scope': 'Does not count for the release: {cell}',
  'line.not-needed': 'The release does not need a verdict here: {cell}',
  'line.unlisted': 'This prompt does not match any case in the case files.',

  'deletion.loss': '{prompt} on {target}, {failed, plural, one {# attempt} other {# attempts}}',
  'deletion.run':
    'On {deletedOn}, {tester} deleted the {kind, select, sampling {sampling} other {walkthrough}} of {date}.',
  'deletion.failures': 'That run had {count, plural, one {a failure} other {failures}}: {losses}.',
  'deletion.reason': 'Reason: {reason}',
} as const
