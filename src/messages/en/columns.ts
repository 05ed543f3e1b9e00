export const COLUMNS = {
  'column.default-model': 'default model',
  'column.passed': 'Cases passed',
  'column.legend': '✓ passed   ~ passed, but flaky   ✕ failed   ? not measured   · not judged',
  'column.figures-elsewhere': 'Add `--json`, or run `skillwalk export`, for all the figures.',
  'models.add': 'Add a model to compare',
  'models.remove': 'Remove row {number}',
  'models.bad-name': '“{text}” must be one word that does not begin with a dash. Give each model a row of its own.',
  'case-filter.names': 'Only these cases',
  'case-filter.names.hint': 'All of them. To choose, put a case’s id or a part of its prompt on each line.',
  'case-filter.tags': 'With the tag',
  'case-filter.count':
    '{count, number} of {of, number} cases will be sent{golden, plural, =0 {} one {, including # golden case, which is in every run} other {, including # golden cases, which are in every run}}.',
  'cheapest.badge': 'cheapest',
  'cheapest.cheapest':
    '{name} is the cheapest of the {count, number} configurations that pass every case in this run{isPart, select, true {, judging by {compared, number} of the {cases, number} cases} other {}}.',
  'cheapest.only':
    '{name} is the only configuration {isOpen, select, true {known to pass} other {that passes}} every case in this run.',
  'cheapest.none': 'No configuration {isOpen, select, true {is known to pass} other {passes}} every case in this run.',
  'cheapest.unknown':
    '{count, number} configurations pass every case in this run, but it is not known which is the cheapest.',
  'cheapest.not-compared': 'It is not known which configuration is the cheapest.',
  'cheapest.different-cases': 'They were not sent the same cases.',
  'cheapest.no-cost':
    'No cost that can be compared was reported for {names}. Some agents report none, or do not know the model’s price.',
  'cheapest.ended-at-load':
    'Every attempt was stopped when the skill loaded, before it had a cost. To compare agents that report cost, sample with whole turns (`--whole-turns`).',
  'cheapest.cost':
    'Its agent reports {cost} for one pass of {compared, plural, one {the case} other {the # cases}} compared.',
  'cheapest.among-priced':
    'Of the others, {name} costs least: {cost} for one pass of {compared, plural, one {the case} other {the # cases}} compared.',
  'cheapest.next': 'Next is {name}, at {cost}.',
  'cheapest.close': 'Within 5% of that: {names}.',
  'cheapest.left-out':
    '{count, plural, one {# case has} other {# cases have}} no full cost, as when an attempt stops at the skill’s load. Whole turns (`--whole-turns`) prevent that stop.',
  'cheapest.undecided': 'Some cases have no verdict yet on {names}.',
} as const
