name: tfunwind
description: Review a Terraform or OpenTofu plan on a pull request, and on merge apply what was reviewed, in a safe order.

inputs:
  directory:
    description: The root module, from the top of the repository.
    default: .
  name:
    description: The stack's name, which keeps its comment and its approval apart. The default is the directory, with TF_WORKSPACE if that is set.
    default: ""
  flags:
    description: More flags, such as `--engine tofu -- -var-file=prod.tfvars`. Quotes group words, and nothing is expanded.
    default: ""
  fail-on:
    description: What fails the review, and then leaves no approval. One of blocked, staged and warning.
    default: blocked
  mode:
    description: One of review, apply and auto. With auto, a push to the default branch applies, and any other event reviews.
    default: auto
  token:
    description: A token that may write pull requests, and read contents and actions.
    default: ${{ github.token }}
  build:
    description: Set it to false if tfunwind is on PATH already.
    default: "true"

outputs:
  verdict:
    description: After a review, one of clear, staged, blocked and error.
    value: ${{ steps.run.outputs.verdict }}
  files:
    description: After a review, the folder that has page.html, comment.md, findings.sarif and approval.json.
    value: ${{ steps.run.outputs.files }}

runs:
  using: composite
  steps:
    - if: inputs.build == 'true'
      uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - if: inputs.build == 'true'
      shell: bash
      run: |
        GOBIN="$RUNNER_TEMP/tfunwind-bin" go -C "$GITHUB_ACTION_PATH" install -buildvcs=false ./cmd/tfunwind
        echo "$RUNNER_TEMP/tfunwind-bin" >> "$GITHUB_PATH"

    # Inputs go from the environment straight to tfunwind. No shell reads them.
    - id: run
      shell: bash
      run: tfunwind ci
      env:
        TFUNWIND_MODE: ${{ inputs.mode }}
        TFUNWIND_DIRECTORY: ${{ inputs.directory }}
        TFUNWIND_NAME: ${{ inputs.name }}
        TFUNWIND_FLAGS: ${{ inputs.flags }}
        TFUNWIND_FAIL_ON: ${{ inputs.fail-on }}
        TFUNWIND_TOKEN: ${{ inputs.token }}

    - if: ${{ !cancelled() && steps.run.outputs.files != '' }}
      uses: actions/upload-artifact@v4
      with:
        name: ${{ steps.run.outputs.artifact }}
        path: ${{ steps.run.outputs.files }}
        if-no-files-found: error
        overwrite: true
