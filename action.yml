name: assay
description: Check that evidence files are the ones that were hashed or signed, and that the figures in write-ups come from the data.
inputs:
  verify:
    description: The arguments of `assay verify`, parted by spaces or given one to a line. No shell expands them. Leave it empty to check no files.
    default: "."
  figures:
    description: The arguments of `assay figures`, given in the same way. Leave it empty to trace no figures.
    default: "."
outputs:
  reports:
    description: The folder that holds each command's report as JSON, Markdown, HTML and SARIF, such as verify.sarif.
    value: ${{ steps.assay.outputs.reports }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build assay
      shell: bash
      working-directory: ${{ github.action_path }}
      run: go build -trimpath -buildvcs=false -o "$RUNNER_TEMP/assay-bin/" ./cmd/assay ./internal/action
    - name: Check the evidence
      id: assay
      shell: bash
      env:
        INPUT_VERIFY: ${{ inputs.verify }}
        INPUT_FIGURES: ${{ inputs.figures }}
      run: '"$RUNNER_TEMP/assay-bin/action" "$RUNNER_TEMP/assay-bin/assay"'
