version: 1
rules:
  - id: unset-means-any
    path: "**"
    filled: true
  - id: any-minor-version
    path: engineVersion
    satisfiedBy: version-prefix
