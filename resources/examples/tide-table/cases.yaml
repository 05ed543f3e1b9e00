checks:
  names-the-zone:
    group: style
    contains: [GMT]

cases:
  - id: launch-window
    desc: Finds a launch window around high water, with the time zone
    request: When can I launch a kayak at Gull Cove on Saturday?
    should_trigger: true
    timeout: 120
    expected_checks: [names-the-zone]
    expected:
      tool_used: [tides.mjs]
      contains: [high water]
      checklist:
        - Gives the times first
  - id: slack-water
    request: Slack water today, please
    should_trigger: true
    tags: [smoke]
    expected_checks: [names-the-zone]
    expected:
      tool_used: [tides]
      matches: ['\d\d:\d\d']
      max_tool_calls: 3
