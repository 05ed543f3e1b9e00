export const ACTION = {
  'help.save-reviews': 'save reviews and the sign-off in the skill’s folder, for CI',
  'help.sign-off.save': 'also save the reviews and this sign-off in the skill’s folder, for CI',
  'help.gate.signed-off': 'also require a sign-off of this version',

  'review-file.group': 'Reviews for CI',
  'review-file.save': 'Save for CI',
  'review-file.state.none': 'CI does not have these reviews.',
  'review-file.state.none.remedy': 'Save them as `skillwalk.reviews` in the skill’s folder, then commit that file.',
  'review-file.state.behind': 'CI does not have your latest results.',
  'review-file.state.behind.remedy': 'Save them to `skillwalk.reviews`, then commit that file.',
  'review-file.state.saved': 'These results are saved for CI.',
  'review-file.state.saved.remedy': 'Commit `skillwalk.reviews` with the skill.',
  'review-file.cli.saved':
    'Saved {attempts, plural, one {# attempt} other {# attempts}} of {name}, with {reviews, plural, one {# review} other {# reviews}}{signedOff, select, true { and the sign-off} other {}}. Commit {file}.',
  'review-file.cli.same': '{file} already has every result of {name}.',
  'review-file.cli.nothing': '{name} has no results for this version, so nothing was saved.',
  'review-file.cli.behind':
    'skillwalk.reviews lacks your latest results, so CI may answer differently. Run `skillwalk save-reviews "{path}"`.',
  'review-file.damaged': 'Line {line} of skillwalk.reviews is damaged or was edited, so nothing in that file counts.',
  'review-file.damaged.remedy':
    'Restore the file from git. Or delete it, and have each tester run `skillwalk save-reviews` again.',
  'review-file.lines-lost': 'Some lines of skillwalk.reviews are missing, so nothing in that file counts.',
  'review-file.lines-lost.remedy':
    'Restore the file from git. Or delete it, and have each tester run `skillwalk save-reviews` again.',
  'review-file.conflict': 'skillwalk.reviews has a merge conflict at line {line}.',
  'review-file.conflict.remedy': 'Run `skillwalk save-reviews`, which keeps both sides, then commit the file.',
  'review-file.newer': 'A newer Skillwalk wrote skillwalk.reviews, so nothing in that file counts.',
  'review-file.newer.remedy': 'Update Skillwalk.',
  'review-file.too-large': 'The results of this version would make skillwalk.reviews larger than {limit} MB.',
  'review-file.too-large.remedy': 'Delete the samplings that you no longer need in History, then save again.',
  'review-file.unmeasured': 'An attempt in skillwalk.reviews was not measured.',
  'review-file.unmeasured.remedy': 'Run the case again. The machine that made the attempt has the cause.',
  'review-file.waived': 'A blocker that this machine does not show.',
  'blocker.not-signed-off':
    '{change, select, skill {The skill has changed since {tester} signed it off.} cases {The cases have changed since {tester} signed off.} other {Nobody has signed off this version.}}',
  'blocker.not-signed-off.remedy': 'Sign it off, run `skillwalk save-reviews`, and commit skillwalk.reviews.',

  'action.title.ready':
    'Skillwalk: {count, plural, one {the} other {all #}} {isChangedOnly, select, true {changed } other {}}{count, plural, one {skill is} other {skills are}} ready',
  'action.title.blocked':
    'Skillwalk: {blocked} of {count} {isChangedOnly, select, true {changed } other {}}{count, plural, one {skill} other {skills}} {blocked, plural, one {is} other {are}} not ready',
  'action.title.unchanged': 'Skillwalk: no skill has changed',
  'action.title.error': 'Skillwalk could not finish',
  'action.passing': 'Cases passing',
  'action.kind.failed': 'Failed',
  'action.kind.stale': 'Out of date',
  'action.kind.not-measured': 'Not measured',
  'action.kind.never-run': 'Missing',
  'action.waived': 'Waived',
  'action.waived-for': '{message} Reason: {reason}',
  'action.cleared': 'No longer counted',
  'action.signed': 'Signed off',
  'action.signed-by': 'By {tester} on {date}.',
  'action.more-lines': 'And {count} more. Run `skillwalk gate` on this skill to see all.',
  'action.cut': 'The rest does not fit here. Run `skillwalk gate` to see every skill.',
  'action.how-reviews-arrive':
    'To bring your reviews here, press **Save for CI** on the Overview or run `skillwalk save-reviews`, then commit `skillwalk.reviews`.',
  'action.commit': 'For commit {commit}.',
  'action.annotation': 'Release check of {name}',
  'action.no-base': 'There was no earlier commit to compare with, so every skill was checked.',
  'action.fork-not-sampled': 'Nothing was sampled, because a pull request from a fork gets no secrets.',
  'action.fork-no-comment':
    'The token of a pull request from a fork cannot comment. The report is in the job’s summary.',
  'action.no-comment':
    'Skillwalk could not comment on the pull request ({cause}). {isForbidden, select, true {Give the job the permission `pull-requests: write`. } other {}}The report is in the job’s summary.',
  'action.bad-switch': 'The input `{name}` is “{value}”.',
  'action.bad-switch.remedy': 'Set it to true or false.',
  'action.wrong-event':
    'Skillwalk does not run on `pull_request_target`, which could give a fork’s scripts your secrets.',
  'action.wrong-event.remedy': 'Run the workflow on `pull_request`.',
  'action.not-routed': 'Routing is not fully measured.',
  'action.not-routed.remedy': 'The job’s log says which cases or skills were not measured, and why.',
  'action.not-sampled': 'The sampling could not be made for every skill.',
  'action.not-sampled.remedy': 'Read its error in the job’s log, and check the input `sample`.',
} as const
