cases:
  - id: invoice
    desc: 角位是 0 时要写"零"
    request: 发票金额 16409.02 元，大写怎么填？
    should_trigger: true
    expected:
      tool_used: [uppercase]
      contains: [壹万陆仟肆佰零玖元零贰分]
      not_contains: [分整]
