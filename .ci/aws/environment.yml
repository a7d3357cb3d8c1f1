channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - moto=5.1.22
  - cfn-lint=1.47.1
  - aws-sam-translator
  - nodejs=22 # on 20, the interpreter of state machines cannot retry
  - jsonpath-ng # for moto's EventBridge
