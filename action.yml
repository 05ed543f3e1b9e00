name: Skillwalk
description: Run the release check on the Agent Skills that a change touches, and report it on the pull request.
branding:
  icon: check-circle
  color: green
inputs:
  path:
    description: A skill, or a folder of skills.
    default: .
  require-sign-off:
    description: Also require a sign-off of each skill's version, from its skillwalk.reviews.
    default: 'false'
  sample:
    description: Flags for `skillwalk run`, such as `--agent claude --needed`. With none, no model is called.
    default: ''
  scripts:
    description: Run the skills' script tests.
    default: 'true'
  changed-only:
    description: Leave out the skills that the change does not touch.
    default: 'true'
  comment:
    description: Keep one comment on the pull request up to date.
    default: 'true'
  language:
    description: The language of the report, en or zh-CN.
    default: en
  token:
    description: The token for the comment. No other step gets it.
    default: ${{ github.token }}
outputs:
  result:
    description: pass, fail, not-measured, unchanged or error.
    value: ${{ steps.check.outputs.result }}
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.check.outputs.report }}
runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 24

    # Ubuntu keeps unapproved programs from making namespaces. A machine that outlives the job is left as it is.
    - name: Set up the sandbox
      if: runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: |
        command -v bwrap || { sudo apt-get update -qq && sudo apt-get install -y -qq bubblewrap socat; } || true
        sudo sysctl -qw kernel.apparmor_restrict_unprivileged_userns=0 || true

    - name: Build Skillwalk
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        [ -f out/main/cli.js ] || node scripts/task.js build

    # Inputs go through variables, so that none is ever part of a command.
    - name: Check the skills
      id: check
      shell: bash
      env:
        SKILLWALK_LANG: ${{ inputs.language }}
        SKILLWALK_INPUT_PATH: ${{ inputs.path }}
        SKILLWALK_INPUT_REQUIRE_SIGN_OFF: ${{ inputs.require-sign-off }}
        SKILLWALK_INPUT_SAMPLE: ${{ inputs.sample }}
        SKILLWALK_INPUT_SCRIPTS: ${{ inputs.scripts }}
        SKILLWALK_INPUT_CHANGED_ONLY: ${{ inputs.changed-only }}
      run: |
        export SKILLWALK_HOME="${SKILLWALK_HOME:-$RUNNER_TEMP/skillwalk-data}"
        node "$GITHUB_ACTION_PATH/bin/skillwalk.js" github-check 2>&1

    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && steps.check.outputs.report != '' }}
      shell: bash
      env:
        SKILLWALK_LANG: ${{ inputs.language }}
        SKILLWALK_INPUT_PATH: ${{ inputs.path }}
        SKILLWALK_INPUT_TOKEN: ${{ inputs.token }}
        SKILLWALK_INPUT_REPORT: ${{ steps.check.outputs.report }}
        SKILLWALK_INPUT_RESULT: ${{ steps.check.outputs.result }}
      run: node "$GITHUB_ACTION_PATH/bin/skillwalk.js" github-comment 2>&1
