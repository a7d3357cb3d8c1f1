# Each hook looks at the whole repository. Its `args` replace the path, so they must name one.
- id: assay-verify
  name: verify the evidence files
  entry: assay verify
  args: [., --gitignore]
  language: golang
  pass_filenames: false
  always_run: true
- id: assay-figures
  name: trace the figures to the data
  entry: assay figures
  args: [., --gitignore]
  language: golang
  pass_filenames: false
  always_run: true
