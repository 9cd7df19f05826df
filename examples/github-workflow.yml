# Copy this to .github/workflows/physics.yml. It expects tumblebone in package.json, and scenarios in checks/.
name: Physics
on: [pull_request]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      # Failures appear on the lines of the pull request.
      - run: npx --no tumblebone check checks --junit physics/junit.xml --plot physics --replay physics
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: physics-failures
          path: physics
