// Counts, the order of skills, files that must be left alone, and checkers.
export const STRICT_EXPECTATIONS = {
  'expectation.skill_order.name': 'Skills load in order',
  'expectation.skill_order.example': 'plan > review',
  'expectation.skill_order.label': 'Loads {steps}',
  'expectation.tool_count.name': 'Number of calls',
  'expectation.tool_count.example': 'tool: git commit\nat_most: 1',
  'expectation.tool_count.label':
    'Calls {subject} {bound, select, exactly {exactly} least {at least} most {at most} other {{least, number} to}} {count, plural, one {# time} other {# times}}',
  'expectation.reply_count.name': 'Count in the reply',
  'expectation.reply_count.example': 'of: questions\nexactly: 5',
  'expectation.reply_count.label':
    'Reply has {bound, select, exactly {exactly} least {at least} most {at most} other {{least, number} to}} {key, select, of {{count, plural, one {# question} other {# questions}}} text {{count, number} of “{subject}”} other {{count, plural, one {# match} other {# matches}} of {subject}}}',
  'expectation.file_not_exists.name': 'A file does not exist',
  'expectation.file_not_exists.example': '**/*.tmp',
  'expectation.file_not_exists.label': 'Leaves no {value}',
  'expectation.file_unchanged.name': 'A file is unchanged',
  'expectation.file_unchanged.example': 'package.json',
  'expectation.file_unchanged.label': 'Leaves {value} unchanged',
  'expectation.checker_passes.name': 'Your checker passes',
  'expectation.checker_passes.example': 'tests/check.py\nfiles: tests/expected.csv',
  'expectation.checker_passes.label': 'Checker {command} passes',

  'fault.too-few-skills': 'needs two or more skills, with none repeated',
  'fault.nothing-to-count': 'needs one of `text: …`, `pattern: …` and `of: questions`',
  'fault.no-tool-to-count': 'needs one `tool: …`, which names a tool, script or command',
  'fault.bad-bounds':
    'needs a whole number under `exactly`, or a range under `at_least` and `at_most` that some counts meet and others do not',
  'fault.not-one-checker':
    'takes the path of one script, such as `tests/check.py`, with any arguments, and optionally `files` and `timeout`',

  'detail.load-order': 'The agent loaded {steps}.',
  'detail.loaded-together': 'One command read two of these skills, so neither loaded first.',
  'detail.matches-counted': 'The reply has {count, plural, =0 {no match} one {# match} other {# matches}}.',
  'detail.questions-counted': 'The reply has {count, plural, =0 {no question} one {# question} other {# questions}}.',
  'detail.calls-counted': 'The agent called it {count, plural, one {# time} other {# times}}.',
  'detail.calls-unsure':
    'The agent called it {count, plural, one {# time} other {# times}}, but not every call is known to have started.',
  'detail.shielded':
    '`{call}` was blocked, and might otherwise have changed the files.{isCommand, select, true { To allow it in a sampling, use `--allow-commands`.} other {}}',

  'untouched.absent': 'There is no {path} in the workspace.',
  'untouched.never-there':
    'There was no {path} in the workspace when the agent started. Give the case that file, or use `file_not_exists`.',
  'untouched.changed': '{path} was changed.',
  'untouched.added': '{path} was added.',
  'untouched.removed': '{path} was removed.',
  'untouched.unread': '{path} could not be read, or is past the {limit, number} MB that are read for one expectation.',
  'untouched.same':
    '{count, plural, one {The file is as it was} other {All # files are as they were}} when the agent started.',

  'checker.unusable': 'The checker cannot be used. {fault}',
  'checker.elsewhere': '{path} is not in the tests folder. Move it to `tests/`, so that it can be kept from the agent.',
  'checker.no-script': '{path} is empty, or is a folder. Name the script to run.',
  'checker.in-fixture':
    '{path} belongs to a checker, which the agent must not see. Keep it apart from the case’s input files.',
  'checker.not-found':
    'The checker or one of its files cannot be used. The Cases screen and `skillwalk check` say why.',
  'checker.changed': '{path} was changed or removed after this run began. Start a new run.',
  'checker.passed': 'The checker passed{isConfined, select, true {} other {, with no sandbox}}.',
  'checker.failed': 'The checker did not accept the result.',
  'checker.crashed':
    'The checker ran into an error of its own, and exited with code {exitCode}. To fail a case, it must exit with 1 or fail an assertion.',
  'omitted.checker': 'Checkers',
  'omitted.checker.why': 'A checker judges the agent’s work, so the agent never sees it.',
} as const
