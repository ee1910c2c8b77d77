# Reviews a plan on each merge request, and on merge applies what was reviewed. Include it once for each stack.
# docs/ci.md says how. To add credentials or tags, write a job of the same name with only those keys.
spec:
  inputs:
    image:
      description: An image with a shell, tfunwind, and Terraform or OpenTofu.
    directory:
      description: The root module, from the top of the repository.
      default: .
    name:
      description: The stack's name, which keeps its jobs, its comment and its approval apart.
      default: terraform
      regex: ^[A-Za-z0-9_./-]+$
    flags:
      description: More flags, such as `--engine tofu -- -var-file=prod.tfvars`. Quotes group words, and nothing is expanded.
      default: ""
    fail-on:
      description: What fails the review, and then leaves no approval.
      default: blocked
      options: [blocked, staged, warning]
    review-stage:
      default: test
    apply-stage:
      default: deploy
    apply-when:
      default: on_success
      options: [on_success, manual, never]
---
# Inputs go from the environment straight to tfunwind. No shell reads them.
.tfunwind $[[ inputs.name ]]:
  image:
    name: $[[ inputs.image ]]
    entrypoint: [""]
  variables:
    TFUNWIND_DIRECTORY: {value: "$[[ inputs.directory ]]", expand: false}
    TFUNWIND_NAME: {value: "$[[ inputs.name ]]", expand: false}
    TFUNWIND_FLAGS: {value: "$[[ inputs.flags ]]", expand: false}
    TFUNWIND_FAIL_ON: {value: "$[[ inputs.fail-on ]]", expand: false}
  script:
    - tfunwind ci

# The job that applies finds this one by its name.
tfunwind review $[[ inputs.name ]]:
  extends: .tfunwind $[[ inputs.name ]]
  stage: $[[ inputs.review-stage ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event" && $CI_MERGE_REQUEST_EVENT_TYPE != "merge_train"
  interruptible: true
  variables:
    TFUNWIND_MODE: {value: review}
  artifacts:
    when: always
    paths: [tfunwind-review/]

tfunwind apply $[[ inputs.name ]]:
  extends: .tfunwind $[[ inputs.name ]]
  stage: $[[ inputs.apply-stage ]]
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
      when: $[[ inputs.apply-when ]]
  interruptible: false
  resource_group: tfunwind $[[ inputs.name ]]
  variables:
    TFUNWIND_MODE: {value: apply}
